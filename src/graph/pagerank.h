/* PageRank on igraph, for the features. graph/flow_rank.h ranks graphs too large for it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PAGERANK_DAMPING 0.85

/* Fills one rank for each node; they sum to 1. `edges` holds `edge_count` follower, followee pairs,
 * and rank flows to the followee. Any thread may call it, and the same input gives the same bits.
 */
void pagerank(size_t nodes, const uint32_t *edges, size_t edge_count, double *ranks);
