#include "engine/evaluate/evaluation.h"

#include <malloc.h>

#include "base/times.h"
#include "engine/evaluate/fold_fitting.h"
#include "engine/evaluate/testing.h"

/* `denied` goes by the sample's features, and may be NULL. The evaluation frees it. */
static void add_learner(Evaluation *evaluation, const char *name, Role role, const Learner *learner,
                        bool *denied) {
    Entry entry = {.name = g_intern_string(name), .role = role, .learner = learner};
    entry.denied = denied;
    array_push(&evaluation->entries, entry);
}

/* NULL if no feature with a value came from a snapshot. */
static bool *snapshot_columns(const Evaluation *evaluation) {
    const Sample *sample = &evaluation->sample;
    g_autofree bool *crawled = g_new(bool, sample->features.count);
    bool any = false;
    for (size_t i = 0; i < sample->features.count; i++) {
        crawled[i] = (sample->features.items[i].sources & evaluation->dataset->crawled) != 0;
        any |= crawled[i] && sample->filled.items[i] > 0;
    }
    return any ? g_steal_pointer(&crawled) : NULL;
}

/* The first for "whether", or else the first of all. */
static const Learner *leading_learner(const Learners *learners) {
    for (size_t i = 0; i < learners->count; i++) {
        if (learners->items[i]->question == QUESTION_WHETHER) {
            return learners->items[i];
        }
    }
    return learners->count > 0 ? learners->items[0] : NULL;
}

static void add_entries(Evaluation *evaluation) {
    const Learners *learners = &evaluation->plan.learners;
    for (size_t i = 0; i < learners->count; i++) {
        add_learner(evaluation, learners->items[i]->name, ROLE_LEARNER, learners->items[i], NULL);
    }
    const Learner *first = leading_learner(learners);
    bool *crawled = first ? snapshot_columns(evaluation) : NULL;
    if (crawled) {
        g_autofree char *name = g_strconcat(first->name, "-without-snapshots", NULL);
        add_learner(evaluation, name, ROLE_WITHOUT_SNAPSHOTS, first, crawled);
    }
    for (Baseline baseline = 0; baseline < BASELINE_COUNT; baseline++) {
        array_push(
            &evaluation->entries,
            (Entry){.name = baseline_names[baseline], .role = ROLE_BASELINE, .baseline = baseline});
    }
}

bool evaluation_start(Evaluation *evaluation, const Dataset *dataset, const EvaluationPlan *plan,
                      Error *error) {
    evaluation->dataset = dataset;
    evaluation->plan = *plan;
    const Folds *folds = &evaluation->folds;
    evaluation->folds = folds_of(dataset, plan->split);
    RowCount test = survey_count(dataset, folds->first, folds->last);
    if (test.reshares == 0) {
        return fail(error,
                    "too few reshares to evaluate: none among the %zu test rows, which need their "
                    "whole horizon of %s within the data's %s. " INSPECT_HINT,
                    test.rows, duration_phrase(dataset->settings.horizon).text,
                    duration_phrase(dataset->end - dataset->start).text);
    }
    double groups_until = MIN(folds->cuts[0], time_cut(dataset));
    if (!dataset_fit_groups(dataset, groups_until, &evaluation->learnt, error) ||
        !row_walk_start(&evaluation->walk, dataset, buffer_text(&evaluation->learnt), error) ||
        !sample_gather(&evaluation->sample, &evaluation->walk, folds->cuts[folds->count - 1],
                       plan->budget, error)) {
        return false;
    }
    add_entries(evaluation);
    return true;
}

void evaluation_start_on_sample(Evaluation *evaluation, const Sample *sample, const Folds *folds,
                                const EvaluationPlan *plan) {
    *evaluation = (Evaluation){.dataset = folds->dataset,
                               .plan = *plan,
                               .folds = *folds,
                               .sample = *sample,
                               .tests_sample = true};
    add_entries(evaluation);
}

bool evaluation_lesson(const Evaluation *evaluation, const Entry *entry, size_t fold,
                       Lesson *lesson, Error *error) {
    const Rows *rows = &evaluation->sample.rows;
    g_autofree bool *left_out = g_new(bool, rows->count);
    for (size_t i = 0; i < rows->count; i++) {
        left_out[i] = !fold_learns_from(&evaluation->folds, fold, &rows->items[i]);
    }
    if (!lesson_make(lesson, &evaluation->sample, entry->learner->question,
                     evaluation->folds.cuts[fold], left_out, error)) {
        return false;
    }
    if (evaluation->folds.kind == SPLIT_ROWS) {
        /* Learners tune on their last rows, which should be like the test rows: from any time. */
        Indices order = lesson->problem.rows;
        Random random = random_stream(evaluation->plan.parameters.seed, fold);
        random_choose(&random, order.items, order.count, order.count);
    }
    Indices *columns = &lesson->problem.columns;
    size_t kept = 0;
    for (size_t i = 0; i < columns->count; i++) {
        if (!entry->denied || !entry->denied[columns->items[i]]) {
            columns->items[kept++] = columns->items[i];
        }
    }
    columns->count = kept;
    return true;
}

/* In the split by time, the test rows follow the training rows, so the walk could go on. But with
 * many rows, its history and the learners' bins must not take memory at once. */
static bool walk_goes_on(const Evaluation *evaluation) {
    size_t bytes = evaluation->sample.rows.values.count * sizeof(float);
    return evaluation->plan.split == SPLIT_TIME &&
           bytes < budget_bytes(evaluation->plan.budget) / 8;
}

static bool fit_entries(Evaluation *evaluation, Error *error) {
    for (size_t e = 0; e < evaluation->entries.count; e++) {
        Entry *entry = &evaluation->entries.items[e];
        RowCount trained = {0};
        if (entry->learner && !fit_folds(evaluation, entry, &trained, error)) {
            return false;
        }
        evaluation->trained = e == 0 ? trained : evaluation->trained;
    }
    return true;
}

bool evaluation_run(Evaluation *evaluation, Error *error) {
    bool walks_again = !evaluation->tests_sample && !walk_goes_on(evaluation);
    if (walks_again) {
        row_walk_free(&evaluation->walk);
        malloc_trim(0);
    }
    if (!fit_entries(evaluation, error)) {
        return false;
    }
    if (!evaluation->tests_sample && !evaluation->plan.keeps_rows) {
        rows_free(&evaluation->sample.rows);
    }
    bool scored = (!walks_again || row_walk_start(&evaluation->walk, evaluation->dataset,
                                                  buffer_text(&evaluation->learnt), error)) &&
                  score_test_rows(evaluation, error);
    row_walk_free(&evaluation->walk);
    return scored;
}

void evaluation_free(Evaluation *evaluation) {
    for (size_t i = 0; i < evaluation->entries.count; i++) {
        Entry *entry = &evaluation->entries.items[i];
        for (size_t fold = 0; fold < FOLD_LIMIT; fold++) {
            predictor_free(&entry->predictors[fold]);
        }
        g_free(entry->denied);
        array_free(&entry->risks);
        array_free(&entry->delays);
    }
    array_free(&evaluation->entries);
    buffer_free(&evaluation->learnt);
    row_walk_free(&evaluation->walk);
    if (!evaluation->tests_sample) {
        sample_free(&evaluation->sample);
    }
    array_free(&evaluation->test.stories);
    array_free(&evaluation->test.shared);
    array_free(&evaluation->test.durations);
    array_free(&evaluation->test.weights);
    rows_free(&evaluation->digest);
    array_free(&evaluation->digest_places);
}
