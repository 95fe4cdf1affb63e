#include "web/report_curves.h"

#include "base/order.h"
#include "base/plot.h"
#include "base/times.h"
#include "survival/kaplan_meier.h"

enum { CURVE_LIMIT = 8, CALIBRATION_BINS = 10 };

/* Precision on the first few rows is luck. */
static const double LEAST_RECALL = 0.02;

/* Adds one entry's points to the latest curve. `order` goes from the lowest risk to the highest. */
typedef void (*Tracer)(Plot *plot, const float *risks, const uint32_t *order, Outcomes outcomes);

static Point class_weights(Outcomes outcomes) {
    Point total = {0, 0};
    for (size_t i = 0; i < outcomes.count; i++) {
        *(outcomes.event[i] ? &total.y : &total.x) += outcomes.weight[i];
    }
    return total;
}

/* A point for each threshold, so rows with equal risks enter together. */
static void trace_thresholds(Plot *plot, const float *risks, const uint32_t *order,
                             Outcomes outcomes, bool as_roc) {
    Point total = class_weights(outcomes), passed = {0, 0};
    for (size_t i = outcomes.count; i-- > 0;) {
        *(outcomes.event[order[i]] ? &passed.y : &passed.x) += outcomes.weight[order[i]];
        if (i > 0 && risks[order[i - 1]] == risks[order[i]]) {
            continue;
        }
        double recall = passed.y / total.y;
        if (as_roc) {
            plot_add_point(plot, passed.x / total.x, recall);
        } else if (recall >= LEAST_RECALL) {
            plot_add_point(plot, recall, passed.y / (passed.x + passed.y));
        }
    }
}

static void trace_roc(Plot *plot, const float *risks, const uint32_t *order, Outcomes outcomes) {
    plot_add_point(plot, 0, 0);
    trace_thresholds(plot, risks, order, outcomes, true);
}

static void trace_precision(Plot *plot, const float *risks, const uint32_t *order,
                            Outcomes outcomes) {
    trace_thresholds(plot, risks, order, outcomes, false);
}

/* Each bin expects as many reshares as the next: where they are rare, bins of equal rows would all
 * sit at 0. */
static void trace_calibration(Plot *plot, const float *risks, const uint32_t *order,
                              Outcomes outcomes) {
    double total = 0, before = 0;
    for (size_t i = 0; i < outcomes.count; i++) {
        total += (double)risks[i] * outcomes.weight[i];
    }
    struct {
        double rows, expected, reshares;
    } bins[CALIBRATION_BINS] = {0};
    for (size_t i = 0, bin = 0; i < outcomes.count && total > 0; i++) {
        uint32_t row = order[i];
        if (i > 0 && risks[row] > risks[order[i - 1]]) {
            bin = MIN((size_t)(before / total * CALIBRATION_BINS), CALIBRATION_BINS - 1);
        }
        double weight = outcomes.weight[row];
        before += risks[row] * weight;
        bins[bin].rows += weight;
        bins[bin].expected += risks[row] * weight;
        bins[bin].reshares += outcomes.event[row] * weight;
    }
    for (size_t bin = 0; bin < CALIBRATION_BINS; bin++) {
        plot_add_point(plot, bins[bin].expected / bins[bin].rows,
                       bins[bin].reshares / bins[bin].rows);
    }
}

/* The learners come first, so an entry has one colour in all charts. */
static void add_entries(Plot *plot, const Evaluation *evaluation, const Digest *digest,
                        Tracer trace, bool learners_only) {
    size_t colour = 0;
    for (size_t e = 0; e < evaluation->entries.count && colour < CURVE_LIMIT; e++) {
        const Entry *entry = &evaluation->entries.items[e];
        if (entry->role == ROLE_BASELINE
                ? learners_only
                : entry->role != ROLE_LEARNER || !entry_predicts(entry, QUESTION_WHETHER)) {
            continue;
        }
        g_autofree float *risks = digest_risks(digest, evaluation, entry);
        g_autofree uint32_t *order = sorted_order(risks, digest->rows.count);
        plot_add_curve(plot, entry->name, learners_only ? STROKE_DOTTED_LINE : STROKE_LINE,
                       colour++);
        trace(plot, risks, order, digest_outcomes(digest));
    }
}

