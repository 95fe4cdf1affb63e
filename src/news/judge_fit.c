/* Fits a judge. The panel learns from scores that each method gave to articles it had not seen: out
 * of bag for the forests, and out of fold for the words. */

#include "base/meter.h"
#include "learn/bagging.h"
#include "learn/classifiers.h"
#include "news/judge.h"

enum { TREES = 200 };

/* The tables here have a row for each examined family. */
typedef struct {
    Judge *judge;
    const Docket *docket;
    Indices rows; /* those that this judge may see */
    uint8_t *fake;
    float *weights;
    float *scores; /* a column for each method */
} Hearing;

static Label visible_label(const Hearing *hearing, size_t family) {
    return fold_of(family) != hearing->judge->left_out
               ? hearing->docket->families->list.items[family].label
               : LABEL_NONE;
}

static void choose_rows(Hearing *hearing) {
    float counts[2] = {0};
    for (uint32_t family = 0; family < hearing->docket->examined; family++) {
        if (visible_label(hearing, family) != LABEL_NONE) {
            array_push(&hearing->rows, family);
            hearing->fake[family] = visible_label(hearing, family) == LABEL_FAKE;
            counts[hearing->fake[family]]++;
        }
    }
    for (size_t i = 0; i < hearing->rows.count; i++) {
        uint32_t row = hearing->rows.items[i];
        hearing->weights[row] = (float)hearing->rows.count / 2 / counts[hearing->fake[row]];
    }
}

static float mean_similarity(const Hearing *hearing) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < hearing->rows.count; i++) {
        const Evidence *evidence = &hearing->docket->evidence[hearing->rows.items[i]];
        for (size_t at = 0; evidence->sentences && at < evidence->article->sentences.count; at++) {
            Neighbour nearest =
                candidates_nearest(&evidence->sentences[at], hearing->judge->left_out);
            sum += nearest.source != NO_ID ? nearest.similarity : 0;
            count += nearest.source != NO_ID;
        }
    }
    return count > 0 ? (float)(sum / count) : 1;
}

/* The caller frees the problem's columns. */
static Problem problem_of(const Hearing *hearing, const float *values, size_t columns) {
    Problem problem = {.table = {values, hearing->docket->examined, columns},
                       .rows = hearing->rows,
                       .event = hearing->fake,
                       .weight = hearing->weights};
    for (uint32_t column = 0; column < columns; column++) {
        array_push(&problem.columns, column);
    }
    return problem;
}

static bool fit_forest(Hearing *hearing, Method method, Error *error) {
    const Docket *docket = hearing->docket;
    size_t columns = method_columns(docket->examiner, method);
    g_autofree float *values = g_new0(float, docket->examined *columns);
    for (size_t i = 0; i < hearing->rows.count; i++) {
        uint32_t row = hearing->rows.items[i];
        method_describe(hearing->judge, docket->examiner, &docket->evidence[row], method,
                        values + row * columns);
    }
    Problem problem = problem_of(hearing, values, columns);
    Predictor *forest = &hearing->judge->forests[method];
    Parameters parameters = {.seed = docket->seed, .trees = TREES};
    bool fitted = predictor_fit(forest, method_forests[method], &problem, &parameters, error);
    Bag bag = bag_of(&problem, parameters.seed);
    for (size_t i = 0; fitted && i < hearing->rows.count; i++) {
        uint32_t row = hearing->rows.items[i];
        float vote = 0;
        bool voted = out_of_bag_mean(forest->learner->bagged(forest->model), &bag, row, &vote);
        hearing->scores[row * METHOD_COUNT + method] = voted ? score_of_vote(vote) : 0;
    }
    array_free(&problem.columns);
    return fitted;
}

static WordModel fit_words_without(const Hearing *hearing, size_t fold) {
    ARRAY(WordExample) examples = {0};
    for (size_t family = 0; family < hearing->docket->families->list.count; family++) {
        Label label = visible_label(hearing, family);
        if (label != LABEL_NONE && fold_of(family) != fold) {
            array_push(&examples, (WordExample){&hearing->docket->evidence[family].grams,
                                                label == LABEL_FAKE});
        }
    }
    WordModel model =
        word_model_fit(&hearing->docket->examiner->grams, examples.items, examples.count);
    array_free(&examples);
    return model;
}

static void score_fold_by_words(Hearing *hearing, size_t fold) {
    const Docket *docket = hearing->docket;
    g_auto(WordModel) model = fit_words_without(hearing, fold);
    for (size_t row = fold; row < docket->examined; row += FOLDS) {
        hearing->scores[row * METHOD_COUNT + METHOD_WORDS] =
            word_model_margin(&model, &docket->examiner->grams, &docket->evidence[row].grams);
    }
}

static void fit_words(Hearing *hearing) {
    g_autoptr(Meter) meter = meter_new("Weighing words", NO_FOLD + 1);
#pragma omp parallel for schedule(dynamic)
    for (size_t fold = 0; fold <= NO_FOLD; fold++) {
        if (fold == NO_FOLD) {
            hearing->judge->words = fit_words_without(hearing, NO_FOLD);
        } else if (fold != hearing->judge->left_out) {
            score_fold_by_words(hearing, fold);
        }
        meter_step(meter);
    }
}

bool judge_fit(Judge *judge, const Docket *docket, size_t left_out, Error *error) {
    *judge = (Judge){.left_out = left_out};
    g_autofree uint8_t *fake = g_new0(uint8_t, docket->examined);
    g_autofree float *weights = g_new0(float, docket->examined);
    g_autofree float *scores = g_new0(float, docket->examined *METHOD_COUNT);
    Hearing hearing = {judge, docket, {0}, fake, weights, scores};
    choose_rows(&hearing);
    judge->threshold = isnan(docket->threshold) ? mean_similarity(&hearing) : docket->threshold;
    bool good = true;
    for (Method method = 0; good && method < FOREST_METHODS; method++) {
        good = !examiner_uses(docket->examiner, method) || fit_forest(&hearing, method, error);
    }
    if (good && examiner_uses(docket->examiner, METHOD_WORDS)) {
        fit_words(&hearing);
    }
    Problem problem = problem_of(&hearing, scores, METHOD_COUNT);
    good =
        good && predictor_fit(&judge->panel, &logistic_learner, &problem, &(Parameters){0}, error);
    array_free(&problem.columns);
    array_free(&hearing.rows);
    return good;
}
