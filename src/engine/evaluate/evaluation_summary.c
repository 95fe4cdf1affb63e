#include "engine/evaluate/evaluation_summary.h"

#include "base/times.h"

enum { FEATURES_SHOWN = 15 };

static const char *const split_meanings[] = {
    [SPLIT_TIME] = "the last fifth of the rows, predicted from their past",
    [SPLIT_STORY] = "five folds of whole stories; a fold also learns from later stories",
    [SPLIT_ROWS] =
        "ten random folds. This flatters: the models have seen each story and its future",
    [SPLIT_VALIDATION] = "three rolling cuts inside the training period, for tuning",
};

Names evaluation_empty_groups(const Evaluation *evaluation) {
    const Sample *sample = &evaluation->sample;
    Names empty = {0};
    g_auto(Names) filled = {0};
    for (size_t i = 0; i < sample->features.count; i++) {
        if (sample->filled.items[i] > 0) {
            names_add(&filled, text_of(sample->features.items[i].subgroup));
        }
    }
    for (size_t i = 0; i < sample->features.count; i++) {
        Text subgroup = text_of(sample->features.items[i].subgroup);
        if (names_find(&filled, subgroup) == NO_ID) {
            names_add(&empty, subgroup);
        }
    }
    for (size_t i = 0; feature_groups[i]; i++) {
        if (!group_suits(feature_groups[i], evaluation->dataset->sources)) {
            names_add(&empty, text_of(feature_groups[i]->name));
        }
    }
    return empty;
}

const char *findings_split_note(const Findings *findings) {
    if (findings->as_thesis) {
        return "as in Joy 2021, ten random folds with class weights; for \"when\", five with "
               "SMOTE. "
               "This flatters: the models have seen each story and its future";
    }
    return split_meanings[findings->evaluations[0].plan.split];
}

static void add_estimate_cells(Grid *grid, Estimate estimate) {
    grid_add_number(grid, estimate.value, 3);
    if (isnan(estimate.low)) {
        grid_add_number(grid, NAN, 0);
    } else {
        grid_add(grid, "%.3f to %.3f", estimate.low, estimate.high);
    }
}

static void add_whether_cells(Grid *grid, const Grade *grade) {
    add_estimate_cells(grid, grade->auroc);
    grid_add_number(grid, grade->ap.value, 3);
    grid_add_number(grid, grade->brier, 4);
    add_estimate_cells(grid, grade->behind);
}

static void add_when_cells(Grid *grid, const Grade *grade) {
    add_estimate_cells(grid, grade->c_index);
    grid_add_number(grid, grade->uno_c, 3);
    grid_add_number(grid, grade->integrated_brier, 4);
    grid_add(grid, "%s", isnan(grade->mae) ? "-" : duration_phrase(grade->mae).text);
    grid_add_number(grid, grade->within_interval, 2);
}

static void add_published_rows(Grid *grid, Label label) {
    for (size_t i = 0; i < PUBLISHED_COUNT; i++) {
        const Published *published = &published_scores[i];
        grid_add(grid, "%s, published for %s", published->name, label_name(label));
        add_whether_cells(grid, &(Grade){.auroc = {published->auroc[label], NAN, NAN},
                                         .ap.value = published->ap[label],
                                         .brier = NAN,
                                         .behind = {NAN, NAN, NAN}});
        grid_end_row(grid);
    }
}

Grid comparison_table(const Findings *findings, Question question, Label label) {
    const Evaluation *evaluation = findings_evaluation(findings, question);
    const Grade *grades = findings_grades(findings, question, label)->grades;
    bool whether = question == QUESTION_WHETHER;
    Grid grid = {0};
    grid_add_names(&grid, whether ? "Whether,AUROC,95% interval,AP,Brier,behind first,95% interval"
                                  : "When,C-index,95% interval,Uno's C,Brier,MAE,in 10-90%");
    for (size_t e = 0; e < evaluation->entries.count; e++) {
        const Entry *entry = &evaluation->entries.items[e];
        if (entry_answers(entry, question)) {
            grid_add(&grid, "%s", entry->name);
            (whether ? add_whether_cells : add_when_cells)(&grid, &grades[e]);
            grid_end_row(&grid);
        }
    }
    for (Label own = LABEL_FAKE; whether && findings->as_thesis && own <= LABEL_REAL; own++) {
        if (own == label || findings->label_count == 1) {
            add_published_rows(&grid, own);
        }
    }
    return grid;
}

Grid ablation_table(const Study *study) {
    Grid grid = {0};
    grid_add_names(&grid, "Group,features,alone,without,loss,95% interval");
    for (size_t i = 0; i < study->ablations.count; i++) {
        const Ablation *ablation = &study->ablations.items[i];
        grid_add(&grid, "%s", ablation->name);
        grid_add_count(&grid, ablation->features);
        grid_add_number(&grid, ablation->alone.score, 3);
        grid_add_number(&grid, ablation->without.score, 3);
        add_estimate_cells(&grid, ablation->without.loss);
        grid_end_row(&grid);
    }
    return grid;
}

