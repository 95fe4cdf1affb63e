/* The problem that a learner gets from a sample of rows. */
#pragma once

#include "engine/sample.h"

#define INSPECT_HINT                                                                               \
    "`reshare inspect` shows what another --horizon, --ties or --min-history would give"

/* A problem with the arrays that it points to. Starts as {0}. */
typedef struct {
    Problem problem;
    size_t reshares;
    uint8_t *event;
    float *duration, *weight;
    int8_t *trend;
} Lesson;

/* What could be learnt from the sample at the time `cut`: "whether" takes those whose horizon has
 * passed by then, and "when" all up to then, censored there. It uses every column that has a value.
 * `left_out` goes by row, and may be NULL. Too few reshares are a failure. */
bool lesson_make(Lesson *lesson, const Sample *sample, Question question, double cut,
                 const bool *left_out, Error *error);

void lesson_free(Lesson *lesson);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lesson, lesson_free)
