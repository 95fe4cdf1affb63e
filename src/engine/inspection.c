#include "engine/inspection.h"

#include "base/order.h"
#include "engine/survey.h"

typedef struct {
    Inspection *inspection;
    ARRAY(Conversion) from_silent; /* rows of followers who had not shared, who later share */
} Census;

/* Counts without making the silent followers' rows, which would cost memory for each. */
static void count_rows(void *context, const History *history, const Share *share) {
    Census *census = context;
    Cohort *cohorts = census->inspection->cohorts;
    const Dataset *dataset = census->inspection->dataset;
    for (size_t i = 0; i < history->exposures.count; i++) {
        const Exposure *exposure = &history->exposures.items[i];
        for (size_t c = 0; c < COHORT_COUNT; c++) {
            bool inside = exposure_history(history, exposure) >= cohorts[c].min_history;
            cohorts[c].rows += inside ? exposure->weight : 0;
        }
    }
    Id sharer = history->people.items[share->person].user;
    Neighbours followers = neighbours_of(&history->graph, sharer, SIDE_FOLLOWERS);
    for (Id user; neighbours_next(&followers, &user);) {
        if (history_actor(history, user) != NO_ID) {
            continue;
        }
        cohorts[0].rows++;
        uint32_t later = dataset->ever_shares.items[user]
                             ? dataset_share_by(dataset, share->story, user)
                             : MAP_ABSENT;
        if (later != MAP_ABSENT) {
            array_push(&census->from_silent,
                       (Conversion){(uint32_t)history->shares.count - 1, later, 0, 1});
        }
    }
}

static void count_reshares(const Dataset *dataset, const Conversion *conversions, size_t count,
                           uint8_t *covered, Cohort *cohorts) {
    for (const Conversion *each = conversions; each < conversions + count; each++) {
        bool in_time = conversion_delay(dataset, each) <= dataset->settings.horizon;
        for (uint8_t c = 0; c < COHORT_COUNT && cohorts[c].min_history <= each->history; c++) {
            cohorts[c].reshares += in_time ? each->weight : 0;
            if (covered[each->share] == c) {
                covered[each->share]++;
                cohorts[c].covered++;
            }
        }
    }
}

typedef struct {
    FollowerGraph follows;
    Map profiled, with_text;
    Floats lateness;
} Seen;

static void count_event(Census *census, Seen *seen, const Event *event) {
    Inspection *inspection = census->inspection;
    inspection->events[event->type]++;
    inspection->crawled += event_is_crawled(event);
    if (event->type == EVENT_SHARE) {
        inspection->with_via += event->source != NO_ID;
    } else if (event->type == EVENT_FOLLOW && event->user != event->source) {
        inspection->follows += follower_graph_add(&seen->follows, event->user, event->source);
    } else if (event->type == EVENT_PROFILE) {
        inspection->with_profile += map_add(&seen->profiled, event->user, 0);
    } else if (event->type == EVENT_STORY && event->text.length + event->title.length > 0) {
        inspection->stories_with_text += map_add(&seen->with_text, event->story, 0);
    } else if (event->type == EVENT_POST && event_is_crawled(event)) {
        inspection->crawled_posts++;
        if (event->time > event->known) {
            array_push(&seen->lateness, (float)(event->time - event->known));
        }
    }
}

static bool count_events(Census *census, Error *error) {
    Seen seen = {0};
    g_auto(TimelineCursor) cursor = timeline_open(census->inspection->dataset->timeline);
    for (Event event; timeline_next(&cursor, &event, error);) {
        count_event(census, &seen, &event);
    }
    census->inspection->later_posts = seen.lateness.count;
    census->inspection->later_median = quantile(seen.lateness.items, seen.lateness.count, 0.5);
    follower_graph_free(&seen.follows);
    map_free(&seen.profiled);
    map_free(&seen.with_text);
    array_free(&seen.lateness);
    return !failed(error);
}

/* An unusual one takes the place of its neighbour. */
static void choose_cohort(Inspection *inspection, uint32_t min_history) {
    while (inspection->chosen < COHORT_COUNT - 1 &&
           inspection->cohorts[inspection->chosen].min_history < min_history) {
        inspection->chosen++;
    }
    inspection->cohorts[inspection->chosen].min_history = min_history;
}

bool inspect(Inspection *inspection, Dataset *dataset, Error *error) {
    const Catalog *catalog = &dataset->timeline->catalog;
    *inspection = (Inspection){.dataset = dataset,
                               .cohorts = {{.min_history = 0},
                                           {.min_history = 1},
                                           {.min_history = 2},
                                           {.min_history = 3},
                                           {.min_history = 5},
                                           {.min_history = 10}}};
    for (Id story = 0; story < names_count(&catalog->stories); story++) {
        inspection->labelled[dataset_label(dataset, story)]++;
    }
    Census census = {.inspection = inspection};
    for (size_t user = 0; user < dataset->ever_shares.count; user++) {
        inspection->sharers += dataset->ever_shares.items[user];
    }
    choose_cohort(inspection, dataset->settings.min_history);
    dataset->settings.min_history = 1;
    if (count_events(&census, error) && dataset->shares.count > 0 &&
        dataset_survey(dataset, &(Surveyor){count_rows, &census}, error)) {
        g_autofree uint8_t *covered = g_new0(uint8_t, dataset->shares.count);
        count_reshares(dataset, dataset->conversions.items, dataset->conversions.count, covered,
                       inspection->cohorts);
        count_reshares(dataset, census.from_silent.items, census.from_silent.count, covered,
                       inspection->cohorts);
    }
    array_free(&census.from_silent);
    return !failed(error);
}
