#include "engine/evaluate/feature_ranks.h"

#include "base/cluster.h"
#include "base/order.h"
#include "learn/forests.h"
#include "survival/forest.h"

static void permute(const Trials *trials, const Trial *trial, double *importance) {
    size_t count = trial->test.count;
    g_autofree uint8_t *event = g_new(uint8_t, count);
    g_autofree float *duration = g_new(float, count);
    g_autofree float *weight = g_new(float, count);
    Problem held_out = {.table = rows_table(&trial->test),
                        .columns = trial->lesson.problem.columns,
                        .event = event,
                        .duration = duration,
                        .weight = weight};
    for (uint32_t i = 0; i < count; i++) {
        event[i] = trial->test.items[i].shared;
        duration[i] = trial->test.items[i].duration;
        weight[i] = trial->test.items[i].weight;
        array_push(&held_out.rows, i);
    }
    permutation_importance(&trials->entry->predictors[trial->fold], &held_out, trials->judge,
                           trials->parameters.seed, importance);
    array_free(&held_out.rows);
}

static void leave_out_of_bag(const Trials *trials, const Trial *trial, double *importance) {
    const Learner *learner =
        entry_predicts(trials->entry, QUESTION_WHEN) ? &rsf_learner : &forest_learner;
    Parameters parameters = {.seed = trials->parameters.seed};
    g_auto(Predictor) forest = {0};
    if (predictor_fit(&forest, learner, &trial->lesson.problem, &parameters, &(Error){0})) {
        out_of_bag_importance(&forest, &trial->lesson.problem, &parameters, trials->judge,
                              importance);
    }
}

/* Each trial has two jobs. */
static void measure(const void *context, size_t job, void *importance) {
    const Trials *trials = context;
    (job % 2 ? leave_out_of_bag : permute)(trials, &trials->items[job / 2], importance);
}

static void mark_key(const Indices *columns, const double *importance, size_t count, bool *key) {
    g_autofree float *needless = g_new(float, columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        needless[i] = (float)-importance[columns->items[i]];
    }
    g_autofree uint32_t *order = sorted_order(needless, columns->count);
    for (size_t i = 0; i < MIN(count, columns->count); i++) {
        key[columns->items[order[i]]] = true;
    }
}

static double mean_over_trials(const Trials *trials, const double *first, size_t stride) {
    double sum = 0;
    for (size_t trial = 0; trial < trials->count; trial++) {
        sum += first[trial * stride];
    }
    return sum / (double)trials->count;
}

Importances rank_features(const Trials *trials, size_t key_count, bool *key) {
    const Features *features = &trials->evaluation->sample.features;
    const Indices *columns = &trials->items[0].lesson.problem.columns;
    size_t width = features->count;
    g_autofree double *falls = g_new0(double, 2 * trials->count * width);
    cluster_each(&(Jobs){"Ranking features", 2 * trials->count, measure, trials,
                         .side_by_side = trials->count > 1},
                 falls, width * sizeof *falls);
    for (size_t trial = 0; trial < trials->count; trial++) {
        mark_key(columns, falls + (2 * trial + 1) * width, key_count, key + trial * width);
    }
    g_autofree float *needless = g_new(float, columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        needless[i] = (float)-mean_over_trials(trials, falls + columns->items[i], 2 * width);
    }
    g_autofree uint32_t *order = sorted_order(needless, columns->count);
    Importances ranked = {0};
    for (size_t i = 0; i < columns->count; i++) {
        size_t column = columns->items[order[i]];
        array_push(&ranked,
                   (Importance){&features->items[column], 0.0 - needless[order[i]],
                                mean_over_trials(trials, falls + width + column, 2 * width),
                                key[column]});
    }
    return ranked;
}