static void add_guide(Plot *plot, Point from, Point to) {
    plot_add_curve(plot, NULL, STROKE_GUIDE, 0);
    plot_add_point(plot, from.x, from.y);
    plot_add_point(plot, to.x, to.y);
}

void draw_roc(const Evaluation *evaluation, const Digest *digest, Buffer *page) {
    Plot plot = {.title = "ROC",
                 .across = {"false positive rate", 0, 1},
                 .up = {"true positive rate", 0, 1}};
    add_guide(&plot, (Point){0, 0}, (Point){1, 1});
    add_entries(&plot, evaluation, digest, trace_roc, false);
    plot_draw(&plot, page);
}

void draw_precision_recall(const Evaluation *evaluation, const Digest *digest, Buffer *page) {
    Plot plot = {
        .title = "Precision and recall", .across = {"recall", 0, 1}, .up.label = "precision"};
    Point total = class_weights(digest_outcomes(digest));
    double chance = total.y / (total.x + total.y);
    add_guide(&plot, (Point){0, chance}, (Point){1, chance});
    add_entries(&plot, evaluation, digest, trace_precision, false);
    plot_draw(&plot, page);
}

void draw_calibration(const Evaluation *evaluation, const Digest *digest, Buffer *page) {
    Plot plot = {
        .title = "Calibration", .across.label = "predicted chance", .up.label = "share reshared"};
    add_entries(&plot, evaluation, digest, trace_calibration, true);
    double highest = 0;
    for (size_t i = 0; i < plot.curves.count; i++) {
        const Curve *curve = &plot.curves.items[i];
        for (size_t at = 0; at < curve->points.count; at++) {
            highest = fmax(highest, fmax(curve->points.items[at].x, curve->points.items[at].y));
        }
    }
    plot.across.high = plot.up.high = fmin(highest * 1.05, 1);
    add_guide(&plot, (Point){0, 0}, (Point){plot.up.high, plot.up.high});
    plot_draw(&plot, page);
}

static void add_survival(Plot *plot, const Evaluation *evaluation, Label label, double unit) {
    g_auto(Digest) digest = digest_of(evaluation, label);
    if (digest.rows.count == 0) {
        return;
    }
    g_auto(KaplanMeier) curve = kaplan_meier(digest_outcomes(&digest));
    plot_add_curve(plot, label == LABEL_NONE ? "all stories" : label_name(label), STROKE_STEPS,
                   label == LABEL_FAKE);
    plot_add_point(plot, 0, 1);
    for (size_t i = 0; i < curve.times.count; i++) {
        plot_add_point(plot, curve.times.items[i] / unit, curve.survival.items[i]);
    }
    double last = quantile(digest.durations.items, digest.durations.count, 1);
    plot_add_point(plot, last / unit, kaplan_meier_at(&curve, last));
}

void draw_kaplan_meier(const Evaluation *evaluation, Buffer *page) {
    static const double units[] = {MINUTE, HOUR, DAY};
    static const char *const labels[] = {"minutes since exposure", "hours since exposure",
                                         "days since exposure"};
    double horizon = evaluation->dataset->settings.horizon;
    size_t unit = (size_t)(horizon > 2 * HOUR) + (horizon > 2 * DAY);
    Plot plot = {.title = "Kaplan-Meier curves",
                 .across = {labels[unit], 0, horizon / units[unit]},
                 .up.label = "not yet reshared"};
    add_survival(&plot, evaluation, LABEL_FAKE, units[unit]);
    add_survival(&plot, evaluation, LABEL_REAL, units[unit]);
    if (plot.curves.count == 0) {
        add_survival(&plot, evaluation, LABEL_NONE, units[unit]);
    }
    plot_draw(&plot, page);
}
