/* Small jobs that every learner has, in fitting and in loading. */
#pragma once

#include "learn/learner.h"

/* How rows ended. `weight` may be NULL. */
typedef struct {
    const float *duration;
    const uint8_t *event;
    const float *weight;
    size_t count;
} Outcomes;

size_t problem_event_count(const Problem *problem);

/* The total weight of the rows with the event, or of those without. */
double problem_class_weight(const Problem *problem, bool event);

/* The caller frees the result. */
Indices problem_rows_of_class(const Problem *problem, bool event);

/* Up to `limit` rows of each class, evenly spaced by weight, so that all of a class stand for the
 * same weight, which goes in `weights`. A heavy row may repeat. The caller frees the result. */
Indices problem_resample(const Problem *problem, size_t limit, double weights[2]);

/* Where the rows that serve to tune and calibrate begin: the latest fifth, or up to half if that is
 * what it takes to hold a few of each class. 0 if either part would have too few. */
size_t problem_first_latest(const Problem *problem);

/* Returns the model of the one rank of a cluster that has it. The others give NULL. */
void *model_from_holder(const Learner *learner, void *model, size_t columns, Error *error);

bool all_finite(const float *numbers, size_t count);

/* Copies a member's raw bytes, if there are just `size` of them. */
bool load_exactly(Packed saved, const char *key, void *out, size_t size);

/* Returns a loaded model, or frees it and fails. */
void *keep_if_sound(void *model, bool sound, void (*release)(void *), Error *error);
