/* Fits learners on each fold of a split, and scores the test rows by them and by the baselines.
 * Call evaluation_start(), then evaluation_run(). engine/evaluate/grades.h judges the scores.
 *
 * Test rows stream past: each leaves its outcome and scores, and only a digest keeps features. */
#pragma once

#include "engine/learners.h"
#include "engine/lesson.h"
#include "engine/splits.h"

typedef enum {
    ROLE_LEARNER,
    ROLE_BASELINE,
    ROLE_WITHOUT_SNAPSHOTS, /* a learner, denied the features that a later crawl supplied */
} Role;

/* One way to score the test rows. */
typedef struct {
    const char *name; /* interned */
    Role role;
    const Learner *learner; /* NULL for a baseline */
    Baseline baseline;
    bool *denied; /* by column; NULL if it may use all */
    Predictor predictors[FOLD_LIMIT];
    Floats risks;             /* by test row */
    ARRAY(Prediction) delays; /* for "when": of the test rows that were reshared, in order */
} Entry;

static inline bool entry_predicts(const Entry *entry, Question question) {
    return entry->learner && entry->learner->question == question;
}

typedef struct {
    SplitKind split;
    Learners learners;
    Parameters parameters;
    Budget budget;
    bool keeps_rows;     /* evaluation_lesson() is wanted after the run */
    Output *predictions; /* gets a CSV row for each test row; may be NULL */
} EvaluationPlan;

typedef struct {
    Indices stories;
    ARRAY(uint8_t) shared;
    Floats durations, weights;
} TestRows;

/* Starts as {0}. */
typedef struct {
    const Dataset *dataset;
    EvaluationPlan plan;
    Folds folds;
    Buffer learnt;
    RowWalk walk;
    Sample sample;
    bool tests_sample; /* the sample is borrowed, and its own rows are the test rows */
    RowCount trained;  /* for "whether", in the last fold */
    ARRAY(Entry) entries;
    TestRows test;
    Rows digest;           /* the test rows, or a weighted sample where they are many */
    Indices digest_places; /* among the test rows */
} Evaluation;

/* Gathers the training rows, and enters the plan's learners and the baselines. The dataset is
 * surveyed, and must outlive the evaluation. */
bool evaluation_start(Evaluation *evaluation, const Dataset *dataset, const EvaluationPlan *plan,
                      Error *error);

/* The same for rows at hand, which the folds both learn from and test. The sample must outlive the
 * evaluation. */
void evaluation_start_on_sample(Evaluation *evaluation, const Sample *sample, const Folds *folds,
                                const EvaluationPlan *plan);

/* What an entry learns from in one fold. */
bool evaluation_lesson(const Evaluation *evaluation, const Entry *entry, size_t fold,
                       Lesson *lesson, Error *error);

bool evaluation_run(Evaluation *evaluation, Error *error);

void evaluation_free(Evaluation *evaluation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluation, evaluation_free)
