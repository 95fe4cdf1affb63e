#include "sim/seed_choice.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>

#include "base/cluster.h"
#include "base/notice.h"
#include "sim/cover.h"

#define GREEDY_SHARE (1 - 1 / M_E)

enum {
    FIRST_SETS = 64,
    SIZES = 96, /* collections have FIRST_SETS * 2^(i/4) sets, for some i below this */
    CHECKS = 4, /* a choice is checked on an eighth as many fresh sets, then a quarter, and so on */
    LEAST_SLICE = 1 << 14,
    MOST_MEMBERS = 1 << 28,
};

/* The paper's lower bound on the choice's spread over its upper bound on the best. The hits are
 * from `fraction` as many sets as the ceiling. Each bound fails with a chance of at most
 * exp(-doubt). */
static double proven_share(double hits, double fraction, double ceiling, double doubt) {
    double lower = pow(sqrt(hits + 2 * doubt / 9) - sqrt(doubt / 2), 2) - doubt / 18;
    double upper = pow(sqrt(ceiling + doubt / 2) + sqrt(doubt / 2), 2);
    return hits > doubt ? MAX(lower, 0) / fraction / upper : 0;
}

/* So many sets meet the aim without any check. */
static double sufficient_sets(uint32_t nodes, SeedGoal goal) {
    double doubt = log(6 / goal.delta);
    double root =
        GREEDY_SHARE * sqrt(doubt) + sqrt(GREEDY_SHARE * (gsl_sf_lnchoose(nodes, goal.k) + doubt));
    return 2.0 * nodes * root * root / (goal.epsilon * goal.epsilon * goal.k);
}

/* The proof often holds on so few sets that luck decides among close rivals. Drawing at least this
 * many members costs about as much as loading the graph, at an epsilon of 0.01. */
static double least_members(const Adjacency *flow, SeedGoal goal) {
    return MIN(15.0 * flow->nodes + 5.0 * flow->edges, 600000) * 0.01 / goal.epsilon;
}

static uint64_t collection_size(int index) {
    return (uint64_t)(FIRST_SETS * exp2(index / 4.0));
}

typedef struct {
    ReverseSampler *sampler;
    NodeSet choice;
    double aim, doubt;
    SeedProof proof;
} Prover;

/* Draws this rank's share of the sets from `first` up to `end`, in slices for the progress bar.
 * With `sets` it adds them to those; without, it counts the fresh ones that the choice touches. */
static uint64_t draw_sets(const Prover *prover, uint64_t first, uint64_t end, ReverseSets *sets) {
    g_autofree char *task =
        g_strdup_printf("%s %" G_GUINT64_FORMAT " sets", sets ? "Drawing" : "Checking on", end);
    Span own = cluster_share(first, end);
    uint64_t hits = 0, slice = MAX(LEAST_SLICE, (own.end - own.first) / 20);
    for (uint64_t start = own.first; start < own.end; start += slice) {
        uint64_t stop = MIN(start + slice, own.end);
        progress(task, start - own.first, own.end - own.first);
        if (sets) {
            reverse_sets_draw(prover->sampler, start, stop, sets);
        } else {
            hits += reverse_sets_count_hits(prover->sampler, start, stop, prover->choice);
        }
    }
    return hits;
}

/* Proves what it can on fresh sets, and returns the hits to expect among `size` of them. */
static double check_choice(Prover *prover, uint64_t size, double ceiling) {
    uint64_t checked = 0;
    double hits = 0;
    for (int halvings = CHECKS - 1; halvings >= 0 && prover->proof.guarantee < prover->aim;
         halvings--) {
        hits += (double)cluster_sum(draw_sets(prover, checked, size >> halvings, NULL));
        checked = size >> halvings;
        prover->proof.guarantee =
            proven_share(hits, (double)checked / (double)size, ceiling, prover->doubt);
    }
    prover->proof.sets += checked;
    return hits * (double)size / (double)checked;
}

/* How many sizes on to go: to the first at which coverage in these proportions would meet the aim,
 * but at most to four times the size. The bounds hold at all sizes at once, so skipping is safe. */
static int sizes_to_skip(const Prover *prover, double hits, double ceiling) {
    int steps = 1;
    while (steps < 8 && proven_share(hits * exp2(steps / 4.0), 1, ceiling * exp2(steps / 4.0),
                                     prover->doubt) < prover->aim + 0.005) {
        steps++;
    }
    return steps;
}

SeedProof choose_seeds(const Diffusion *diffusion, SeedGoal goal, Indices *users) {
    uint32_t nodes = diffusion->flow->nodes;
    g_autoptr(ReverseSampler) sampler = reverse_sampler_new(diffusion, goal.seed);
    g_auto(ReverseSets) sets = {0};
    array_reserve(users, goal.k);
    users->count = goal.k;
    Prover prover = {.sampler = sampler,
                     .choice = NODE_SET(*users),
                     .aim = GREEDY_SHARE - goal.epsilon,
                     .doubt = log(3 * SIZES * CHECKS / goal.delta)};
    uint64_t size = 0;
    for (int index = 0, room = 1; prover.proof.guarantee < prover.aim && room > 0;) {
        draw_sets(&prover, size, collection_size(index), &sets);
        size = collection_size(index);
        double members = (double)cluster_sum(sets.members.count);
        if (members < least_members(diffusion->flow, goal)) {
            index++;
            continue;
        }
        Coverage coverage = cover_greedily(&sets, nodes, goal.k, users->items);
        room = (int)floor(4 * log2(MOST_MEMBERS / members));
        prover.proof.guarantee = (double)size >= sufficient_sets(nodes, goal) ? prover.aim : 0;
        double hits = coverage.covered;
        /* A choice does worse on fresh sets than on its own, so it must first pass on those. */
        if (prover.proof.guarantee == 0 &&
            (room < 1 || proven_share(hits, 1, coverage.ceiling, prover.doubt) >= prover.aim)) {
            hits = check_choice(&prover, size, coverage.ceiling);
        }
        index += MIN(sizes_to_skip(&prover, hits, coverage.ceiling), room);
    }
    progress_end();
    if (prover.proof.guarantee < prover.aim) {
        notice("stopped at the limit on memory, with a guarantee of %.3f", prover.proof.guarantee);
    }
    prover.proof.sets += size;
    return prover.proof;
}
