/* A model of spread on a graph, and a question to put to it. */
#pragma once

#include "graph/graph.h"

typedef enum { DIFFUSION_IC, DIFFUSION_LT, DIFFUSION_SEIR } DiffusionKind;

/* Borrows its graph and values. */
typedef struct {
    DiffusionKind kind;
    const Adjacency *flow;
    const float *values;    /* for each edge: IC's probability, LT's weight or SEIR's rate */
    double incubation_rate; /* SEIR: exposed to infectious. Infinity gives SIR. */
    double recovery_rate;   /* SEIR: infectious to recovered. With 0 nobody recovers. */
} Diffusion;

typedef struct {
    const Id *items;
    size_t count;
} NodeSet;

#define NODE_SET(array) ((NodeSet){(array).items, (array).count})

typedef struct {
    NodeSet starters;
    NodeSet removed; /* users who are never reached */
    uint64_t seed;
    double until;     /* the last step, or SEIR's last moment; 0 for no limit */
    double step;      /* SEIR: the time between points of the curves; 0 for no curves */
    bool count_reach; /* whether to fill Tally.reach */
    /* IC and LT without `until`: further starters. Each set is tried in turn on top of a run, which
     * costs only the users whom it adds. A tally knows nothing of them. */
    const NodeSet *extras;
    size_t extra_count;
} Scenario;

/* Run r draws from random stream r. Every other use of a seed starts at one of these. */
#define STREAM_OF_STARTERS (1ULL << 56)
#define STREAM_OF_TRIVALENCY (2ULL << 56)
#define STREAM_OF_CHOOSING (3ULL << 56)
#define STREAM_OF_CHECKING (4ULL << 56)
#define STREAM_OF_ROOTS (5ULL << 56)

/* How one user was reached in a run. */
typedef struct {
    Id user;
    Id via;      /* NO_ID for a starter */
    double time; /* the step, or SEIR's moment */
} Arrival;

typedef ARRAY(Arrival) Trace;
