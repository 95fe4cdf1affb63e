/* Chooses users greedily, so that they touch the most reverse-reachable sets. In a cluster each
 * rank holds only its own sets, and all make the same choice for the sets of all. */
#pragma once

#include "sim/reverse_sets.h"

typedef struct {
    double covered; /* sets, by the greedy choice */
    double ceiling; /* no k users cover more */
} Coverage;

/* Fills `users` with k of the `nodes` users, in the order chosen. O(nodes + members). */
Coverage cover_greedily(const ReverseSets *sets, uint32_t nodes, uint32_t k, Id *users);
