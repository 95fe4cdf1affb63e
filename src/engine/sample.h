/* The rows that training holds in memory. */
#pragma once

#include "base/random.h"
#include "engine/row_walk.h"
#include "engine/survey.h"

/* Keeps rows within a budget: first the others are thinned, and the reshares only if they alone
 * would take half of it. Weights undo the thinning. */
typedef struct {
    double chances[2]; /* for the others, and for reshares */
    Random random;
} Thinner;

Thinner thinner_for(RowCount count, size_t budget, uint64_t seed);

/* Says whether the row stays, and if so raises its weight. */
bool thinner_keeps(Thinner *thinner, bool shared, float *weight);

/* A zero takes the default. */
typedef struct {
    uint32_t rows; /* 2 million */
    size_t bytes;  /* of the whole run, 4 GB; the rows take half of what the users leave */
} Budget;

static inline size_t budget_bytes(Budget budget) {
    return budget.bytes ? budget.bytes : (size_t)4 << 30;
}

/* Starts as {0}. */
typedef struct {
    Rows rows;
    Features features;
    Floats filled; /* by column: the share of the rows that have a value */
    double horizon;
} Sample;

/* Takes the walk up to the time `until`. The dataset is surveyed. */
bool sample_gather(Sample *sample, RowWalk *walk, double until, Budget budget, Error *error);

/* The same in steps, for a caller that chooses `count` of the walk's rows itself: start, keep those
 * that the thinner does, and finish. */
Thinner sample_start(Sample *sample, const RowWalk *walk, RowCount count, Budget budget);
void sample_finish(Sample *sample);

void sample_free(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_free)
