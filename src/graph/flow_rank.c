/* Users without followers, nearly all in a crawl, have one rank between them. So their follows are
 * summed once, and the rounds pass over the other users alone, who are here called stars. */

#include "graph/flow_rank.h"

#include <math.h>

#include "base/notice.h"
#include "graph/pagerank.h"

enum { EDGES_FOR_THREADS = 1 << 16 };

typedef struct {
    uint32_t users;    /* stars or not */
    Adjacency ties;    /* from each star to the stars who follow them */
    double *parts;     /* the share of a star's rank that each followee gets */
    double *fan_parts; /* those shares, summed over a star's followers who are no stars */
    double *ranks;
    double least; /* the rank of a user who is no star */
} Stars;

static Stars stars_of(const Adjacency *flow) {
    g_autofree uint32_t *followees = adjacency_in_degrees(flow);
    g_autofree Id *places = g_new(Id, flow->nodes + 1);
    uint32_t count = 0;
    for (Id node = 0; node < flow->nodes; node++) {
        places[node] = adjacency_degree(flow, node) > 0 ? count++ : NO_ID;
    }
    /* Only the pages of the targets that get written take memory. */
    Stars stars = {flow->nodes,
                   {count, 0, g_new0(uint32_t, count + 1), g_new(Id, flow->edges + 1)},
                   g_new0(double, count + 1),
                   g_new0(double, count + 1),
                   g_new(double, count + 1),
                   1.0 / flow->nodes};
    for (Id node = 0; node < flow->nodes; node++) {
        Id star = places[node];
        if (star == NO_ID) {
            continue;
        }
        for (uint32_t edge = flow->starts[node]; edge < flow->starts[node + 1]; edge++) {
            Id follower = flow->targets[edge];
            if (places[follower] == NO_ID) {
                stars.fan_parts[star] += 1.0 / followees[follower];
            } else {
                stars.ties.targets[stars.ties.edges++] = places[follower];
            }
        }
        stars.ties.starts[star + 1] = stars.ties.edges;
        stars.parts[star] = followees[node] > 0 ? 1.0 / followees[node] : 0;
        stars.ranks[star] = stars.least;
    }
    return stars;
}

/* Returns how much rank moved. `given` and `received` are scratch space, for each star. */
static double pass_rank_on(Stars *stars, double *given, double *received) {
    const Adjacency *ties = &stars->ties;
    for (Id star = 0; star < ties->nodes; star++) {
        given[star] = stars->ranks[star] * stars->parts[star];
    }
#pragma omp parallel for schedule(dynamic, 1024) if (ties->edges >= EDGES_FOR_THREADS)
    for (Id star = 0; star < ties->nodes; star++) {
        double sum = stars->least * stars->fan_parts[star];
        for (uint32_t edge = ties->starts[star]; edge < ties->starts[star + 1]; edge++) {
            sum += given[ties->targets[edge]];
        }
        received[star] = PAGERANK_DAMPING * sum;
    }
    double passed = 0;
    for (Id star = 0; star < ties->nodes; star++) {
        passed += received[star];
    }
    double least = (1 - passed) / stars->users;
    double moved = fabs(least - stars->least) * (stars->users - ties->nodes);
    stars->least = least;
    for (Id star = 0; star < ties->nodes; star++) {
        moved += fabs(least + received[star] - stars->ranks[star]);
        stars->ranks[star] = least + received[star];
    }
    return moved;
}

/* The error falls by a steady factor, so its logarithm tells how far the work has got. */
static void settle(Stars *stars, double tolerance) {
    g_autofree double *given = g_new(double, stars->ties.nodes + 1);
    g_autofree double *received = g_new(double, stars->ties.nodes + 1);
    int most_rounds = (int)ceil(log(tolerance / 2) / log(PAGERANK_DAMPING));
    double moved = 1;
    for (int round = 0; round < most_rounds && moved >= tolerance; round++) {
        progress("PageRank", (size_t)(99 * log(MIN(moved, 1)) / log(tolerance)), 100);
        moved = pass_rank_on(stars, given, received);
    }
    progress_end();
}

double *flow_ranks(const Adjacency *flow, double tolerance) {
    Stars stars = stars_of(flow);
    settle(&stars, tolerance);
    adjacency_free(&stars.ties);
    g_free(stars.parts);
    g_free(stars.fan_parts);
    double *ranks = g_new(double, flow->nodes + 1);
    for (Id node = 0, star = 0; node < flow->nodes; node++) {
        ranks[node] = adjacency_degree(flow, node) > 0 ? stars.ranks[star++] : stars.least;
    }
    g_free(stars.ranks);
    return ranks;
}
