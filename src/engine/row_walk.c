#include "engine/row_walk.h"

bool row_walk_start(RowWalk *walk, const Dataset *dataset, Text learnt, Error *error) {
    row_walk_free(walk);
    walk->dataset = dataset;
    walk->pipeline = pipeline_new(&dataset->settings, &dataset->timeline->catalog, learnt,
                                  dataset->options, error);
    if (walk->pipeline) {
        walk->events = timeline_open(dataset->timeline);
        walk->events.task = "Computing features";
    }
    return walk->pipeline != NULL;
}

static void find_outcome(const Dataset *dataset, Row *row) {
    double horizon = dataset->settings.horizon;
    uint32_t later = dataset_share_by(dataset, row->story, row->follower);
    const FirstShare *share = later != MAP_ABSENT ? &dataset->shares.items[later] : NULL;
    row->observed = row->time <= dataset_last_observed(dataset);
    if (share && share->time - row->time <= horizon) {
        row->shared = true;
        row->direct = share->via == row->influencer;
        row->duration = (float)MAX(share->time - row->time, 0);
    } else {
        row->duration = (float)MIN(horizon, dataset->end - row->time);
    }
}

/* After a survey, the graph need not hold lurkers' follows to know their repeats. That leaves its
 * memory to the rows. */
static bool tally_lurker(RowWalk *walk, const Event *event) {
    const Dataset *dataset = walk->dataset;
    if (walk->lurker_events == dataset->lurker_changes.count ||
        !dataset_is_lurking(dataset, event)) {
        return false;
    }
    if (dataset->lurker_changes.items[walk->lurker_events++]) {
        follower_graph_tally(&walk->pipeline->history.graph, event->source,
                             event->type == EVENT_FOLLOW);
    }
    return true;
}

bool row_walk_next(RowWalk *walk, double until, Error *error) {
    Pipeline *pipeline = walk->pipeline;
    const History *history = &pipeline->history;
    size_t total = walk->dataset->shares.count;
    while (walk->taken == history->exposures.count) {
        Event event;
        if (history->shares.count == total || !timeline_next(&walk->events, &event, error)) {
            return false;
        }
        if (tally_lurker(walk, &event)) {
            continue;
        }
        walk->taken = 0;
        pipeline_apply(pipeline, &event);
    }
    if (pipeline->share->time > until) {
        return false;
    }
    walk->row = row_of(pipeline, &history->exposures.items[walk->taken++]);
    walk->row.number = walk->rows++;
    find_outcome(walk->dataset, &walk->row);
    return true;
}

void row_walk_keep(RowWalk *walk, Rows *rows) {
    rows_describe(rows, &walk->row, walk->pipeline,
                  &walk->pipeline->history.exposures.items[walk->taken - 1]);
}

void row_walk_free(RowWalk *walk) {
    if (walk->pipeline) {
        pipeline_free(walk->pipeline);
        timeline_close(&walk->events);
    }
    *walk = (RowWalk){0};
}
