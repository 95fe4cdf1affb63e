#include "learn/bagging.h"

#include "base/cluster.h"
#include "base/meter.h"
#include "base/random.h"
#include "learn/metrics.h"

enum {
    DEFAULT_TREES = 100,
    MAX_DEPTH = 64,
    FOREST_BINS = 64,
    MAX_EVENTS = 1 << 15, /* in a sample */
    MIN_OTHERS = 1 << 13, /* rows without the event that are never thinned out */
    OTHERS_PER_EVENT = 4,
};

/* The share of distinct rows in a bootstrap sample. */
static const double SAMPLE_SHARE = 0.632;

Bag bag_of(const Problem *problem, uint64_t seed) {
    double events = (double)problem_event_count(problem);
    double counts[2] = {(double)problem->rows.count - events, events};
    double others = CLAMP(events * SAMPLE_SHARE * OTHERS_PER_EVENT, MIN_OTHERS, 2 * MAX_EVENTS);
    return (Bag){problem,
                 seed,
                 {fmin(SAMPLE_SHARE, others / counts[0]), fmin(SAMPLE_SHARE, MAX_EVENTS / events)}};
}

static inline double ticket_of(const Bag *bag, size_t tree, uint32_t row) {
    Random random = {random_stream(bag->seed, 2 * tree).state + row};
    return random_unit(&random);
}

bool bag_leaves_out(const Bag *bag, size_t tree, uint32_t row) {
    return ticket_of(bag, tree, row) >= SAMPLE_SHARE;
}

bool out_of_bag_mean(const Trees *trees, const Bag *bag, uint32_t row, float *mean) {
    memset(mean, 0, trees->width * sizeof *mean);
    float voters = 0;
    for (size_t tree = 0; tree < trees->roots.count; tree++) {
        if (bag_leaves_out(bag, tree, row)) {
            uint32_t at = trees->roots.items[tree];
            while (!node_is_leaf(trees, at)) {
                at = node_next(&trees->nodes.items[at], table_row(bag->problem->table, row));
            }
            const float *leaf = trees->values.items + trees->nodes.items[at].leaf * trees->width;
            for (size_t i = 0; i < trees->width; i++) {
                mean[i] += leaf[i];
            }
            voters++;
        }
    }
    for (size_t i = 0; i < trees->width; i++) {
        mean[i] /= voters;
    }
    return voters > 0;
}

typedef ARRAY(Member) Members;

static Members draw_members(const Bag *bag, size_t tree, const uint32_t *tags, float *unit) {
    const Problem *problem = bag->problem;
    Members members = {0};
    Doubles weights = {0};
    double total = 0;
    for (uint32_t place = 0; place < problem->rows.count; place++) {
        uint32_t row = problem->rows.items[place];
        double chance = bag->chances[problem->event[row]];
        if (ticket_of(bag, tree, row) < chance) {
            array_push(&members, (Member){place, tags ? tags[place] : 0, problem->event[row]});
            array_push(&weights, weight_at(problem->weight, row) * SAMPLE_SHARE / chance);
            total += weights.items[weights.count - 1];
        }
    }
    /* Half the limit leaves room for gradients that are residuals. */
    double scale = SUMS_LIMIT / 2 / total;
    for (size_t i = 0; i < members.count; i++) {
        int32_t weight = (int32_t)fmax(1, rint(weights.items[i] * scale));
        members.items[i].sums = sums_of(members.items[i].sums ? weight : 0, weight);
    }
    *unit = (float)(1 / scale);
    array_free(&weights);
    return members;
}

void forest_grow(Trees *trees, const Problem *problem, const Parameters *parameters,
                 const ForestKind *kind) {
    Problem free_of_trends = *problem;
    free_of_trends.trend = NULL;
    g_autoptr(Bins) bins = bins_new(&free_of_trends, FOREST_BINS, parameters->impute);
    g_autofree uint32_t *columns = g_new(uint32_t, bins->column_count);
    for (uint32_t column = 0; column < bins->column_count; column++) {
        columns[column] = column;
    }
    Growth shared = kind->growth;
    shared.bins = bins;
    shared.columns = columns;
    shared.column_count = bins->column_count;
    shared.tries = (size_t)ceil(sqrt((double)bins->column_count));
    shared.depth = parameters->depth ? MIN(parameters->depth, MAX_DEPTH) : MAX_DEPTH;
    shared.min_leaf =
        parameters->min_leaf ? parameters->min_leaf : MAX(shared.min_leaf, problem->least_leaf);
    shared.max_value = 1;

    Bag bag = bag_of(problem, parameters->seed);
    size_t count = parameters->trees ? parameters->trees : DEFAULT_TREES;
    g_autofree Trees *grown = g_new0(Trees, count);
    Span own = cluster_share(0, count);
    g_autoptr(Meter) meter = meter_new("Growing a forest", own.end - own.first);
#pragma omp parallel for schedule(dynamic)
    for (size_t tree = own.first; tree < own.end; tree++) {
        Growth growth = shared;
        growth.seed = random_stream(parameters->seed, 2 * tree + 1).state;
        Members members = draw_members(&bag, tree, kind->tags, &growth.hessian_unit);
        growth.gradient_unit = growth.hessian_unit;
        g_autoptr(Branch) root = tree_grow(&growth, members.items, members.count);
        grown[tree].width = trees->width;
        trees_add(&grown[tree], &growth, root, kind->write_leaf, 1);
        array_free(&members);
        meter_step(meter);
    }
    for (size_t tree = own.first; tree < own.end; tree++) {
        trees_append(trees, &grown[tree]);
        trees_free(&grown[tree]);
    }
    trees_join_ranks(trees);
}
