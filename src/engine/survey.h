/* A quick pass over a dataset that makes its rows without their features. It tells how many there
 * are and when, which decides the default horizon, the cuts in time and the sampling. */
#pragma once

#include "engine/dataset.h"

/* Shown each first share, with its rows in history->exposures. */
typedef struct {
    void (*see)(void *context, const History *history, const Share *share);
    void *context;
} Surveyor;

/* Also decides the horizon. `surveyor` may be NULL. */
bool dataset_survey(Dataset *dataset, const Surveyor *surveyor, Error *error);

static inline bool dataset_is_surveyed(const Dataset *dataset) {
    return dataset->rows_by_share.count == dataset->shares.count;
}

/* The rest needs a surveyed dataset. */

typedef struct {
    size_t rows, reshares;
} RowCount;

/* Of the rows with after < time <= until. */
RowCount survey_count(const Dataset *dataset, double after, double until);

/* The earliest time by which `fraction` of the rows up to `until` have come. */
double survey_quantile(const Dataset *dataset, double fraction, double until);

static inline double survey_coverage(const Dataset *dataset) {
    return dataset->shares.count > 0 ? (double)dataset->covered / (double)dataset->shares.count
                                     : NAN;
}

static inline double conversion_delay(const Dataset *dataset, const Conversion *conversion) {
    return dataset->shares.items[conversion->share].time -
           dataset->shares.items[conversion->exposure].time;
}
