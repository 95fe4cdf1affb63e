#include "engine/evaluate/evaluation_json.h"

#include "base/json_writer.h"
#include "engine/evaluate/evaluation_summary.h"

static void add_estimate_json(Buffer *json, const char *key, Estimate estimate) {
    json_add_short(json, key, estimate.value);
    g_autofree char *interval_key = g_strconcat(key, "_interval", NULL);
    json_open_list(json, interval_key);
    json_add_short(json, NULL, estimate.low);
    json_add_short(json, NULL, estimate.high);
    json_close_list(json);
}

static void add_whether_json(Buffer *json, const Grade *grade) {
    add_estimate_json(json, "auroc", grade->auroc);
    add_estimate_json(json, "ap", grade->ap);
    add_estimate_json(json, "behind", grade->behind);
    json_add_short(json, "brier", grade->brier);
    json_add_short(json, "log_loss", grade->log_loss);
}

static void add_when_json(Buffer *json, const Grade *grade) {
    add_estimate_json(json, "c_index", grade->c_index);
    json_add_short(json, "uno_c", grade->uno_c);
    json_add_short(json, "brier", grade->integrated_brier);
    json_add_short(json, "mae_s", grade->mae);
    json_add_short(json, "coverage_80", grade->within_interval);
    json_add_short(json, "count_rmse", grade->count_rmse);
    json_add_short(json, "count_mae", grade->count_mae);
}

static const char *const question_keys[] = {"whether", "when"};

static void add_question_json(const Findings *findings, Question question, Label label,
                              Buffer *json) {
    const Evaluation *evaluation = findings_evaluation(findings, question);
    const Grade *grades = findings_grades(findings, question, label)->grades;
    json_open_object(json, question_keys[question]);
    for (size_t e = 0; e < evaluation->entries.count; e++) {
        if (entry_answers(&evaluation->entries.items[e], question)) {
            json_open_object(json, evaluation->entries.items[e].name);
            (question == QUESTION_WHETHER ? add_whether_json : add_when_json)(json, &grades[e]);
            json_close_object(json);
        }
    }
    json_close_object(json);
}

static void add_ablation(const Study *study, Buffer *json) {
    json_open_list(json, "ablation");
    for (size_t i = 0; i < study->ablations.count; i++) {
        const Ablation *ablation = &study->ablations.items[i];
        json_open_object(json, NULL);
        json_add_string(json, "group", ablation->group);
        if (ablation->subgroup) {
            json_add_string(json, "subgroup", ablation->subgroup);
        }
        json_add_count(json, "features", ablation->features);
        json_add_short(json, "alone", ablation->alone.score);
        json_add_short(json, "without", ablation->without.score);
        add_estimate_json(json, "loss", ablation->without.loss);
        json_close_object(json);
    }
    json_close_list(json);
}

static void add_importance(const Study *study, Buffer *json) {
    json_open_list(json, "importance");
    for (size_t i = 0; i < study->importances.count; i++) {
        const Importance *importance = &study->importances.items[i];
        json_open_object(json, NULL);
        json_add_string(json, "feature", importance->feature->name);
        json_add_string(json, "group", importance->feature->group);
        json_add_short(json, "permutation", importance->permutation);
        json_add_short(json, "out_of_bag", importance->out_of_bag);
        json_add_truth(json, "key", importance->key);
        json_close_object(json);
    }
    json_close_list(json);
    json_open_object(json, "key_features");
    json_add_count(json, "count", study->key_count);
    json_add_short(json, "score", study->key.score);
    add_estimate_json(json, "loss", study->key.loss);
    json_close_object(json);
}

static void add_study(const Study *study, Buffer *json) {
    json_open_object(json, question_keys[study->learner->question]);
    json_add_string(json, "learner", study->learner->name);
    json_add_count(json, "folds", study->folds);
    json_add_count(json, "training_rows", study->training_rows);
    json_add_short(json, "score", study->score);
    if (study->ablations.count > 0) {
        add_ablation(study, json);
    }
    if (study->importances.count > 0) {
        add_importance(study, json);
    }
    json_close_object(json);
}

static void add_studies(const Findings *findings, Label label, Buffer *json) {
    if (findings->studies[QUESTION_WHETHER][label].learner ||
        findings->studies[QUESTION_WHEN][label].learner) {
        json_open_object(json, "study");
        for (size_t question = 0; question < QUESTION_COUNT; question++) {
            if (findings->studies[question][label].learner) {
                add_study(&findings->studies[question][label], json);
            }
        }
        json_close_object(json);
    }
}

static void add_part_json(const Findings *findings, Label label, Buffer *json) {
    const Grades *part = findings_grades(findings, QUESTION_WHETHER, label);
    RowCount trained = findings_trained(findings);
    json_open_object(json, "rows");
    json_add_count(json, "train", trained.rows);
    json_add_count(json, "test", part->count.rows);
    json_close_object(json);
    json_open_object(json, "reshares");
    json_add_count(json, "train", trained.reshares);
    json_add_count(json, "test", part->count.reshares);
    json_close_object(json);
    json_add_count(json, "test_stories", part->stories);
    add_question_json(findings, QUESTION_WHETHER, label, json);
    add_question_json(findings, QUESTION_WHEN, label, json);
    add_studies(findings, label, json);
}

static void add_published(Buffer *json) {
    json_add_string(json, "protocol", "joy2021");
    json_open_object(json, "published");
    for (Label label = LABEL_FAKE; label <= LABEL_REAL; label++) {
        json_open_object(json, label_name(label));
        for (size_t i = 0; i < PUBLISHED_COUNT; i++) {
            json_open_object(json, published_scores[i].name);
            json_add_short(json, "auroc", published_scores[i].auroc[label]);
            json_add_short(json, "ap", published_scores[i].ap[label]);
            json_close_object(json);
        }
        json_close_object(json);
    }
    json_close_object(json);
}

void findings_add_json(const Findings *findings, Buffer *json) {
    const Evaluation *evaluation = findings_evaluation(findings, QUESTION_WHETHER);
    const Dataset *dataset = evaluation->dataset;
    json_open_object(json, NULL);
    json_add_exact(json, "horizon_s", findings->as_thesis ? NAN : dataset->settings.horizon);
    json_add_string(json, "ties", ties_names[dataset->settings.ties]);
    json_add_short(json, "coverage", survey_coverage(dataset));
    json_add_string(json, "split", split_names[evaluation->plan.split]);
    json_add_string(json, "split_note", findings_split_note(findings));
    json_add_exact(json, "cut", evaluation->folds.first);
    g_auto(Names) empty = evaluation_empty_groups(evaluation);
    json_open_list(json, "empty_groups");
    for (Id i = 0; i < names_count(&empty); i++) {
        json_add_text(json, NULL, names_text(&empty, i));
    }
    json_close_list(json);
    if (findings->as_thesis) {
        add_published(json);
    }
    add_part_json(findings, LABEL_NONE, json);
    if (findings->label_count > 1) {
        json_open_object(json, "by_label");
        for (Label label = LABEL_FAKE; label <= LABEL_REAL; label++) {
            json_open_object(json, label_name(label));
            add_part_json(findings, label, json);
            json_close_object(json);
        }
        json_close_object(json);
    }
    json_close_line(json);
}
