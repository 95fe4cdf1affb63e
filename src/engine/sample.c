#include "engine/sample.h"

#include <malloc.h>

#include "base/notice.h"

enum { DEFAULT_ROWS = 2000000 };
enum { BYTES_PER_USER = 40 }; /* for a name and a place in the graph, which even a lurker has */

Thinner thinner_for(RowCount count, size_t budget, uint64_t seed) {
    double others = (double)(count.rows - count.reshares);
    double reshares = MIN((double)count.reshares, MAX((double)budget / 2, (double)budget - others));
    return (Thinner){{((double)budget - reshares) / MAX(others, 1),
                      count.reshares > 0 ? reshares / (double)count.reshares : 1},
                     random_stream(seed, budget)};
}

bool thinner_keeps(Thinner *thinner, bool shared, float *weight) {
    double chance = thinner->chances[shared];
    if (chance >= 1) {
        return true;
    }
    if (random_unit(&thinner->random) >= chance) {
        return false;
    }
    *weight /= (float)chance;
    return true;
}

static size_t rows_within(Budget budget, size_t users, size_t columns) {
    size_t bytes = budget_bytes(budget);
    bytes -= MIN(users * BYTES_PER_USER, bytes / 2);
    size_t bytes_per_row = 2 * sizeof(Row) + columns * (sizeof(float) + 2); /* learners add bins */
    size_t fitting = bytes / 2 / bytes_per_row;
    return MIN(fitting, budget.rows ? budget.rows : DEFAULT_ROWS);
}

void sample_finish(Sample *sample) {
    size_t columns = sample->features.count;
    g_autofree uint32_t *counts = g_new0(uint32_t, columns);
    for (size_t row = 0; row < sample->rows.count; row++) {
        const float *values = table_row(rows_table(&sample->rows), row);
        for (size_t column = 0; column < columns; column++) {
            counts[column] += isnan(values[column]) ? 0 : 1;
        }
    }
    for (size_t column = 0; column < columns; column++) {
        array_push(&sample->filled, (float)counts[column] / (float)MAX(sample->rows.count, 1));
    }
}

Thinner sample_start(Sample *sample, const RowWalk *walk, RowCount count, Budget budget) {
    const Features *features = &walk->pipeline->features;
    for (size_t i = 0; i < features->count; i++) {
        array_push(&sample->features, features->items[i]);
    }
    sample->horizon = walk->dataset->settings.horizon;
    size_t users = names_count(&walk->dataset->timeline->catalog.users);
    size_t limit = rows_within(budget, users, features->count);
    if (count.rows > limit) {
        notice("learning from a weighted sample of about %zu of the %zu rows", limit, count.rows);
    }
    return thinner_for(count, limit, walk->dataset->settings.seed);
}

bool sample_gather(Sample *sample, RowWalk *walk, double until, Budget budget, Error *error) {
    malloc_trim(0); /* what earlier passes freed in small pieces */
    Thinner thinner =
        sample_start(sample, walk, survey_count(walk->dataset, -INFINITY, until), budget);
    while (row_walk_next(walk, until, error)) {
        if (thinner_keeps(&thinner, walk->row.shared, &walk->row.weight)) {
            row_walk_keep(walk, &sample->rows);
        }
    }
    sample_finish(sample);
    return !failed(error);
}

void sample_free(Sample *sample) {
    rows_free(&sample->rows);
    array_free(&sample->features);
    array_free(&sample->filled);
    malloc_trim(0);
}
