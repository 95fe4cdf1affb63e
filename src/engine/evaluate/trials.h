/* A cheap stand-in for an evaluation, on which a study can fit one learner dozens of times: as many
 * of its folds as a budget of training rows allows, each thinned to the size of the thesis's data,
 * and tested on the evaluation's digest. */
#pragma once

#include "engine/evaluate/bootstrap.h"
#include "learn/importance.h"

typedef struct {
    size_t fold;
    Lesson lesson;
    Rows test;
    Indices places; /* of the test rows, in Trials.digest */
} Trial;

/* Starts as {0}. */
typedef struct {
    const Evaluation *evaluation;
    const Entry *entry;
    Parameters parameters; /* with few trees */
    Judge judge;           /* AUROC, or Harrell's C */
    Digest digest;         /* the test rows of all the trials */
    Trial items[FOLD_LIMIT];
    size_t count;
} Trials;

/* Tests on the stories with `label`. There is no trial if none of those has a reshare. */
bool trials_prepare(Trials *trials, const Evaluation *evaluation, const Entry *entry, Label label,
                    Error *error);

/* The columns that a fit may use, by column, for each trial. */
typedef struct {
    const bool *allowed[FOLD_LIMIT];
} ColumnChoice;

/* Fits each trial, and fills a risk for each row of the digest. The first is NaN if there was
 * nothing to learn from. Several threads may call it. */
void trials_risks(const Trials *trials, const ColumnChoice *choice, float *risks);

void trials_free(Trials *trials);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trials, trials_free)
