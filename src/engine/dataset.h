/* DATA made ready to learn from: the settings decided, and every first share at hand, so that a
 * row's outcome is known when the row is made. Nothing here is ever given to a feature. */
#pragma once

#include "features/group.h"

typedef struct {
    double time;
    Id via;
} FirstShare;

/* An exposure whose follower shares the story at some later point. */
typedef struct {
    uint32_t exposure, share; /* the influencer's and the follower's, in Dataset.shares */
    uint32_t history;         /* the stories that the follower had shared */
    float weight;
} Conversion;

/* Set the first three members, zero the rest, and call dataset_prepare(). */
typedef struct {
    Timeline *timeline;
    Settings settings;
    const GroupOptions *options;

    double start, end;         /* the times of the first share and the last */
    unsigned sources, crawled; /* bits of Source: what there is, and what came as snapshots */
    ARRAY(FirstShare) shares;
    ARRAY(Map) sharers;      /* by story: from a user to their place in `shares` */
    ARRAY(bool) ever_shares; /* by user */
    ARRAY(uint8_t) labels;   /* by story */

    /* Filled by dataset_survey(). */
    Indices rows_by_share;
    ARRAY(Conversion) conversions;
    ARRAY(bool) lurker_changes; /* by dataset_is_lurking() event: whether it changed the graph */
    size_t covered;             /* shares that had a row before them */
} Dataset;

/* Takes the events up to the moment `until` for all there is, and decides the ties. */
bool dataset_prepare(Dataset *dataset, double until, Error *error);

void dataset_free(Dataset *dataset);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Dataset, dataset_free)

/* The place in `shares` of the user's share of a story that someone shared, or MAP_ABSENT. */
static inline uint32_t dataset_share_by(const Dataset *dataset, Id story, Id user) {
    return map_get(&dataset->sharers.items[story], user);
}

/* Whether it is a follow or an unfollow by someone who never gets a row, as most in a crawl are.
 * All that features can see of it is the followee's degree. */
static inline bool dataset_is_lurking(const Dataset *dataset, const Event *event) {
    return is_tie(event->type) && dataset->settings.min_history > 0 &&
           !dataset->ever_shares.items[event->user];
}

static inline Label dataset_label(const Dataset *dataset, Id story) {
    return story < dataset->labels.count ? dataset->labels.items[story] : LABEL_NONE;
}

/* The latest time of a row whose whole horizon lies within the data. */
static inline double dataset_last_observed(const Dataset *dataset) {
    return dataset->end - dataset->settings.horizon;
}

/* Adds what the feature groups learn from the events up to `until`, for pipeline_new(). */
bool dataset_fit_groups(const Dataset *dataset, double until, Buffer *learnt, Error *error);
