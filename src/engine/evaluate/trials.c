#include "engine/evaluate/trials.h"

#include "survival/scores.h"

enum {
    TRIAL_ROWS = 20000,    /* to learn from in one trial, and to test in all */
    TRAINING_ROWS = 65000, /* over all the trials */
    TREES = 50,
};

static void thin(Lesson *lesson, uint64_t seed) {
    Indices *rows = &lesson->problem.rows;
    Thinner thinner = thinner_for((RowCount){rows->count, lesson->reshares}, TRIAL_ROWS, seed);
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->items[i];
        if (thinner_keeps(&thinner, lesson->event[row], &lesson->weight[row])) {
            rows->items[kept++] = row;
        }
    }
    rows->count = kept;
}

static bool tests_a_reshare(const Evaluation *evaluation, Label label, size_t fold) {
    g_auto(Digest) digest = digest_of_folds(evaluation, label, 1U << fold);
    return digest.rows.count > 0 && memchr(digest.shared.items, 1, digest.rows.count);
}

static void gather_tests(Trials *trials, Trial *trial) {
    const Rows *all = &trials->evaluation->digest;
    for (uint32_t place = 0; place < trials->digest.rows.count; place++) {
        size_t row = trials->digest.rows.items[place];
        if (fold_of(&trials->evaluation->folds, &all->items[row]) == trial->fold) {
            rows_copy(&trial->test, all, row);
            trial->test.items[trial->test.count - 1].weight = trials->digest.weights.items[place];
            array_push(&trial->places, place);
        }
    }
}

bool trials_prepare(Trials *trials, const Evaluation *evaluation, const Entry *entry, Label label,
                    Error *error) {
    trials->evaluation = evaluation;
    trials->entry = entry;
    trials->judge = entry_predicts(entry, QUESTION_WHEN) ? judge_by_concordance : judge_by_auroc;
    trials->parameters = evaluation->plan.parameters;
    if (trials->parameters.trees == 0) {
        trials->parameters.trees = TREES;
    }
    uint32_t chosen = 0;
    size_t spent = 0, latest = 0;
    for (size_t fold = evaluation->folds.count; fold-- > 0 && spent + latest <= TRAINING_ROWS;) {
        if (!tests_a_reshare(evaluation, label, fold)) {
            continue;
        }
        Trial *trial = &trials->items[trials->count++];
        trial->fold = fold;
        if (!evaluation_lesson(evaluation, entry, fold, &trial->lesson, error)) {
            return false;
        }
        thin(&trial->lesson, trials->parameters.seed);
        latest = trial->lesson.problem.rows.count;
        spent += latest;
        chosen |= 1U << fold;
    }
    trials->digest = digest_of_folds(evaluation, label, chosen);
    digest_thin(&trials->digest, TRIAL_ROWS, trials->parameters.seed);
    for (size_t i = 0; i < trials->count; i++) {
        gather_tests(trials, &trials->items[i]);
    }
    return true;
}

static bool score_trial(const Trials *trials, const Trial *trial, const bool *allowed,
                        float *risks) {
    Problem problem = trial->lesson.problem;
    problem.columns = (Indices){0};
    for (size_t i = 0; i < trial->lesson.problem.columns.count; i++) {
        uint32_t column = trial->lesson.problem.columns.items[i];
        if (!allowed || allowed[column]) {
            array_push(&problem.columns, column);
        }
    }
    g_auto(Predictor) predictor = {0};
    bool fitted =
        problem.columns.count > 0 && predictor_fit(&predictor, trials->entry->learner, &problem,
                                                   &trials->parameters, &(Error){0});
    array_free(&problem.columns);
    if (fitted) {
        g_autofree Prediction *predictions = g_new(Prediction, trial->test.count);
        predictor_predict(&predictor, rows_table(&trial->test), predictions);
        for (size_t i = 0; i < trial->test.count; i++) {
            risks[trial->places.items[i]] = predictions[i].p;
        }
    }
    return fitted;
}

void trials_risks(const Trials *trials, const ColumnChoice *choice, float *risks) {
    for (size_t i = 0; i < trials->count; i++) {
        if (!score_trial(trials, &trials->items[i], choice->allowed[i], risks)) {
            risks[0] = NAN;
            return;
        }
    }
}

void trials_free(Trials *trials) {
    for (size_t i = 0; i < trials->count; i++) {
        lesson_free(&trials->items[i].lesson);
        rows_free(&trials->items[i].test);
        array_free(&trials->items[i].places);
    }
    digest_free(&trials->digest);
}
