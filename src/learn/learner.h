/* What every learner takes and gives. A "whether" learner predicts the chance of an event, and a
 * "when" learner its delay. Fit one with predictor_fit(), then score any table that has the same
 * columns. */
#pragma once

#include <math.h>

#include "base/error.h"
#include "base/pack.h"

/* Borrowed numbers, one row after another. NaN is a missing value. */
typedef struct {
    const float *values;
    size_t rows, columns;
} Table;

static inline const float *table_row(Table table, size_t row) {
    return table.values + row * table.columns;
}

/* At most `limit` rows, from `first` on. */
static inline Table table_part(Table table, size_t first, size_t limit) {
    return (Table){table_row(table, first), MIN(limit, table.rows - first), table.columns};
}

typedef struct {
    Table table;
    Indices rows;    /* those to learn from, oldest first: the latest serve to tune and calibrate */
    Indices columns; /* those that may be used */
    /* These go by the table's rows. */
    const uint8_t *event;  /* 1 if it happened */
    const float *duration; /* until the event or the censoring; only for "when" */
    const float *weight;   /* how many rows each stands for; NULL if 1 */
    double horizon;        /* no duration is longer; only for "when" */
    /* By the table's columns: 1 if the chance can only rise with it, -1 if only fall, else 0. NULL
     * for no such knowledge. Boosted trees obey it. */
    const int8_t *trend;
    /* Where rows come in runs of near copies, a forest's leaves need this many by default. */
    uint32_t least_leaf;
} Problem;

/* How to make the classes weigh the same. Chances are then those of such a population. */
typedef enum { BALANCE_NONE, BALANCE_WEIGHTS, BALANCE_SMOTE } Balance;

/* A zero takes the learner's default. */
typedef struct {
    uint64_t seed;
    uint32_t trees, depth, min_leaf;
    Balance balance;
    bool impute; /* trees take a missing value for its column's mean, as linear models always do */
    /* For data with no real horizon, where nearly all have the event in the end: the survival
     * forest's risk is then the mean of 1 - S(t) over its time grid, not 1 - S(horizon). */
    bool mean_risk;
} Parameters;

/* What a learner does not predict is NaN. */
typedef struct {
    float p;                      /* the chance of the event; for "when", its risk */
    float mean, median, q10, q90; /* of the delay, given that the event happens */
} Prediction;

static inline Prediction prediction_of_chance(float p) {
    return (Prediction){.p = p, .mean = NAN, .median = NAN, .q10 = NAN, .q90 = NAN};
}

typedef enum { QUESTION_WHETHER, QUESTION_WHEN } Question;

typedef struct Trees Trees;

typedef struct {
    const char *name;
    Question question;
    void *(*fit)(const Problem *problem, const Parameters *parameters, Error *error);
    /* Safe to call from several threads. A row's result does not depend on the rows around it. */
    void (*predict)(const void *model, Table table, Prediction *predictions);
    /* Adds one msgpack value. */
    void (*save)(const void *model, Buffer *out);
    /* Trusts nothing in `saved`. Tables will have `columns` columns. */
    void *(*load)(Packed saved, size_t columns, Error *error);
    void (*free)(void *model);
    /* For each row, the chance of no event by each of `times`. NULL if the learner has no curves.
     */
    void (*survive)(const void *model, Table table, const float *times, size_t count,
                    float *survival);
    /* Adds to each column's contribution. NULL if the learner reads no column. */
    void (*explain)(const void *model, const float *row, float *contributions);
    /* The trees, if they came from forest_grow(). NULL for other learners. */
    const Trees *(*bagged)(const void *model);
} Learner;

/* A learner with what it learnt. Starts as {0}. */
typedef struct {
    const Learner *learner;
    void *model;
} Predictor;

/* Checks the problem, then fits. */
bool predictor_fit(Predictor *predictor, const Learner *learner, const Problem *problem,
                   const Parameters *parameters, Error *error);

/* Fills a prediction for each row, on several threads if the table is large. */
void predictor_predict(const Predictor *predictor, Table table, Prediction *predictions);

/* Fills, for each of a row's `columns`, how far it moved `p` up or down from the average row's: in
 * log odds for gbt, logistic and svm, and in the uncalibrated `p` for the forests. */
void predictor_explain(const Predictor *predictor, const float *row, size_t columns,
                       float *contributions);

void predictor_free(Predictor *predictor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Predictor, predictor_free)
