#include "sim/walker.h"

/* Only the pages that a cascade touches take memory. */
Walker walker_new(const Adjacency *adjacency) {
    return (Walker){.nodes = adjacency->nodes,
                    .marks = g_new0(uint16_t, adjacency->nodes + 1),
                    .reached = g_new(Id, adjacency->nodes + 1),
                    .live = g_new(uint32_t, (size_t)adjacency->edges + EDGE_PADDING)};
}

size_t walker_size_with(Walker *walker, const Coins *coins, NodeSet more) {
    size_t before = walker->step_start = walker->count;
    for (size_t i = 0; i < more.count; i++) {
        walker_reach(walker, more.items[i]);
    }
    while (walker_step(walker, coins) > 0) {
    }
    size_t size = walker->count;
    while (walker->count > before) {
        walker->marks[walker->reached[--walker->count]] = 0;
    }
    return size;
}

void walker_free(Walker *walker) {
    g_free(walker->marks);
    g_free(walker->reached);
    g_free(walker->live);
    *walker = (Walker){0};
}
