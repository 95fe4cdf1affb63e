#include "sim/simulator.h"

#include <omp.h>
#include <stdatomic.h>

#include "base/cluster.h"
#include "base/notice.h"
#include "base/plot.h"
#include "sim/epidemic.h"
#include "sim/walker.h"

enum {
    PILOT_RUNS = 1000,        /* before a standard error is trusted */
    PROGRESS_USERS = 1 << 16, /* reached on one thread between its reports of progress */
    CACHE_LINE_PAIR = 128,
};

typedef struct {
    Walker walker;
    Epidemic epidemic;
    char apart[CACHE_LINE_PAIR]; /* from the next thread's */
} Worker;

struct Simulator {
    Diffusion diffusion;
    Coins coins;
    Worker *workers;
    int threads;
    TaskPart part;
};

Simulator *simulator_new(const Diffusion *diffusion) {
    Simulator *simulator = g_new0(Simulator, 1);
    simulator->diffusion = *diffusion;
    simulator->threads = omp_get_max_threads();
    simulator->workers = g_new0(Worker, (size_t)simulator->threads);
    if (diffusion->kind != DIFFUSION_SEIR) {
        simulator->coins = coins_new(diffusion);
        for (int thread = 0; thread < simulator->threads; thread++) {
            simulator->workers[thread].walker = walker_new(diffusion->flow);
        }
    }
    return simulator;
}

void simulator_free(Simulator *simulator) {
    for (int thread = 0; thread < simulator->threads; thread++) {
        walker_free(&simulator->workers[thread].walker);
        epidemic_free(&simulator->workers[thread].epidemic);
    }
    coins_free(&simulator->coins);
    g_free(simulator->workers);
    g_free(simulator);
}

void simulator_show_progress(Simulator *simulator, TaskPart part) {
    simulator->part = part;
}

/* Any thread may add to `done`, and the first draws the bar. */
static void report_runs(TaskPart part, uint64_t added, _Atomic uint64_t *done, uint64_t total) {
    uint64_t so_far = atomic_fetch_add(done, added) + added;
    if (omp_get_thread_num() == 0) {
        progress(part.task, part.index * total + so_far, part.count * total);
    }
}

static size_t last_step(const Scenario *scenario) {
    return scenario->until > 0 ? (size_t)MIN(scenario->until, UINT32_MAX) : SIZE_MAX;
}

static size_t run_cascade(Walker *walker, const Coins *coins, const Scenario *scenario,
                          Random *random, Tally *tally) {
    walker_start(walker, random, scenario->starters, scenario->removed);
    size_t last = last_step(scenario);
    size_t added = walker->count;
    for (size_t step = 0; added > 0; step++) {
        counts_add(&tally->curves[STAGE_REACHED], step, added);
        added = step < last ? walker_step(walker, coins) : 0;
    }
    for (size_t i = 0; scenario->count_reach && i < walker->count; i++) {
        counts_add(&tally->reach, walker->reached[i], 1);
    }
    return walker->count;
}

static size_t run_epidemic(Epidemic *epidemic, const Diffusion *diffusion, const Scenario *scenario,
                           Random *random, Tally *tally) {
    epidemic_run(epidemic, diffusion, scenario, random, tally);
    for (size_t i = 0; scenario->count_reach && i < epidemic->trace.count; i++) {
        counts_add(&tally->reach, epidemic->trace.items[i].user, 1);
    }
    return epidemic->trace.count;
}

static size_t sizes_per_run(const Scenario *scenario) {
    return MAX(scenario->extra_count, 1);
}

/* Returns the greatest. */
static size_t write_sizes(Walker *walker, const Coins *coins, const Scenario *scenario, size_t size,
                          uint32_t *sizes) {
    sizes[0] = (uint32_t)size;
    for (size_t i = 0; i < scenario->extra_count; i++) {
        sizes[i] = (uint32_t)walker_size_with(walker, coins, scenario->extras[i]);
        size = MAX(size, sizes[i]);
    }
    return size;
}

void simulator_run(Simulator *simulator, const Scenario *scenario, uint64_t first, uint64_t end,
                   Tally *tally, uint32_t *sizes) {
    const Diffusion *diffusion = &simulator->diffusion;
    _Atomic uint64_t done = 0;
#pragma omp parallel num_threads(simulator->threads)
    {
        Worker *worker = &simulator->workers[omp_get_thread_num()];
        g_auto(Tally) own = {0};
        uint64_t reached = 0, reported = 0;
#pragma omp for schedule(guided) nowait
        for (uint64_t run = first; run < end; run++) {
            Random random = random_stream(scenario->seed, run);
            size_t size =
                diffusion->kind == DIFFUSION_SEIR
                    ? run_epidemic(&worker->epidemic, diffusion, scenario, &random, &own)
                    : run_cascade(&worker->walker, &simulator->coins, scenario, &random, &own);
            own.runs++;
            counts_add(&own.sizes, size, 1);
            if (sizes) {
                size = write_sizes(&worker->walker, &simulator->coins, scenario, size,
                                   sizes + run * sizes_per_run(scenario));
            }
            reached += size + 1;
            if (G_UNLIKELY(reached >= PROGRESS_USERS)) {
                report_runs(simulator->part, own.runs - reported, &done, end - first);
                reported = own.runs;
                reached = 0;
            }
        }
#pragma omp critical(merge_tally)
        tally_merge(tally, &own);
    }
}