Grid importance_table(const Study *study, size_t limit) {
    Grid grid = {0};
    grid_add_names(&grid, "Feature,group,permutation,out of bag,key");
    for (size_t i = 0; i < study->importances.count; i++) {
        const Importance *importance = &study->importances.items[i];
        if (i < limit || importance->key) {
            grid_add(&grid, "%s", importance->feature->name);
            grid_add(&grid, "%s", importance->feature->group);
            grid_add_number(&grid, importance->permutation, 4);
            grid_add_number(&grid, importance->out_of_bag, 4);
            grid_add(&grid, "%s", importance->key ? "yes" : "");
            grid_end_row(&grid);
        }
    }
    return grid;
}

const char *study_measure(const Study *study) {
    return study->learner->question == QUESTION_WHETHER ? "AUROC" : "C-index";
}

char *label_heading(const Grades *grades) {
    return g_strdup_printf("Stories labelled %s: %zu, with %zu test rows, %zu reshared",
                           label_name(grades->label), grades->stories, grades->count.rows,
                           grades->count.reshares);
}

char *study_heading(const Study *study) {
    return g_strdup_printf("What %s rests on: %s %.3f with all features, in %zu fold%s of %zu "
                           "training rows",
                           study->learner->name, study_measure(study), study->score, study->folds,
                           study->folds == 1 ? "" : "s", study->training_rows);
}

char *study_rerun_sentence(const Study *study) {
    const Estimate *loss = &study->key.loss;
    return g_strdup_printf(
        "The %zu key features alone give %s %.3f, a loss of %.3f (%.3f to %.3f).", study->key_count,
        study_measure(study), study->key.score, loss->value, loss->low, loss->high);
}

void findings_add_setting(const Findings *findings, Buffer *out) {
    const Evaluation *evaluation = findings_evaluation(findings, QUESTION_WHETHER);
    const Grades *all = findings_grades(findings, QUESTION_WHETHER, LABEL_NONE);
    RowCount trained = findings_trained(findings);
    const Dataset *dataset = evaluation->dataset;
    SplitKind split = evaluation->plan.split;
    buffer_printf(
        out, "Horizon   %s, with ties from %s\n",
        findings->as_thesis ? "none" : duration_phrase(dataset->settings.horizon).text,
        (const char *[]){"follows", "inference", "follows and inference"}[dataset->settings.ties]);
    buffer_printf(out, "Coverage  %.1f%% of %zu shares had a row before them\n",
                  100 * survey_coverage(dataset), dataset->shares.count);
    buffer_printf(out, "Split     %s: %s\n", split_names[split], findings_split_note(findings));
    buffer_printf(out, "Train     %zu rows, %zu reshared\n", trained.rows, trained.reshares);
    buffer_printf(out, "Test      %zu rows, %zu reshared, in %zu stories", all->count.rows,
                  all->count.reshares, all->stories);
    if (isfinite(evaluation->folds.first)) {
        buffer_printf(out, " after %s", time_phrase(evaluation->folds.first).text);
    }
    g_auto(Names) empty = evaluation_empty_groups(evaluation);
    for (Id i = 0; i < names_count(&empty); i++) {
        buffer_printf(out, "%s%s", i == 0 ? "\nEmpty     features: " : ", ",
                      names_text(&empty, i).bytes);
    }
    array_push(out, '\n');
}

static void add_table(Grid grid, Buffer *out) {
    array_push(out, '\n');
    grid_print(&grid, out);
}

/* Frees the line. */
static void add_paragraph(char *line, Buffer *out) {
    buffer_printf(out, "\n%s\n", line);
    g_free(line);
}

static void add_study(const Study *study, StudyPlan shown, Buffer *out) {
    if (!study->learner || (!shown.ablate && shown.key_features == 0)) {
        return;
    }
    add_paragraph(study_heading(study), out);
    if (shown.ablate && study->ablations.count > 0) {
        add_table(ablation_table(study), out);
    }
    if (shown.key_features && study->importances.count > 0) {
        add_table(importance_table(study, FEATURES_SHOWN), out);
        add_paragraph(study_rerun_sentence(study), out);
    }
}

void findings_add_text(const Findings *findings, StudyPlan shown, Buffer *out) {
    findings_add_setting(findings, out);
    for (Label label = LABEL_NONE; label < findings->label_count; label++) {
        const Grades *part = findings_grades(findings, QUESTION_WHETHER, label);
        if (label != LABEL_NONE) {
            add_paragraph(label_heading(part), out);
        }
        if (part->count.reshares > 0) {
            add_table(comparison_table(findings, QUESTION_WHETHER, label), out);
            add_table(comparison_table(findings, QUESTION_WHEN, label), out);
            add_study(&findings->studies[QUESTION_WHETHER][label], shown, out);
            add_study(&findings->studies[QUESTION_WHEN][label], shown, out);
        }
    }
}
