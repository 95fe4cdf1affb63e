#include "engine/evaluate/study.h"

#include "base/cluster.h"

typedef struct {
    const Trials *trials;
    const Study *study;
    /* For each row of the digest: with all features, then unused; then for each ablation with its
     * group alone, and without it. */
    const float *risks;
} Refitting;

static bool belongs(const Feature *feature, const Ablation *ablation) {
    return strcmp(feature->group, ablation->group) == 0 &&
           (!ablation->subgroup || strcmp(feature->subgroup, ablation->subgroup) == 0);
}

/* Adds the group or subgroup of `column`, if this is its first column with values. */
static void list_if_first(Study *study, const Sample *sample, size_t column, bool whole_group) {
    const Feature *features = sample->features.items;
    Ablation ablation = {.group = features[column].group,
                         .subgroup = whole_group ? NULL : features[column].subgroup};
    size_t in_group = 0;
    for (size_t i = 0; i < sample->features.count; i++) {
        bool filled = sample->filled.items[i] > 0;
        if (filled && i < column && belongs(&features[i], &ablation)) {
            return;
        }
        ablation.features += filled && belongs(&features[i], &ablation);
        in_group += filled && strcmp(features[i].group, ablation.group) == 0;
    }
    if (sample->filled.items[column] > 0 && (whole_group || ablation.features < in_group)) {
        g_autofree char *name = g_strjoin(": ", ablation.group, ablation.subgroup, NULL);
        ablation.name = g_intern_string(name);
        array_push(&study->ablations, ablation);
    }
}

/* Each group comes before its subgroups, which are left out where there is only one. */
static void list_ablations(Study *study, const Sample *sample) {
    const Feature *features = sample->features.items;
    for (size_t first = 0; first < sample->features.count; first++) {
        size_t before = study->ablations.count;
        list_if_first(study, sample, first, true);
        for (size_t i = first; study->ablations.count > before && i < sample->features.count; i++) {
            if (strcmp(features[i].group, features[first].group) == 0) {
                list_if_first(study, sample, i, false);
            }
        }
    }
}

static Refit judge_refit(const Refitting *refitting, const float *risks, bool with_loss) {
    const Trials *trials = refitting->trials;
    Refit result = {NAN, {NAN, NAN, NAN}};
    if (isnan(risks[0])) {
        return result;
    }
    result.score = trials->judge(risks, digest_outcomes(&trials->digest));
    if (with_loss) {
        result.loss = bootstrap_gap(&trials->digest, trials->entry->learner->question,
                                    refitting->risks, risks, trials->parameters.seed);
    }
    return result;
}

/* Job 0 takes all features. Each other takes one group alone and then the rest, so all jobs cost
 * about the same. */
static void refit(const void *context, size_t job, void *result) {
    const Refitting *refitting = context;
    const Trials *trials = refitting->trials;
    const Features *features = &trials->evaluation->sample.features;
    float *risks = result;
    ColumnChoice choice = {0};
    if (job == 0) {
        trials_risks(trials, &choice, risks);
        return;
    }
    g_autofree bool *allowed = g_new(bool, features->count);
    for (size_t trial = 0; trial < trials->count; trial++) {
        choice.allowed[trial] = allowed;
    }
    for (size_t without = 0; without < 2; without++) {
        for (size_t i = 0; i < features->count; i++) {
            allowed[i] = belongs(&features->items[i],
                                 &refitting->study->ablations.items[job - 1]) != without;
        }
        trials_risks(trials, &choice, risks + without * trials->digest.rows.count);
    }
}

static void judge_ablation(const void *context, size_t index, void *result) {
    const Refitting *refitting = context;
    size_t rows = refitting->trials->digest.rows.count;
    const float *alone = refitting->risks + 2 * rows * (index + 1);
    Refit *refits = result;
    refits[0] = judge_refit(refitting, alone, false);
    refits[1] = judge_refit(refitting, alone + rows, true);
}

static void judge_ablations(Study *study, const Refitting *refitting) {
    size_t count = study->ablations.count;
    g_autofree Refit *refits = g_new(Refit, 2 * count);
    cluster_each(&(Jobs){"Bootstrapping", count, judge_ablation, refitting, .side_by_side = true},
                 refits, 2 * sizeof *refits);
    for (size_t i = 0; i < count; i++) {
        study->ablations.items[i].alone = refits[2 * i];
        study->ablations.items[i].without = refits[2 * i + 1];
    }
}

static void rerun_on_key_features(Study *study, const Refitting *refitting, size_t count) {
    const Trials *trials = refitting->trials;
    size_t width = trials->evaluation->sample.features.count;
    g_autofree bool *key = g_new0(bool, width * trials->count);
    study->importances = rank_features(trials, count, key);
    study->key_count = MIN(count, study->importances.count);
    ColumnChoice choice = {0};
    for (size_t trial = 0; trial < trials->count; trial++) {
        choice.allowed[trial] = key + trial * width;
    }
    g_autofree float *risks = g_new(float, trials->digest.rows.count);
    trials_risks(trials, &choice, risks);
    study->key = judge_refit(refitting, risks, true);
}

/* A learner that reads no feature has nothing to study. */
static const Entry *subject_of(const Evaluation *evaluation, Question question) {
    for (size_t i = 0; i < evaluation->entries.count; i++) {
        const Entry *entry = &evaluation->entries.items[i];
        if (entry_predicts(entry, question) && entry->learner->explain) {
            return entry;
        }
    }
    return NULL;
}

bool study_run(Study *study, const Evaluation *evaluation, Question question, Label label,
               StudyPlan plan, Error *error) {
    const Entry *entry = subject_of(evaluation, question);
    g_auto(Trials) trials = {0};
    if (!entry || (!plan.ablate && plan.key_features == 0) ||
        !trials_prepare(&trials, evaluation, entry, label, error) || trials.count == 0) {
        return !failed(error);
    }
    if (plan.ablate) {
        list_ablations(study, &evaluation->sample);
    }
    size_t jobs = 1 + study->ablations.count, width = 2 * trials.digest.rows.count;
    g_autofree float *risks = g_new0(float, width *jobs);
    Refitting refitting = {&trials, study, risks};
    cluster_each(&(Jobs){"Ablating", jobs, refit, &refitting, .side_by_side = true}, risks,
                 width * sizeof *risks);
    if (isnan(risks[0])) {
        return fail(error, "%s could not be fitted again for the study of features", entry->name);
    }
    study->learner = entry->learner;
    study->folds = trials.count;
    study->training_rows = trials.items[0].lesson.problem.rows.count;
    study->score = trials.judge(risks, digest_outcomes(&trials.digest));
    judge_ablations(study, &refitting);
    if (plan.key_features > 0) {
        rerun_on_key_features(study, &refitting, plan.key_features);
    }
    return true;
}

void study_free(Study *study) {
    array_free(&study->ablations);
    array_free(&study->importances);
}
