/* Monte Carlo runs of a diffusion, on all threads.
 *
 * Run r depends only on the scenario's seed and on r. So any division of the runs, among threads,
 * calls or machines, adds up to the same tally. Making a simulator costs O(nodes + edges); after
 * that a scenario costs what its cascades do. */
#pragma once

#include "sim/diffusion.h"
#include "sim/tally.h"

typedef struct Simulator Simulator;

/* What `diffusion` borrows must outlive the simulator. Use it from one thread at a time. */
Simulator *simulator_new(const Diffusion *diffusion);
void simulator_free(Simulator *simulator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Simulator, simulator_free)

/* One of `count` equal parts of the work that a progress bar stands for. */
typedef struct {
    const char *task;
    size_t index, count;
} TaskPart;

/* From now on, each call below that makes many runs fills this part of the bar. */
void simulator_show_progress(Simulator *simulator, TaskPart part);

/* Adds the runs from `first` up to `end` to `tally`. Unless `sizes` is NULL, run r's size goes to
 * sizes[r]; with extras, each run has a size for each of those instead. */
void simulator_run(Simulator *simulator, const Scenario *scenario, uint64_t first, uint64_t end,
                   Tally *tally, uint32_t *sizes);

/* Adds the next runs until `tally` has `runs`. The ranks of a cluster divide them. `sizes` may be
 * NULL. */
void simulator_run_up_to(Simulator *simulator, const Scenario *scenario, uint64_t runs,
                         Tally *tally, Indices *sizes);

/* How long to go on. */
typedef struct {
    uint32_t runs;    /* with a precision, the most; 0 is then RUN_LIMIT */
    double precision; /* the standard error to get down to, or 0 */
    bool relative;    /* the precision is a fraction of the mean */
} Effort;

enum { RUN_LIMIT = 1000000000 };

/* Fills an empty tally, and `sizes` unless it is NULL. Fails, after few runs, if the precision
 * would take more than RUN_LIMIT. */
bool simulator_estimate(Simulator *simulator, const Scenario *scenario, Effort effort, Tally *tally,
                        Indices *sizes, Error *error);

/* Adds to `trace` who reached whom in one run, in time order. */
void simulator_trace(Simulator *simulator, const Scenario *scenario, uint64_t run, Trace *trace);

/* A round Scenario.step that gives SEIR's curves some dozens of points. */
double simulator_curve_step(Simulator *simulator, const Scenario *scenario);
