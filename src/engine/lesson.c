#include "engine/lesson.h"

#include "base/times.h"

enum { LEAST_RESHARES = 20 };

static void choose_columns(Lesson *lesson, const Sample *sample) {
    lesson->problem.trend = lesson->trend = g_new(int8_t, sample->features.count);
    for (uint32_t column = 0; column < sample->features.count; column++) {
        lesson->trend[column] = sample->features.items[column].trend;
        if (sample->filled.items[column] > 0) {
            array_push(&lesson->problem.columns, column);
        }
    }
}

bool lesson_make(Lesson *lesson, const Sample *sample, Question question, double cut,
                 const bool *left_out, Error *error) {
    size_t count = sample->rows.count;
    Problem *problem = &lesson->problem;
    *problem = (Problem){.table = rows_table(&sample->rows), .horizon = sample->horizon};
    problem->event = lesson->event = g_new(uint8_t, count);
    problem->duration = lesson->duration = g_new(float, count);
    problem->weight = lesson->weight = g_new(float, count);
    double latest = question == QUESTION_WHETHER ? cut - sample->horizon : cut;
    for (uint32_t i = 0; i < count; i++) {
        const Row *row = &sample->rows.items[i];
        float known_for = (float)(cut - row->time);
        lesson->event[i] = row->shared && row->duration <= known_for;
        lesson->duration[i] = MIN(row->duration, known_for);
        lesson->weight[i] = row->weight;
        if (row->time <= latest && !(left_out && left_out[i])) {
            array_push(&problem->rows, i);
            lesson->reshares += lesson->event[i];
        }
    }
    choose_columns(lesson, sample);
    double rows = (double)problem->rows.count; /* a leaf should expect two reshares, if it can */
    problem->least_leaf =
        (uint32_t)MIN(2 * rows / (double)MAX(lesson->reshares, 1), sqrt(rows) / 10);
    if (lesson->reshares < LEAST_RESHARES) {
        return fail(error,
                    "too few reshares to learn from: %zu among %zu rows whose horizon of %s ends "
                    "in time, and it takes %d. " INSPECT_HINT,
                    lesson->reshares, problem->rows.count, duration_phrase(sample->horizon).text,
                    LEAST_RESHARES);
    }
    return true;
}

void lesson_free(Lesson *lesson) {
    array_free(&lesson->problem.rows);
    array_free(&lesson->problem.columns);
    g_free(lesson->event);
    g_free(lesson->duration);
    g_free(lesson->weight);
    g_free(lesson->trend);
}
