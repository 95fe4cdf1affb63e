/* An inspection as text for people, or as JSON. */

#include "base/grid.h"
#include "base/json_writer.h"
#include "base/order.h"
#include "base/times.h"
#include "engine/inspection.h"

typedef struct {
    const char *key, *meaning;
    size_t count;
    bool always; /* people see it even if it is 0 */
} Count;

enum { COUNT_LIMIT = 32 };

/* The list ends with a NULL key. */
static void list_counts(const Inspection *seen, Count counts[COUNT_LIMIT]) {
    const Catalog *catalog = &seen->dataset->timeline->catalog;
    const ReadReport *report = &seen->dataset->timeline->report;
    size_t shares = seen->dataset->shares.count;
    const Count all[COUNT_LIMIT] = {
        {"files", "Files read", report->files, true},
        {"ignored_files", "  ignored, in no known format", report->ignored_files, false},
        {"stories", "Stories", names_count(&catalog->stories), true},
        {"fake", "  fake", seen->labelled[LABEL_FAKE], false},
        {"real", "  real", seen->labelled[LABEL_REAL], false},
        {"stories_with_text", "  with a title or text", seen->stories_with_text, false},
        {"users", "Users", names_count(&catalog->users), true},
        {"sharers", "  who shared", seen->sharers, true},
        {"profiles", "  with a profile", seen->with_profile, false},
        {"shares", "Shares", shares, true},
        {"repeated_shares", "  repeats, not counted", seen->events[EVENT_SHARE] - shares, false},
        {"shares_with_via", "  that name a via", seen->with_via, false},
        {"follows", "Follows", seen->follows, true},
        {"unfollows", "  undone", seen->events[EVENT_UNFOLLOW], false},
        {"follow_lists", "  lists", report->follow_lists, false},
        {"capped_follow_lists", "  lists at the cap of 5,000", report->capped_follow_lists, false},
        {"posts", "Timeline posts", seen->events[EVENT_POST], false},
        {"own_story_posts", "  left out, as they share these stories", report->own_story_posts,
         false},
        {"replies", "Replies", seen->events[EVENT_REPLY], false},
        {"retweet_files", "Retweet files", report->retweet_files, false},
        {"empty_retweet_files", "  empty", report->empty_retweet_files, false},
        {"listed_tweets", "Tweet ids in story lists", report->listed_tweets, false},
        {"crawled", "Facts crawled afterwards", seen->crawled, false},
        {"later_posts", "  posts later than their owner's first share", seen->later_posts, false},
        {"skipped", "Broken records skipped", report->skipped, true},
    };
    memcpy(counts, all, sizeof all);
}

static const struct {
    Source source;
    const char *name;
} sources[] = {{SOURCE_FOLLOWS, "follows"},
               {SOURCE_PROFILES, "profiles"},
               {SOURCE_POSTS, "timelines"},
               {SOURCE_USER_TEXT, "users' text"},
               {SOURCE_STORY_TEXT, "stories' text"}};

static float median_half_time(const ReadReport *report) {
    return quantile(report->half_times.items, report->half_times.count, 0.5);
}

static void add_count_row(Grid *grid, const char *indent, const char *meaning, size_t count) {
    grid_add(grid, "%s%s", indent, meaning);
    grid_add_count(grid, count);
    grid_end_row(grid);
}

static void add_counts_text(const Inspection *inspection, Buffer *out) {
    const ReadReport *report = &inspection->dataset->timeline->report;
    Count counts[COUNT_LIMIT];
    list_counts(inspection, counts);
    Grid grid = {0};
    for (const Count *each = counts; each->key; each++) {
        if (each->always || each->count > 0) {
            add_count_row(&grid, "", each->meaning, each->count);
        }
    }
    for (size_t i = 0; i < report->skips.count; i++) {
        add_count_row(&grid, "  ", report->skips.items[i].cause, report->skips.items[i].count);
    }
    grid_print(&grid, out);
}

