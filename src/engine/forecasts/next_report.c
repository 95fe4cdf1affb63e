#include "engine/forecasts/next_report.h"

#include "base/grid.h"
#include "base/json_writer.h"
#include "base/notice.h"

void next_sharers_add_json(const NextSharers *next, const char *key, const Catalog *catalog,
                           Buffer *out) {
    json_open_list(out, key);
    for (size_t i = 0; i < next->count; i++) {
        json_open_object(out, NULL);
        json_add_text(out, "user", names_text(&catalog->users, next->items[i].user));
        json_add_short(out, "p", next->items[i].p);
        json_close_object(out);
    }
    json_close_list(out);
}

static void add_rows(const NextSharers *next, Text story, const Catalog *catalog, Grid *grid) {
    for (size_t i = 0; i < next->count; i++) {
        grid_add_text(grid, story);
        grid_add_count(grid, i + 1);
        grid_add_text(grid, names_text(&catalog->users, next->items[i].user));
        grid_add_number(grid, next->items[i].p, 4);
        grid_end_row(grid);
    }
}

void next_write(const Net *ranker, const History *history, const Indices *stories, size_t limit,
                bool json, Buffer *out) {
    g_auto(Standings) standings = {0};
    NextSharers next = {0};
    Grid grid = {0};
    if (json) {
        json_open_object(out, NULL);
        json_open_list(out, "stories");
    } else {
        grid_add_names(&grid, "story,rank,user,p");
    }
    for (size_t i = 0; i < stories->count; i++) {
        Id story = stories->items[i];
        Text name = names_text(&history->catalog->stories, story);
        next_sharers(&standings, ranker, history, story, limit, &next);
        if (json) {
            json_open_object(out, NULL);
            json_add_text(out, "story", name);
            json_add_count(out, "seen", history->stories.items[story].shares.count);
            next_sharers_add_json(&next, "next", history->catalog, out);
            json_close_object(out);
        } else {
            add_rows(&next, name, history->catalog, &grid);
        }
        progress_step("Ranking", i + 1, stories->count);
    }
    if (json) {
        json_close_list(out);
        json_close_line(out);
    } else {
        grid_print(&grid, out);
    }
    array_free(&next);
}

static void add_scores_json(const RankScores *scores, Buffer *out) {
    for (size_t i = 0; i < 2 * (size_t)CUTOFF_COUNT; i++) {
        bool hits = i < CUTOFF_COUNT;
        char key[16];
        g_snprintf(key, sizeof key, "%s_%u", hits ? "hits" : "map", rank_cutoffs[i % CUTOFF_COUNT]);
        json_add_short(out, key, (hits ? scores->hits : scores->map)[i % CUTOFF_COUNT]);
    }
}

void next_trial_add_json(const NextTrial *trial, Buffer *out) {
    json_open_object(out, NULL);
    json_open_object(out, "cascades");
    json_add_count(out, "all", trial->cascades);
    json_add_count(out, "train", trial->learnt);
    json_add_count(out, "test", trial->judged);
    json_close_object(out);
    json_add_count(out, "users", trial->users);
    json_add_count(out, "positions", trial->positions);
    json_add_short(out, "overlap", trial->overlap);
    add_scores_json(&trial->papers, out);
    json_open_object(out, "strict");
    add_scores_json(&trial->strict, out);
    json_close_object(out);
    json_close_line(out);
}

static void add_scores_row(const char *name, const RankScores *scores, Grid *grid) {
    grid_add(grid, "%s", name);
    for (size_t i = 0; i < CUTOFF_COUNT; i++) {
        grid_add_number(grid, 100 * scores->hits[i], 1);
    }
    for (size_t i = 0; i < CUTOFF_COUNT; i++) {
        grid_add_number(grid, 100 * scores->map[i], 1);
    }
    grid_end_row(grid);
}

void next_trial_add_text(const NextTrial *trial, Buffer *out) {
    buffer_printf(out, "The next sharer among %zu users, at %zu positions of %zu cascades\n\n",
                  trial->users, trial->positions, trial->judged);
    Grid grid = {0};
    grid_add_names(&grid, "percent,Hits@10,Hits@50,Hits@100,MAP@10,MAP@50,MAP@100");
    add_scores_row("as in the papers", &trial->papers, &grid);
    add_scores_row("strict time cut", &trial->strict, &grid);
    grid_print(&grid, out);
    buffer_printf(out,
                  "\nThe papers learn from the first %zu of %zu cascades whole, and those overlap "
                  "the tested ones\nin time: %.1f%% of their shares come after the first tested "
                  "cascade began. Under the strict\ncut, learning stops at that moment, and each "
                  "ranking sees only the shares before it.\n",
                  trial->learnt, trial->cascades, 100 * trial->overlap);
}
