#include "web/report.h"

#include "base/order.h"
#include "engine/evaluate/evaluation_summary.h"
#include "web/html.h"
#include "web/report_curves.h"

enum { BAR_LIMIT = 20 };

static const char STYLE[] =
    "dl{display:grid;grid-template-columns:auto 1fr;gap:0 16px;margin:8px 0}"
    "dt{color:#666}dd{margin:0}summary{cursor:pointer;color:#0072b2}\n";

static void add_setting(const Findings *findings, Buffer *page) {
    g_auto(Buffer) lines = {0};
    findings_add_setting(findings, &lines);
    buffer_add_string(page, "<dl>\n");
    for (Text rest = buffer_text(&lines); rest.length > 0;) {
        Text line = text_cut(&rest, "\n"), term = text_cut(&line, " ");
        line = text_trim(line);
        html_add(page, "dt", "%.*s", (int)term.length, term.bytes);
        html_add(page, "dd", "%.*s", (int)line.length, line.bytes);
    }
    buffer_add_string(page, "</dl>\n");
}

static void add_table(Grid grid, Buffer *page) {
    html_add_grid(page, &grid);
}

static void add_whether(const Findings *findings, Label label, Buffer *page) {
    const Evaluation *evaluation = findings_evaluation(findings, QUESTION_WHETHER);
    g_auto(Digest) digest = digest_of(evaluation, label);
    add_table(comparison_table(findings, QUESTION_WHETHER, label), page);
    html_open_charts(page);
    draw_roc(evaluation, &digest, page);
    draw_precision_recall(evaluation, &digest, page);
    draw_calibration(evaluation, &digest, page);
    html_close_charts(page);
}

static void draw_ablation(const Study *study, bool alone, Buffer *page) {
    size_t count = study->ablations.count;
    g_autofree Bar *bars = g_new(Bar, count);
    for (size_t i = 0; i < count; i++) {
        const Ablation *ablation = &study->ablations.items[i];
        bars[i] =
            (Bar){ablation->name, alone ? ablation->alone.score : ablation->without.loss.value,
                  ablation->subgroup ? 5 : 0};
    }
    g_autofree char *title = g_strdup_printf(
        alone ? "%s of each group alone" : "%s lost without each group", study_measure(study));
    bars_draw(title, bars, count, 3, page);
}

static void draw_importance(const Study *study, bool out_of_bag, Buffer *page) {
    const Importances *all = &study->importances;
    g_autofree float *rises = g_new(float, all->count);
    for (size_t i = 0; i < all->count; i++) {
        rises[i] = (float)-(out_of_bag ? all->items[i].out_of_bag : all->items[i].permutation);
    }
    g_autofree uint32_t *order = sorted_order(rises, all->count);
    Bar bars[BAR_LIMIT];
    size_t count = MIN(BAR_LIMIT, all->count);
    for (size_t i = 0; i < count; i++) {
        const Importance *importance = &all->items[order[i]];
        bars[i] = (Bar){importance->feature->name, 0.0 - rises[order[i]], importance->key ? 1 : 0};
    }
    g_autofree char *title =
        g_strdup_printf(out_of_bag ? "Out-of-bag importance: %s lost on training rows"
                                   : "Permutation importance: %s lost on test rows",
                        study_measure(study));
    bars_draw(title, bars, count, 4, page);
}

static void add_study(const Study *study, Buffer *page) {
    if (!study->learner) {
        return;
    }
    g_autofree char *heading = study_heading(study);
    html_add(page, "h3", "%s", heading);
    if (study->ablations.count > 0) {
        html_open_charts(page);
        draw_ablation(study, true, page);
        draw_ablation(study, false, page);
        html_close_charts(page);
        buffer_add_string(page, "<details><summary>The ablation, with intervals</summary>\n");
        add_table(ablation_table(study), page);
        buffer_add_string(page, "</details>\n");
    }
    if (study->importances.count > 0) {
        html_open_charts(page);
        draw_importance(study, false, page);
        draw_importance(study, true, page);
        html_close_charts(page);
        g_autofree char *rerun = study_rerun_sentence(study);
        html_add(page, "p", "%s They are drawn in orange.", rerun);
        buffer_add_string(page, "<details><summary>Every feature</summary>\n");
        add_table(importance_table(study, SIZE_MAX), page);
        buffer_add_string(page, "</details>\n");
    }
}

static void add_question(const Findings *findings, Question question, Buffer *page) {
    bool whether = question == QUESTION_WHETHER;
    html_add(page, "h2", whether ? "Whether a follower reshares" : "When they do");
    for (Label label = LABEL_NONE; label < findings->label_count; label++) {
        const Grades *grades = findings_grades(findings, question, label);
        if (label != LABEL_NONE) {
            g_autofree char *heading = label_heading(grades);
            html_add(page, "h3", "%s", heading);
        }
        if (grades->count.reshares == 0) {
            continue;
        }
        if (whether) {
            add_whether(findings, label, page);
        } else {
            add_table(comparison_table(findings, question, label), page);
        }
        if (!whether && label == LABEL_NONE) {
            draw_kaplan_meier(findings_evaluation(findings, question), page);
        }
        add_study(&findings->studies[question][label], page);
    }
}

void report_add_page(const Findings *findings, const char *source, Buffer *page) {
    g_autofree char *title = g_strconcat("Resharing in ", source, NULL);
    html_open(page, title, STYLE);
    add_setting(findings, page);
    add_question(findings, QUESTION_WHETHER, page);
    add_question(findings, QUESTION_WHEN, page);
    html_add(page, "p class=note",
             "AUROC and the C-index are 0.5 by chance and 1 at best. AP is average precision, and "
             "by chance is the share of rows reshared. For Brier scores and MAE, lower is better. "
             "Intervals come from a bootstrap over stories. Made by reshare " RESHARE_VERSION ".");
    html_close(page);
}
