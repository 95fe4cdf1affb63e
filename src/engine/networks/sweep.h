/* Simulates a network for every pairing of edge values and starters, and reports on each. */
#pragma once

#include "engine/networks/edge_rules.h"
#include "sim/report.h"
#include "sim/simulator.h"
#include "sim/starters.h"

typedef enum { SWEEP_TEXT, SWEEP_TABLE, SWEEP_CSV, SWEEP_JSON } SweepFormat;

/* Files to write about a single simulation; each may be NULL. */
typedef struct {
    const char *svg, *reach, *trace;
    uint32_t trace_runs;
} SweepFiles;

typedef struct {
    const Network *network;
    const char *model;   /* its name, for the reports */
    Diffusion diffusion; /* without its graph and values */
    Scenario scenario;   /* without its starters; a `step` of 0 is chosen to suit */
    Effort effort;
    const StarterSets *sets;
    size_t rules;  /* how often sweep_run() will be called */
    size_t actual; /* the size of the real cascade, or 0 */
    bool per_run;
    SweepFormat format;
    SweepFiles files;
    Output *output;
    /* These start as 0. */
    size_t rows;
    Grid table;
} Sweep;

/* Simulates each set of starters with these values. Every row uses the same seed, so a row on its
 * own gives what it gives in a sweep. */
bool sweep_run(Sweep *sweep, const EdgeValues *values, Error *error);

/* Adds what was held back to the output. Call it once, also after a failure. */
void sweep_end(Sweep *sweep);
