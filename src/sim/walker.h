/* Follows live edges from a set of nodes, a step at a time. One walker serves one thread. A run
 * costs what its cascade does, whatever the size of the graph: nothing is cleared between runs. */
#pragma once

#include "sim/coins.h"

typedef struct {
    uint32_t nodes;
    uint16_t *marks; /* a node is taken in this run if its mark is `mark` */
    uint16_t mark;
    Id *reached; /* in the order reached */
    size_t count;
    size_t step_start; /* of the nodes in `reached` that the last step added */
    uint32_t *live;    /* the live edges that the last step followed */
    size_t live_count;
    RunKey key;
} Walker;

Walker walker_new(const Adjacency *adjacency);
void walker_free(Walker *walker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walker, walker_free)

/* For a run that has ended: its size if it had also started at `more`. The run stays as it was. */
size_t walker_size_with(Walker *walker, const Coins *coins, NodeSet more);

/* Marks a node, and adds it to `reached` if it had no mark. It has no branch to mispredict. */
static inline void walker_reach(Walker *walker, Id node) {
    walker->reached[walker->count] = node;
    walker->count += walker->marks[node] != walker->mark;
    walker->marks[node] = walker->mark;
}

/* Begins a run at `starters`, in which the `removed` are never reached. Its key is from `random`.
 */
static inline void walker_start(Walker *walker, Random *random, NodeSet starters, NodeSet removed) {
    if (G_UNLIKELY(++walker->mark == 0)) {
        memset(walker->marks, 0, walker->nodes * sizeof *walker->marks);
        walker->mark = 1;
    }
    walker->key = run_key(random);
    walker->count = walker->step_start = 0;
    for (size_t i = 0; i < removed.count; i++) {
        walker->marks[removed.items[i]] = walker->mark;
    }
    for (size_t i = 0; i < starters.count; i++) {
        walker_reach(walker, starters.items[i]);
    }
}

/* Takes one step, and returns the number of nodes that it added. */
static inline size_t walker_step(Walker *walker, const Coins *coins) {
    enum { LOOK_AHEAD = 24 }; /* edges */
    Walker local = *walker;   /* which no store below can change, so it stays in registers */
    const Id *targets = coins->adjacency->targets;
    size_t before = local.count;
    size_t live_count = coins->flip(coins, local.key, local.reached + local.step_start,
                                    before - local.step_start, local.live);
    for (size_t i = 0; i < live_count; i++) {
        if (i + 2 * LOOK_AHEAD < live_count) {
            __builtin_prefetch(&targets[local.live[i + 2 * LOOK_AHEAD]]);
            __builtin_prefetch(&local.marks[targets[local.live[i + LOOK_AHEAD]]]);
        }
        walker_reach(&local, targets[local.live[i]]);
    }
    walker->step_start = before;
    walker->live_count = live_count;
    walker->count = local.count;
    return local.count - before;
}