static void add_remarks(const Inspection *inspection, Buffer *out) {
    const Dataset *dataset = inspection->dataset;
    const char *before = "\nMissing: ";
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (!(dataset->sources & sources[i].source)) {
            buffer_printf(out, "%s%s", before, sources[i].name);
            before = ", ";
        }
    }
    buffer_add_string(out, before[0] == ',' ? ".\n" : "\n");
    if (inspection->later_posts > 0) {
        buffer_printf(out,
                      "%.0f%% of the crawled posts postdate their owner's first share, by %s "
                      "at the median.\n",
                      100.0 * (double)inspection->later_posts / (double)inspection->crawled_posts,
                      duration_phrase(inspection->later_median).text);
    }
    if (dataset->timeline->report.half_times.count > 0) {
        buffer_printf(out, "By their ids, the median story had half of its tweets within %s.\n",
                      duration_phrase(median_half_time(&dataset->timeline->report)).text);
    }
}

static double coverage_of(const Inspection *inspection, const Cohort *cohort) {
    return (double)cohort->covered / (double)inspection->dataset->shares.count;
}

void inspection_add_text(const Inspection *inspection, Buffer *out) {
    const Dataset *dataset = inspection->dataset;
    add_counts_text(inspection, out);
    add_remarks(inspection, out);
    if (dataset->shares.count == 0) {
        buffer_add_string(out, "Without shares by named users there are no rows to learn from.\n");
        return;
    }
    buffer_printf(out, "Shares run from %s to %s.\nWith --horizon %s and --ties %s:\n\n",
                  time_phrase(dataset->start).text, time_phrase(dataset->end).text,
                  duration_phrase(dataset->settings.horizon).text,
                  ties_names[dataset->settings.ties]);
    Grid grid = {0};
    grid_add_names(&grid, "--min-history,rows,reshares,coverage");
    for (const Cohort *each = inspection->cohorts; each < inspection->cohorts + COHORT_COUNT;
         each++) {
        grid_add(&grid, "%u", each->min_history);
        grid_add_count(&grid, (uint64_t)llround(each->rows));
        grid_add_count(&grid, (uint64_t)llround(each->reshares));
        grid_add(&grid, "%.1f%%", 100 * coverage_of(inspection, each));
        grid_end_row(&grid);
    }
    grid_print(&grid, out);
}

static void add_cohorts_json(const Inspection *inspection, Buffer *json) {
    json_open_list(json, "cohorts");
    for (const Cohort *each = inspection->cohorts; each < inspection->cohorts + COHORT_COUNT;
         each++) {
        json_open_object(json, NULL);
        json_add_count(json, "min_history", each->min_history);
        json_add_exact(json, "rows", round(each->rows));
        json_add_exact(json, "reshares", round(each->reshares));
        json_add_short(json, "coverage", coverage_of(inspection, each));
        json_close_object(json);
    }
    json_close_list(json);
}

void inspection_add_json(const Inspection *inspection, Buffer *json) {
    const Dataset *dataset = inspection->dataset;
    const ReadReport *report = &dataset->timeline->report;
    Count counts[COUNT_LIMIT];
    list_counts(inspection, counts);
    json_open_object(json, NULL);
    for (const Count *each = counts; each->key; each++) {
        json_add_count(json, each->key, each->count);
    }
    json_open_object(json, "skipped_by_cause");
    for (size_t i = 0; i < report->skips.count; i++) {
        json_add_count(json, report->skips.items[i].cause, report->skips.items[i].count);
    }
    json_close_object(json);
    json_open_list(json, "missing");
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        if (!(dataset->sources & sources[i].source)) {
            json_add_string(json, NULL, sources[i].name);
        }
    }
    json_close_list(json);
    json_add_short(json, "later_posts_median_s", inspection->later_median);
    json_add_short(json, "listed_half_time_s", median_half_time(report));
    json_add_exact(json, "first_share", dataset->start);
    json_add_exact(json, "last_share", dataset->end);
    json_add_exact(json, "horizon_s", dataset->shares.count > 0 ? dataset->settings.horizon : NAN);
    json_add_string(json, "ties", ties_names[dataset->settings.ties]);
    json_add_short(json, "coverage",
                   coverage_of(inspection, &inspection->cohorts[inspection->chosen]));
    add_cohorts_json(inspection, json);
    json_close_line(json);
}