void simulator_run_up_to(Simulator *simulator, const Scenario *scenario, uint64_t runs,
                         Tally *tally, Indices *sizes) {
    size_t width = sizes_per_run(scenario);
    uint32_t *all_sizes = sizes ? array_reserve(sizes, runs * width) : NULL;
    uint64_t before = MIN(tally->runs, runs);
    Span own = cluster_share(before, runs);
    g_auto(Tally) added = {0};
    simulator_run(simulator, scenario, own.first, own.end, &added, all_sizes);
    progress(simulator->part.task, simulator->part.index + 1, simulator->part.count);
    tally_add_up_ranks(&added);
    tally_merge(tally, &added);
    if (sizes) {
        /* Rank 0 keeps the earlier runs' sizes in front of its own. */
        uint64_t start = cluster_is_dividing() && cluster_rank() > 0 ? own.first : 0;
        sizes->count = (own.end - start) * width;
        memmove(all_sizes, all_sizes + start * width, sizes->count * sizeof *all_sizes);
        cluster_join(sizes);
    }
}

/* The runs that the precision takes, going by those so far. */
static double runs_needed(const Tally *tally, Effort effort) {
    Spread spread = tally_spread(tally);
    double excess =
        spread.standard_error / (effort.precision * (effort.relative ? spread.mean : 1));
    return (double)tally->runs * excess * excess;
}

bool simulator_estimate(Simulator *simulator, const Scenario *scenario, Effort effort, Tally *tally,
                        Indices *sizes, Error *error) {
    uint64_t most = effort.runs ? effort.runs : RUN_LIMIT;
    simulator_run_up_to(simulator, scenario, effort.precision > 0 ? MIN(PILOT_RUNS, most) : most,
                        tally, sizes);
    while (effort.precision > 0) {
        double needed = runs_needed(tally, effort);
        if (!(needed > (double)tally->runs)) {
            break;
        }
        if (needed > RUN_LIMIT && !effort.runs) {
            return fail(error,
                        "that precision would take about %.2g runs, past the limit of a billion; "
                        "loosen it, or give it as a share of the mean, such as 1%%",
                        needed);
        }
        if (tally->runs == most) {
            notice("stopped at %u runs; that precision would take about %.0f", effort.runs, needed);
            break;
        }
        simulator_run_up_to(simulator, scenario, (uint64_t)MIN(ceil(needed * 1.05), (double)most),
                            tally, sizes);
    }
    return true;
}

/* A step reaches its nodes in the order of their first live edges. */
static void trace_step(const Walker *walker, const Adjacency *flow, size_t step, Trace *trace) {
    size_t next = walker->step_start;
    for (size_t i = 0; i < walker->live_count && next < walker->count; i++) {
        if (flow->targets[walker->live[i]] == walker->reached[next]) {
            Id via = adjacency_source(flow, walker->live[i]);
            array_push(trace, (Arrival){walker->reached[next++], via, (double)step});
        }
    }
}

void simulator_trace(Simulator *simulator, const Scenario *scenario, uint64_t run, Trace *trace) {
    Worker *worker = simulator->workers;
    Random random = random_stream(scenario->seed, run);
    if (simulator->diffusion.kind == DIFFUSION_SEIR) {
        g_auto(Tally) unused = {0};
        epidemic_run(&worker->epidemic, &simulator->diffusion, scenario, &random, &unused);
        for (size_t i = 0; i < worker->epidemic.trace.count; i++) {
            array_push(trace, worker->epidemic.trace.items[i]);
        }
        return;
    }
    Walker *walker = &worker->walker;
    walker_start(walker, &random, scenario->starters, scenario->removed);
    for (size_t i = 0; i < walker->count; i++) {
        array_push(trace, (Arrival){walker->reached[i], NO_ID, 0});
    }
    for (size_t step = 1; step <= last_step(scenario) && walker_step(walker, &simulator->coins) > 0;
         step++) {
        trace_step(walker, simulator->diffusion.flow, step, trace);
    }
}

double simulator_curve_step(Simulator *simulator, const Scenario *scenario) {
    enum { TRIALS = 8, POINTS = 25 };
    double span = scenario->until;
    for (uint64_t run = 0; scenario->until == 0 && run < TRIALS; run++) {
        Trace unused = {0};
        simulator_trace(simulator, scenario, run, &unused);
        array_free(&unused);
        span = MAX(span, simulator->workers[0].epidemic.end);
    }
    return span > 0 ? round_interval(span / POINTS) : 1;
}
