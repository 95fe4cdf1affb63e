#include "learn/bins.h"

#include <float.h>

#include "base/cluster.h"
#include "base/meter.h"
#include "base/order.h"
#include "base/random.h"
#include "base/vector.h"
#include "learn/linear.h"

enum { SAMPLE_PER_CLASS = 8192 };

typedef struct {
    float value;
    uint32_t count;
} Run;

/* Takes as many rows of a rare class as of a common one, so that cuts fall where the events are. */
static Indices sample_rows(const Problem *problem) {
    size_t events = problem_event_count(problem);
    size_t counts[2] = {problem->rows.count - events, events};
    Random random = random_stream(0, 0);
    Indices sample = {0};
    for (size_t i = 0; i < problem->rows.count; i++) {
        uint32_t row = problem->rows.items[i];
        if (random_below(&random, counts[problem->event[row]]) < SAMPLE_PER_CLASS) {
            array_push(&sample, row);
        }
    }
    return sample;
}

/* Fills `runs` with the distinct values in rising order, and returns their number. */
static size_t find_runs(const float *values, size_t count, Run *runs) {
    g_autofree uint32_t *order = sorted_order(values, count);
    size_t distinct = 0;
    for (size_t i = 0; i < count && !isnan(values[order[i]]); i++) {
        float value = CLAMP(values[order[i]], -FLT_MAX, FLT_MAX);
        if (distinct == 0 || value != runs[distinct - 1].value) {
            runs[distinct++] = (Run){value, 0};
        }
        runs[distinct - 1].count++;
    }
    return distinct;
}

/* Lowers the counts of very common values to two bins' worth, so that each gets a bin to itself and
 * uses up no more. Returns the new total. */
static double cap_runs(Run *runs, size_t distinct, uint32_t bins) {
    uint32_t cap = distinct <= bins ? 1 : UINT32_MAX;
    for (;;) {
        uint32_t total = 0;
        for (size_t i = 0; i < distinct; i++) {
            runs[i].count = MIN(runs[i].count, cap);
            total += runs[i].count;
        }
        uint32_t lower = 2 * total / bins + 1;
        if (lower >= cap) {
            return total;
        }
        cap = lower;
    }
}

/* False if the column never varies. */
static bool cut_column(BinnedColumn *column, const float *values, size_t count, uint32_t bins) {
    g_autofree Run *runs = g_new(Run, count);
    size_t distinct = find_runs(values, count, runs);
    if (distinct == 0 || (distinct == 1 && runs[0].count == count)) {
        return false;
    }
    double width = cap_runs(runs, distinct, bins) / bins;
    double middle = runs[0].count / 2.0;
    column->last = 1;
    for (size_t i = 1; i < distinct; i++) {
        double next = middle + (runs[i - 1].count + runs[i].count) / 2.0;
        if ((uint32_t)(next / width) > (uint32_t)(middle / width)) {
            float between = runs[i - 1].value / 2 + runs[i].value / 2;
            column->tops[column->last++] = between < runs[i].value ? between : runs[i - 1].value;
        }
        middle = next;
    }
    column->tops[column->last] = FLT_MAX;
    return true;
}

static void cut_columns(Bins *bins, const Problem *problem, uint32_t limit) {
    Indices sample = sample_rows(problem);
    Span own = cluster_share(0, problem->columns.count);
    size_t count = own.end - own.first;
    ARRAY(BinnedColumn) cut = {g_new0(BinnedColumn, count), 0, count};
#pragma omp parallel for schedule(dynamic, 8)
    for (size_t i = 0; i < count; i++) {
        uint32_t source = problem->columns.items[own.first + i];
        g_autofree float *values = g_new(float, sample.count);
        for (size_t row = 0; row < sample.count; row++) {
            values[row] = table_row(problem->table, sample.items[row])[source];
        }
        if (cut_column(&cut.items[i], values, sample.count, limit - 1)) {
            cut.items[i].source = source;
            cut.items[i].trend = (int8_t)(problem->trend ? problem->trend[source] : 0);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (cut.items[i].last > 0) {
            cut.items[cut.count++] = cut.items[i];
        }
    }
    cluster_join(&cut);
    bins->columns = cut.items;
    bins->column_count = cut.count;
    array_free(&sample);
}

static void send_missing_to_means(Bins *bins, const Problem *problem) {
    g_auto(Linear) scaling = linear_of(problem);
    g_autofree float *means = g_new0(float, problem->table.columns);
    for (size_t i = 0; i < scaling.terms.count; i++) {
        means[scaling.terms.items[i].column] = scaling.terms.items[i].mean;
    }
    for (size_t i = 0; i < bins->column_count; i++) {
        BinnedColumn *column = &bins->columns[i];
        column->missing_bin = 1;
        while (means[column->source] > column->tops[column->missing_bin]) {
            column->missing_bin++;
        }
    }
}

/* Counts the cuts below each value. That is more steps than a binary search, but each step serves a
 * whole vector of rows. */
VECTOR_CLONES static void bin_values(const BinnedColumn *column, const float *values,
                                     uint8_t *out) {
    int32_t found[BIN_BLOCK];
    for (size_t i = 0; i < BIN_BLOCK; i++) {
        found[i] = isnan(values[i]) ? column->missing_bin : 1;
    }
    for (size_t bin = 1; bin < column->last; bin++) {
        for (size_t i = 0; i < BIN_BLOCK; i++) {
            found[i] += values[i] > column->tops[bin];
        }
    }
    for (size_t i = 0; i < BIN_BLOCK; i++) {
        out[i] = (uint8_t)found[i];
    }
}

static void bin_block(const Bins *bins, const Problem *problem, size_t first) {
    const float *rows[BIN_BLOCK];
    for (size_t i = 0; i < BIN_BLOCK; i++) {
        rows[i] = table_row(problem->table, problem->rows.items[MIN(first + i, bins->rows - 1)]);
    }
    size_t stride = bins->column_count;
    for (size_t column = 0; column < stride; column++) {
        float values[BIN_BLOCK];
        for (size_t i = 0; i < BIN_BLOCK; i++) {
            values[i] = rows[i][bins->columns[column].source];
        }
        uint8_t *down = bins->by_column + column * bins->padded_rows + first;
        uint8_t *across = bins->by_row + first * stride + column;
        bin_values(&bins->columns[column], values, down);
        for (size_t i = 0; i < BIN_BLOCK; i++) {
            across[i * stride] = down[i];
        }
    }
}

Bins *bins_new(const Problem *problem, uint32_t limit, bool impute) {
    g_assert(limit > 2 && limit <= BIN_LIMIT);
    Bins *bins = g_new0(Bins, 1);
    bins->rows = problem->rows.count;
    bins->padded_rows = (bins->rows + BIN_BLOCK - 1) / BIN_BLOCK * BIN_BLOCK;
    cut_columns(bins, problem, limit);
    if (impute) {
        send_missing_to_means(bins, problem);
    }
    bins->by_row = g_malloc(bins->padded_rows * bins->column_count + 1);
    bins->by_column = g_malloc(bins->padded_rows * bins->column_count + 1);
    g_autoptr(Meter) meter = meter_new("Binning the rows", bins->padded_rows / BIN_BLOCK);
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t first = 0; first < bins->rows; first += BIN_BLOCK) {
        bin_block(bins, problem, first);
        meter_step(meter);
    }
    return bins;
}

void bins_free(Bins *bins) {
    if (bins) {
        g_free(bins->columns);
        g_free(bins->by_row);
        g_free(bins->by_column);
        g_free(bins);
    }
}
