/* PageRank of a whole graph, by power iteration on its adjacency. igraph would need a copy at 70
 * bytes an edge; this needs at most 4, and nothing for an edge whose follower has no followers. */
#pragma once

#include "graph/graph.h"

/* A rank for each node, flowing to the followee, as pagerank() gives it. It stops once a round
 * moves less than `tolerance` of all rank, which takes at most log(tolerance) / log(0.85) rounds.
 * The bits are the same at any thread count. The caller frees the result. */
double *flow_ranks(const Adjacency *flow, double tolerance);
