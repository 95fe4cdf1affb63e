#include "engine/eviction.h"

#include <malloc.h>

#include "base/notice.h"
#include "base/order.h"
#include "base/times.h"
#include "features/upkeep.h"

enum { NAME_WEIGHT = 32, ROW_GROWTH = 96, TIE_GROWTH = 200, EVENT_GROWTH = 160 };

size_t eviction_budget(size_t memory) {
    return memory / 5 * 2;
}

static size_t story_weight(const Tracker *tracker, Id story) {
    return pipeline_story_weight(tracker->scorer->pipeline, story) + sizeof(StoryNote) +
           NAME_WEIGHT + names_text(&tracker->catalog.stories, story).length;
}

static size_t user_weight(const Tracker *tracker, Id user) {
    return pipeline_user_weight(tracker->scorer->pipeline, user) + NAME_WEIGHT +
           names_text(&tracker->catalog.users, user).length;
}

int64_t eviction_growth(const Tracker *tracker, const Event *event, size_t ties_before) {
    const History *history = tracker_history(tracker);
    const Pipeline *pipeline = tracker->scorer->pipeline;
    size_t growth = EVENT_GROWTH + history->exposures.count * ROW_GROWTH +
                    (MAX(history->tie_of.count, ties_before) - ties_before) * TIE_GROWTH;
    if (!is_tie(event->type)) {
        growth += pipeline_newcomer_weight(pipeline) + sizeof(StoryNote);
    }
    return (int64_t)growth;
}

static size_t weigh(const Tracker *tracker) {
    size_t weight = history_dead_weight(tracker_history(tracker));
    for (Id story = 0; story < tracker->stories.count; story++) {
        weight += story_weight(tracker, story);
    }
    for (Id user = 0; user < tracker->users.count; user++) {
        weight += user_weight(tracker, user);
    }
    return weight;
}

/* Stories and users in one numbering, stories first. */
typedef struct {
    const Tracker *tracker;
    Floats ages; /* negated, so that the oldest sort first; NaN once dropped */
    size_t excess;
} Candidates;

static void drop_oldest(Candidates *candidates, size_t count, float newest) {
    const Tracker *tracker = candidates->tracker;
    float *ages = candidates->ages.items;
    g_autofree uint32_t *order = sorted_order(ages, count);
    for (size_t i = 0; i < count && candidates->excess > 0 && ages[order[i]] <= newest; i++) {
        Id stories = (Id)tracker->stories.count;
        size_t weight = order[i] < stories ? story_weight(tracker, order[i])
                                           : user_weight(tracker, order[i] - stories);
        candidates->excess -= MIN(candidates->excess, weight);
        ages[order[i]] = NAN;
    }
}

static void add_candidate(Candidates *candidates, double touched) {
    double now = candidates->tracker->clock.settled;
    array_push(&candidates->ages, isfinite(now) ? (float)(touched - now) : 0);
}

/* A sharer is as recent as the stories that they shared, so they never go before those. */
static void add_users(Candidates *candidates) {
    const Tracker *tracker = candidates->tracker;
    const History *history = tracker_history(tracker);
    for (Id user = 0; user < tracker->users.count; user++) {
        add_candidate(candidates, tracker->users.items[user]);
    }
    float *ages = array_reserve(&candidates->ages, 0);
    for (size_t i = 0; i < history->shares.count; i++) {
        const Share *share = &history->shares.items[i];
        float *age = &ages[tracker->stories.count + history->people.items[share->person].user];
        *age = fmaxf(*age, ages[share->story]);
    }
}

static void choose(const Tracker *tracker, size_t excess, Forgetting *forgetting) {
    Candidates candidates = {.tracker = tracker, .excess = excess};
    size_t stories = tracker->stories.count;
    for (Id story = 0; story < stories; story++) {
        add_candidate(&candidates, tracker->stories.items[story].touched);
    }
    drop_oldest(&candidates, stories, (float)-tracker->scorer->model->settings.horizon);
    add_users(&candidates);
    if (candidates.excess > 0) {
        drop_oldest(&candidates, candidates.ages.count, INFINITY);
    }
    for (size_t i = 0; i < candidates.ages.count; i++) {
        renumbering_add(i < stories ? &forgetting->stories : &forgetting->users,
                        !isnan(candidates.ages.items[i]));
    }
    array_free(&candidates.ages);
}

static void evict(Tracker *tracker, size_t excess) {
    tracker_flush(tracker);
    g_auto(Forgetting) forgetting = {0};
    choose(tracker, excess - MIN(excess, history_dead_weight(tracker_history(tracker))),
           &forgetting);
    if (tracker->counts.evictions++ == 0) {
        notice("memory is short, so the oldest state is being evicted; see --memory");
    }
    tracker->counts.evicted_stories += tracker->stories.count - forgetting.stories.kept;
    tracker->counts.evicted_users += tracker->users.count - forgetting.users.kept;
    pipeline_forget(tracker->scorer->pipeline, &forgetting);
    scorecard_forget(tracker->scorecard, &forgetting);
    array_keep(&tracker->stories, &forgetting.stories);
    array_keep(&tracker->users, &forgetting.users);
    array_shrink(&tracker->stories);
    array_shrink(&tracker->users);
    names_keep(&tracker->catalog.stories, &forgetting.stories);
    names_keep(&tracker->catalog.users, &forgetting.users);
}

void eviction_check(Tracker *tracker) {
    size_t budget = eviction_budget(tracker->options.memory);
    tracker->weight = weigh(tracker);
    if (tracker->weight > budget) {
        double start = stopwatch_seconds();
        evict(tracker, tracker->weight - budget / 4 * 3);
        malloc_trim(0);
        tracker->weight = weigh(tracker);
        tracker->eviction_seconds += stopwatch_seconds() - start;
    }
    tracker->headroom = (int64_t)MAX(budget - MIN(budget, tracker->weight), budget / 16);
}
