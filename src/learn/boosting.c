#include "learn/boosting.h"

#include "base/cluster.h"
#include "base/meter.h"
#include "base/vector.h"
#include "learn/booster.h"
#include "learn/sweep.h"

enum {
    MAX_DEPTH = 12,
    MIN_TREES = 60, /* a short validation period is too noisy to ask for fewer */
    MAX_TREES = 1000,
    UNTUNED_TREES = 100,
    TREES_PER_CHECK = 10,
    PATIENCE = 50, /* trees without progress */
    EVENTS_PER_TREE = 30000,
    COLUMNS_PER_TREE = 80,
    ROWS_AT_ONCE = 512,
};

static const double PROGRESS = 2e-4; /* the least fall in the loss that counts, as a share */

typedef struct {
    Trees trees;
    Calibration line; /* from the trees' sum to log odds */
    Sweep *sweep;
} Boosted;

static BoostSettings settings_for(const Problem *problem, const Parameters *parameters) {
    size_t events = problem_event_count(problem);
    size_t rarer = MIN(events, problem->rows.count - events);
    float rate = rarer < 20000 ? 0.05F : 0.1F;
    float row_share = 0.7F;
    float column_share = 0.4F;
    if (parameters->trees) {
        rate = CLAMP(rate * 200 / (float)parameters->trees, 0.01F, 0.3F);
    } else {
        /* Large problems get bounded trees and longer steps: half the time, for little loss. */
        rate = rarer < 2 * (size_t)EVENTS_PER_TREE ? rate : 0.15F;
        row_share = MIN(row_share, EVENTS_PER_TREE / (float)rarer);
        column_share = MIN(column_share, COLUMNS_PER_TREE / (float)problem->columns.count);
    }
    return (BoostSettings){
        .seed = parameters->seed,
        .depth = parameters->depth ? parameters->depth : (rarer < 2000 ? 4 : 6),
        .min_leaf = parameters->min_leaf ? parameters->min_leaf : 1,
        .rate = rate,
        .ridge = CLAMP(sqrtf((float)rarer) / 2, 1.0F, 30.0F),
        .min_hessian = CLAMP((float)rarer / 100, 0.1F, 5.0F),
        .impute = parameters->impute,
        .row_share = row_share,
        .column_share = column_share,
    };
}

/* What is known of the number of trees, which can only rise until it is settled. */
typedef struct {
    uint32_t trees;
    Calibration line;
    bool settled;
} Tuning;

/* Judges the latest rows after calibration, so that a drifting rate of events does not pass for
 * overfitting. */
static Tuning tune(Booster *booster, size_t first_latest) {
    booster_start(booster, first_latest);
    Tuning best = {MIN_TREES, {1, 0}, false};
    double least = INFINITY;
    g_autoptr(Meter) meter = meter_new("Finding the number of trees", MAX_TREES);
    for (uint32_t trees = 1; trees <= MIN(MAX_TREES, best.trees + PATIENCE); trees++) {
        booster_step(booster, NULL);
        meter_step(meter);
        if (trees >= MIN_TREES && trees % TREES_PER_CHECK == 0) {
            double loss = 0;
            Calibration line =
                calibrate(booster_scores(booster, first_latest), (Calibration){1, 0}, true, &loss);
            if (loss < least * (1 - PROGRESS)) {
                least = loss;
                best = (Tuning){trees, line, false};
            }
            cluster_follow_first(&best, sizeof best);
        }
    }
    best.settled = true;
    cluster_follow_first(&best, sizeof best);
    return best;
}

/* The final trees do not depend on their number. So in a cluster they grow on the second rank, as
 * far as the first rank's tuning has got. */
