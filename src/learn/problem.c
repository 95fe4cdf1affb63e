#include "learn/problem.h"

#include "base/cluster.h"
#include "learn/metrics.h"

enum { ENOUGH_OF_CLASS = 20, LEAST_OF_CLASS = 5 };

size_t problem_event_count(const Problem *problem) {
    size_t events = 0;
    for (size_t i = 0; i < problem->rows.count; i++) {
        events += problem->event[problem->rows.items[i]];
    }
    return events;
}

double problem_class_weight(const Problem *problem, bool event) {
    double total = 0;
    for (size_t i = 0; i < problem->rows.count; i++) {
        uint32_t row = problem->rows.items[i];
        total += problem->event[row] == event ? weight_at(problem->weight, row) : 0;
    }
    return total;
}

Indices problem_rows_of_class(const Problem *problem, bool event) {
    Indices rows = {0};
    for (size_t i = 0; i < problem->rows.count; i++) {
        if (problem->event[problem->rows.items[i]] == event) {
            array_push(&rows, problem->rows.items[i]);
        }
    }
    return rows;
}

Indices problem_resample(const Problem *problem, size_t limit, double weights[2]) {
    size_t events = problem_event_count(problem);
    size_t counts[2] = {problem->rows.count - events, events};
    double owed[2];
    for (size_t event = 0; event < 2; event++) {
        weights[event] = problem_class_weight(problem, event) / (double)MIN(counts[event], limit);
        owed[event] = weights[event] / 2;
    }
    Indices rows = {0};
    for (size_t i = 0; i < problem->rows.count; i++) {
        uint32_t row = problem->rows.items[i];
        uint8_t event = problem->event[row];
        owed[event] += weight_at(problem->weight, row);
        while (owed[event] >= weights[event]) {
            array_push(&rows, row);
            owed[event] -= weights[event];
        }
    }
    return rows;
}

size_t problem_first_latest(const Problem *problem) {
    size_t count = problem->rows.count, events = problem_event_count(problem);
    size_t wanted = MIN(ENOUGH_OF_CLASS, MIN(events, count - events) / 4);
    size_t latest[2] = {0};
    size_t first = count;
    while (first > count / 2 && (first > count * 4 / 5 || MIN(latest[0], latest[1]) < wanted)) {
        latest[problem->event[problem->rows.items[--first]]]++;
    }
    size_t fewest_earlier = MIN(count - events - latest[0], events - latest[1]);
    size_t fewest_latest = MIN(latest[0], latest[1]);
    /* Rows sorted by their class leave the earlier part with too small a share of one. */
    bool usable = fewest_latest >= LEAST_OF_CLASS &&
                  fewest_earlier >= MAX(LEAST_OF_CLASS, MIN(events, count - events) / 5);
    return usable ? first : 0;
}

void *model_from_holder(const Learner *learner, void *model, size_t columns, Error *error) {
    if (!cluster_is_dividing()) {
        return model;
    }
    g_auto(Buffer) saved = {0};
    if (model) {
        learner->save(model, &saved);
    }
    cluster_join(&saved);
    g_auto(Unpacker) unpacker = {0};
    Text bytes = buffer_text(&saved);
    Packed value = NULL;
    unpack_next(&unpacker, &bytes, &value);
    return model ? model : learner->load(value, columns, error);
}

bool all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(numbers[i]) != 0;
    }
    return finite;
}

bool load_exactly(Packed saved, const char *key, void *out, size_t size) {
    Text bytes = packed_text(saved, key);
    if (bytes.length != size) {
        return false;
    }
    memcpy(out, bytes.bytes, size);
    return true;
}

void *keep_if_sound(void *model, bool sound, void (*release)(void *), Error *error) {
    if (sound) {
        return model;
    }
    release(model);
    error_set(error, ERROR_DATA, "the saved model is damaged");
    return NULL;
}
