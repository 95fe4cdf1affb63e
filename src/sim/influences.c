/* Saito, Nakano and Kimura's EM takes time in steps, and only those who shared one step earlier can
 * be a share's cause. Real shares have no steps, so this learns one histogram of delays for all
 * edges, along with their probabilities. Where every delay is one step, the histogram finds that.
 *
 * A live edge delivers after a delay with density f and distribution F. So an influencer who shared
 * d earlier is a share's cause in proportion to the hazard p f(d) / (1 - p F(d)); and the edge of
 * one who is not may still be live, but slower. */

#include "sim/influences.h"

#include "base/notice.h"

enum { ROUND_LIMIT = 300, BINS_TO_DOUBLE = 4, SHORTEST_POWER = -10, BINS = 44 * BINS_TO_DOUBLE };
static const double TOLERANCE = 1e-4;

typedef struct {
    const Influences *counts;
    Indices carriers; /* the edges with any influence; the others have no credit */
    uint8_t *bins;    /* of each influence's delay */
    double *chances;  /* for each edge */
    double *hazards;  /* for each share, summed over its influences */
    double masses[BINS];
    double densities[BINS], passed[BINS]; /* f, and F at the middle of each bin */
} Fit;

static uint8_t bin_of(float delay) {
    double bin = floor((log2((double)delay) - SHORTEST_POWER) * BINS_TO_DOUBLE);
    return (uint8_t)CLAMP(bin, 0, BINS - 1);
}

static void update_delays(Fit *fit) {
    double total = DBL_MIN;
    for (size_t bin = 0; bin < BINS; bin++) {
        total += fit->masses[bin];
    }
    double before = 0;
    for (int bin = 0; bin < BINS; bin++) {
        double mass = fit->masses[bin] / total;
        /* A bin's width is in proportion to its start. */
        fit->densities[bin] = mass / exp2((double)bin / BINS_TO_DOUBLE);
        fit->passed[bin] = MIN(before + mass / 2, 1 - 1e-9);
        fit->masses[bin] = 0;
        before += mass;
    }
}

/* Returns the greatest change. */
static double update_chances(Fit *fit, double trials, const double *credits) {
    double credit = 0;
    for (size_t i = 0; i < fit->carriers.count; i++) {
        credit += credits[fit->carriers.items[i]];
    }
    double overall = overall_rate(fit->counts, credit, trials);
    double change = 0;
    for (size_t i = 0; i < fit->carriers.count; i++) {
        uint32_t edge = fit->carriers.items[i];
        double chance = smoothed_rate(fit->counts, edge, credits[edge], overall);
        change = MAX(change, fabs(chance - fit->chances[edge]));
        fit->chances[edge] = chance;
    }
    return change;
}

static double hazard_of(const Fit *fit, double chance, uint8_t bin) {
    return chance * fit->densities[bin] / (1 - chance * fit->passed[bin]) + 1e-100;
}

/* A live edge that lost the race has a delay longer than the one seen, so its share of the
 * histogram goes to the later bins, as they are now. `losses` holds those by the bin seen. */
static void spread_losses(Fit *fit, const double *losses) {
    double carried = 0;
    for (int bin = 0; bin < BINS; bin++) {
        double mass = fit->densities[bin] * exp2((double)bin / BINS_TO_DOUBLE);
        double own = losses[bin] / (1 - fit->passed[bin]);
        fit->masses[bin] += mass * (carried + own / 2);
        carried += own;
    }
}

static void update_credits(Fit *fit, double *credits) {
    const Influence *influences = fit->counts->influences.items;
    size_t count = fit->counts->influences.count;
    memset(fit->hazards, 0, fit->counts->shares * sizeof *fit->hazards);
    for (size_t i = 0; i < count; i++) {
        uint32_t edge = influences[i].edge;
        fit->hazards[influences[i].share] += hazard_of(fit, fit->chances[edge], fit->bins[i]);
        credits[edge] = 0;
    }
    double losses[BINS] = {0};
    for (size_t i = 0; i < count; i++) {
        uint8_t bin = fit->bins[i];
        double chance = fit->chances[influences[i].edge];
        double cause = hazard_of(fit, chance, bin) / fit->hazards[influences[i].share];
        double slower =
            (1 - cause) * chance * (1 - fit->passed[bin]) / (1 - chance * fit->passed[bin]);
        credits[influences[i].edge] += cause + slower;
        fit->masses[bin] += cause;
        losses[bin] += slower;
    }
    spread_losses(fit, losses);
}

void maximise_credit(const Influences *counts, double trials, double *credits) {
    g_autofree uint8_t *bins = g_new(uint8_t, counts->influences.count + 1);
    g_autofree double *chances = g_new0(double, counts->edges + 1);
    g_autofree double *hazards = g_new(double, counts->shares + 1);
    Fit fit = {.counts = counts, .bins = bins, .chances = chances, .hazards = hazards};
    for (size_t i = 0; i < counts->influences.count; i++) {
        bins[i] = bin_of(counts->influences.items[i].delay);
        fit.masses[bins[i]]++;
    }
    for (uint32_t edge = 0; edge < counts->edges; edge++) {
        if (credits[edge] > 0) {
            array_push(&fit.carriers, edge);
        }
    }
    for (int round = 0; round < ROUND_LIMIT && update_chances(&fit, trials, credits) > TOLERANCE;
         round++) {
        progress("Fitting the edges", (size_t)round, ROUND_LIMIT);
        update_delays(&fit);
        update_credits(&fit, credits);
    }
    progress_end();
    array_free(&fit.carriers);
}