static Boosted *grow(Booster *booster, const Problem *problem, size_t first_latest, Tuning tuning) {
    Boosted *model = g_new(Boosted, 1);
    *model = (Boosted){.trees.width = 1};
    float start = booster_start(booster, problem->rows.count);
    g_autoptr(Meter) meter = meter_new("Boosting", tuning.trees);
    for (uint32_t tree = 0; tree < tuning.trees || !tuning.settled;) {
        if (tree == tuning.trees) {
            cluster_follow_first(&tuning, sizeof tuning);
            continue;
        }
        booster_step(booster, &model->trees);
        meter_step(meter);
        tree++;
    }
    model->line = tuning.line;
    if (first_latest > 0) {
        /* The first shift counts again the drift that these trees have now learnt, and a second is
         * biased by their having seen the rows. Halfway between is safer than either. */
        Scored latest = booster_scores(booster, first_latest);
        model->line.shift =
            (tuning.line.shift + calibrate(latest, tuning.line, false, NULL).shift) / 2;
    }
    model->line.shift += model->line.slope * start;
    model->sweep = sweep_new(&model->trees);
    return model;
}

static void *fit(const Problem *problem, const Parameters *parameters, Error *error) {
    if (parameters->depth > MAX_DEPTH) {
        error_set(error, ERROR_USAGE, "boosted trees can be at most %d deep", MAX_DEPTH);
        return NULL;
    }
    g_autoptr(Booster) booster = booster_new(problem, settings_for(problem, parameters));
    size_t first_latest = parameters->trees ? 0 : problem_first_latest(problem);
    if (first_latest == 0) {
        Tuning given = {parameters->trees ? parameters->trees : UNTUNED_TREES, {1, 0}, true};
        return grow(booster, problem, 0, given);
    }
    if (!cluster_is_dividing()) {
        return grow(booster, problem, first_latest, tune(booster, first_latest));
    }
    Tuning tuning = {MIN_TREES, {1, 0}, false};
    Boosted *model = NULL;
    if (cluster_rank() == 0) {
        tune(booster, first_latest);
    } else if (cluster_rank() == 1) {
        model = grow(booster, problem, first_latest, tuning);
    }
    while (cluster_rank() > 1 && !tuning.settled) {
        cluster_follow_first(&tuning, sizeof tuning);
    }
    return model_from_holder(&gbt_learner, model, problem->table.columns, error);
}

static void predict(const void *state, Table table, Prediction *predictions) {
    const Boosted *model = state;
    for (size_t first = 0; first < table.rows; first += ROWS_AT_ONCE) {
        Table part = table_part(table, first, ROWS_AT_ONCE);
        float sums[ROWS_AT_ONCE];
        sweep_sum(model->sweep, part, sums);
        for (size_t row = 0; row < part.rows; row++) {
            float odds = (float)(model->line.slope * sums[row] + model->line.shift);
            predictions[first + row] = prediction_of_chance(vector_logistic(odds));
        }
    }
}

static void explain(const void *state, const float *row, float *contributions) {
    const Boosted *model = state;
    trees_explain(&model->trees, row, (float)model->line.slope, contributions);
}

static void save(const void *state, Buffer *out) {
    const Boosted *model = state;
    pack_map(out, NULL, 3);
    trees_save(&model->trees, "trees", out);
    pack_number(out, "slope", model->line.slope);
    pack_number(out, "shift", model->line.shift);
}

static void release(void *state) {
    Boosted *model = state;
    sweep_free(model->sweep);
    trees_free(&model->trees);
    g_free(model);
}

static void *load(Packed saved, size_t columns, Error *error) {
    Boosted *model = g_new(Boosted, 1);
    *model = (Boosted){.trees.width = 1,
                       .line = {packed_number(saved, "slope"), packed_number(saved, "shift")}};
    bool sound = trees_load(&model->trees, packed_member(saved, "trees"), columns) &&
                 isfinite(model->line.slope) && isfinite(model->line.shift);
    model->sweep = sound ? sweep_new(&model->trees) : NULL;
    return keep_if_sound(model, sound, release, error);
}

const Learner gbt_learner = {
    .name = "gbt",
    .question = QUESTION_WHETHER,
    .fit = fit,
    .predict = predict,
    .save = save,
    .load = load,
    .free = release,
    .explain = explain,
};
