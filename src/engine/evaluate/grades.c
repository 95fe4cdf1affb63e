#include "engine/evaluate/grades.h"

#include "base/cluster.h"
#include "engine/evaluate/bootstrap.h"
#include "learn/metrics.h"
#include "survival/concordance.h"
#include "survival/scores.h"

enum { SCORING_TIMES = 20 };

static void grade_whether(const Entry *entry, Outcomes outcomes, Grade *grade) {
    const float *p = entry->risks.items;
    g_autoptr(Ranking) ranking = ranking_new(p, outcomes.count);
    grade->auroc.value = auroc(ranking, outcomes.event, outcomes.weight);
    grade->ap.value = average_precision(ranking, outcomes.event, outcomes.weight);
    if (entry->learner || baseline_is_chance(entry->baseline)) {
        grade->brier = brier(p, outcomes.event, outcomes.weight, outcomes.count);
        grade->log_loss = log_loss(p, outcomes.event, outcomes.weight, outcomes.count);
    }
}

static void grade_order(const Entry *entry, Outcomes outcomes, double horizon, Grade *grade) {
    g_autoptr(Concordance) concordance =
        concordance_new(entry->risks.items, outcomes.duration, outcomes.event, outcomes.count);
    grade->c_index.value = harrell_c(concordance, outcomes.weight);
    grade->uno_c = uno_c(concordance, outcomes.weight, horizon);
}

static void grade_delays(const Entry *entry, Outcomes outcomes, Grade *grade) {
    double weight = 0;
    double errors = 0;
    double within = 0;
    const Prediction *made = entry->delays.items;
    for (size_t i = 0; i < outcomes.count; i++) {
        if (outcomes.event[i]) {
            float delay = outcomes.duration[i];
            weight += outcomes.weight[i];
            errors += (double)outcomes.weight[i] * fabsf(made->median - delay);
            within += made->q10 <= delay && delay <= made->q90 ? outcomes.weight[i] : 0;
            within = isnan(made->q10) ? NAN : within;
            made++;
        }
    }
    grade->mae = errors / weight;
    grade->within_interval = within / weight;
}

/* For each row of the digest, its survival to each of the times. The caller frees the result. */
static float *predict_curves(const Evaluation *evaluation, const Entry *entry, const Digest *digest,
                             const float *times, size_t count) {
    Span own = cluster_share(0, digest->rows.count);
    Floats survival = {.count = (own.end - own.first) * count};
    array_reserve(&survival, survival.count);
#pragma omp parallel for schedule(dynamic, 256)
    for (size_t i = own.first; i < own.end; i++) {
        size_t row = digest->rows.items[i];
        size_t fold = fold_of(&evaluation->folds, &evaluation->digest.items[row]);
        entry->learner->survive(entry->predictors[fold].model,
                                table_part(rows_table(&evaluation->digest), row, 1), times, count,
                                survival.items + (i - own.first) * count);
    }
    cluster_join(&survival);
    return survival.items;
}

static void grade_curves(const Evaluation *evaluation, const Entry *entry, const Digest *digest,
                         Grade *grade) {
    Outcomes outcomes = digest_outcomes(digest);
    float times[SCORING_TIMES];
    size_t count = scoring_times(outcomes, times, SCORING_TIMES);
    g_autofree float *survival = predict_curves(evaluation, entry, digest, times, count);
    grade->integrated_brier = integrated_brier(survival, times, count, outcomes);
    CountError error = event_count_error(survival, times, count, outcomes);
    grade->count_rmse = error.rmse;
    grade->count_mae = error.mae;
}

typedef struct {
    const Evaluation *evaluation;
    Outcomes outcomes;
} Grading;

static void grade_entry(const void *context, size_t index, void *result) {
    const Grading *grading = context;
    const Evaluation *evaluation = grading->evaluation;
    const Entry *entry = &evaluation->entries.items[index];
    const Estimate none = {NAN, NAN, NAN};
    Grade *grade = result;
    *grade = (Grade){none, none, none, NAN, NAN, none, NAN, NAN, NAN, NAN, NAN, NAN};
    if (!entry_predicts(entry, QUESTION_WHEN)) {
        grade_whether(entry, grading->outcomes, grade);
    }
    if (!entry_predicts(entry, QUESTION_WHETHER)) {
        grade_order(entry, grading->outcomes, evaluation->dataset->settings.horizon, grade);
    }
    if (entry_predicts(entry, QUESTION_WHEN)) {
        grade_delays(entry, grading->outcomes, grade);
    }
}

Grades grades_of(const Evaluation *evaluation, Label label) {
    const TestRows *test = &evaluation->test;
    Grades grades = {.label = label, .grades = g_new(Grade, evaluation->entries.count)};
    g_autofree float *weights = g_new(float, test->weights.count);
    g_auto(Map) stories = {0};
    for (size_t i = 0; i < test->weights.count; i++) {
        bool included = label_includes(label, evaluation->dataset, test->stories.items[i]);
        weights[i] = included ? test->weights.items[i] : 0;
        grades.count.rows += included;
        grades.count.reshares += included && test->shared.items[i];
        grades.stories += included && map_add(&stories, test->stories.items[i], 0);
    }
    Outcomes outcomes = {test->durations.items, test->shared.items, weights, test->weights.count};
    g_auto(Digest) digest = digest_of(evaluation, label);
    Grading grading = {evaluation, outcomes};
    cluster_each(
        &(Jobs){"Grading", evaluation->entries.count, grade_entry, &grading, .side_by_side = false},
        grades.grades, sizeof(Grade));
    for (size_t e = 0; e < evaluation->entries.count; e++) {
        const Entry *entry = &evaluation->entries.items[e];
        if (entry->learner && entry->learner->survive) {
            grade_curves(evaluation, entry, &digest, &grades.grades[e]);
        }
    }
    bootstrap_grades(evaluation, &digest, grades.grades);
    return grades;
}

void grades_free(Grades *grades) {
    g_free(grades->grades);
}
