/* Divides work among the ranks of an Open MPI job. Every rank runs the same command on the same
 * files, does its share of each large loop, and gets the others' results, so all ranks make these
 * calls in the same order. Only rank 0's output is kept.
 *
 * Without mpirun, in a build without MPI, and inside a parallel region or a job of cluster_each(),
 * this process's share is everything and the exchanges do nothing. */
#pragma once

#include <stdbool.h>

#include "base/array.h"

/* Joins the other ranks if mpirun started several. `give_up` must not return: it is called if
 * another rank ends while this one still needs it. False if there are other ranks, and this
 * build cannot join them. */
bool cluster_start(void (*give_up)(void));

/* For `give_up`, just before it exits. No rank gets past this alone, and mpirun kills all once one
 * has failed, so whatever must be said or removed comes first. */
void cluster_leave(void);

/* Waits for all ranks to end, and leaves this process on its own. Returns the lowest rank that
 * failed, or -1. */
int cluster_end(bool has_failed);

/* As mpirun numbered this process, even after cluster_end(); 0 without it. */
int cluster_rank(void);

bool cluster_is_dividing(void);

typedef struct {
    uint64_t first, end;
} Span;

/* This rank's part of the numbers from `first` up to `end`. The parts go in the ranks' order. */
Span cluster_share(uint64_t first, uint64_t end);

G_GNUC_WARN_UNUSED_RESULT void *cluster_join_items(void *items, size_t *count, size_t *capacity,
                                                   size_t item_size);

/* Makes an ARRAY hold every rank's items, in the ranks' order. */
#define cluster_join(array)                                                                        \
    ((array)->items = cluster_join_items((array)->items, &(array)->count, &(array)->capacity,      \
                                         sizeof *(array)->items))

/* Gives every rank the bytes of rank 0. */
void cluster_follow_first(void *bytes, size_t length);

uint64_t cluster_sum(uint64_t number);

typedef ARRAY(uint64_t) Counts;

/* Adds up the ranks' counts place by place. The result is as long as the longest. */
void cluster_add_up(Counts *counts);

typedef struct {
    const char *task; /* for the progress bar; NULL leaves that to the jobs */
    size_t count;
    void (*run)(const void *context, size_t index, void *result);
    const void *context;
    bool side_by_side; /* give each thread whole jobs, which suits many small ones */
} Jobs;

/* Runs each job on one rank, and gives every rank all the `results`, which are `size` bytes each
 * and hold no pointers. A single job runs on every rank, and may divide its own work. */
void cluster_each(const Jobs *jobs, void *results, size_t size);
