#include "forecast/candidate_rows.h"

#include "base/times.h"

enum { OWN_SHARES = 16 };

static const float NEVER = 1e9F; /* shares or seconds to something that did not happen */

/* Each function here writes positive numbers, and the row holds their logarithms. */

static float seconds_between(double earlier, double later) {
    return (float)CLAMP(later - earlier, 0, NEVER) + 1;
}

static void describe_cascade(const Shortlist *list, const Prefix *prefix, float *values) {
    const Turn *last = &prefix->turns[prefix->count - 1];
    for (size_t i = 0; i < LIKENESS_COUNT; i++) {
        *values++ = list->likeness[i] + 0.01F;
    }
    *values++ = (float)prefix->count;
    *values++ = prefix->count == 1 ? 2 : 1;
    *values++ = (float)list->users.count + 1;
    *values++ = (float)list->relatives.count + 1;
    *values++ = seconds_between(prefix->turns[0].time, last->time);
    *values++ = seconds_between((last - MIN(prefix->count - 1, 1))->time, last->time);
    *values++ = seconds_between((last - MIN(prefix->count - 1, 5))->time, last->time);
}

static inline void describe_clues(const Shortlist *list, const Clues *clues, float *values) {
    for (size_t place = 0; place < PLACE_COUNT; place++) {
        for (size_t i = 0; i < LIKENESS_COUNT; i++) {
            *values++ = clues->stories[place][i] / (list->likeness[i] + 0.01F) + 0.002F;
        }
    }
    for (size_t side = 0; side < 2; side++) {
        for (size_t link = 0; link < LINK_COUNT; link++) {
            *values++ = clues->follows[side][link] + (link % 2 ? 0.02F : 0.5F);
        }
    }
}

/* How much the person shares around now, and how early in a story. */
static inline void describe_activity(const History *history, const Prefix *prefix,
                                     const Indices *shares, Stretch own, size_t past,
                                     float *values) {
    float busy[4] = {0.01F, 0.01F, 0.01F, 0.01F}, as_early = 0.1F, first = 0.1F;
    static const float reaches[4] = {1 / 8.0F, 1 / 64.0F, 1 / 512.0F, 1 / 4096.0F};
    float size = (float)prefix->count + 1;
    for (size_t i = own.first; i < own.end; i++) {
        float apart = fabsf((float)((int64_t)shares->items[i] - (int64_t)prefix->now));
#pragma omp simd
        for (size_t lane = 0; lane < 4; lane++) {
            float reached = apart * reaches[lane];
            busy[lane] += 1 / (1 + reached * reached);
        }
        float place = (float)history->shares.items[shares->items[i]].position + 1;
        as_early += MIN(place, size) / MAX(place, size);
        first += place == 1 ? 1 : 0;
    }
    memcpy(values, busy, sizeof busy);
    values += 4;
    *values++ = as_early / ((float)(own.end - own.first) + 0.5F);
    *values++ = first / ((float)(own.end - own.first) + 0.5F);
    *values++ = (float)past + 0.5F;
    *values++ = (float)(shares->count - past) + 0.5F;
    double now = prefix->turns[prefix->count - 1].time;
    const Share *all = history->shares.items;
    const uint32_t *next = shares->items + past;
    bool any_later = past < shares->count;
    float longest = (float)history->shares.count + 1;
    *values++ = past > 0 ? (float)(prefix->now - next[-1]) : longest;
    *values++ = past > 0 ? seconds_between(all[next[-1]].time, now) : NEVER;
    *values++ = past > 1 ? seconds_between(all[next[-2]].time, all[next[-1]].time) : NEVER;
    *values++ = any_later ? (float)(next[0] - prefix->now) + 1 : NEVER;
    *values++ = any_later ? seconds_between(now, all[next[0]].time) : NEVER;
}

/* How soon the person's usual minute of the hour, and hour of the day, come round. Accounts that
 * post by a timer keep to the first. */
static inline void describe_rhythm(const History *history, const Prefix *prefix,
                                   const Indices *shares, Stretch own, float *values) {
    enum { BEATS = RHYTHM_COLUMNS - 1, GRACE = 2 /* seconds */ };
    static const float per_day[BEATS] = {48, 48, 24, 1}, sharpness[BEATS] = {90, 10, 20, 10};
    double now = prefix->turns[prefix->count - 1].time - GRACE;
    float sums[BEATS] = {0.05F, 0.1F, 0.1F, 0.1F}, same_hour = 0.5F;
    for (size_t i = own.first; i < own.end; i++) {
        double days = (history->shares.items[shares->items[i]].time - now) * (1.0 / DAY);
        float in_day = (float)(days - floor(days));
#pragma omp simd
        for (size_t beat = 0; beat < BEATS; beat++) {
            float turns = in_day * per_day[beat];
            float wait = (turns - (float)(int)turns) * sharpness[beat];
            sums[beat] += 1 / (1 + wait * wait);
        }
        same_hour += fabsf(2 * in_day - 1);
    }
    float count = (float)(own.end - own.first + 1);
    for (size_t beat = 0; beat < BEATS; beat++) {
        values[beat] = sums[beat] / count;
    }
    values[BEATS] = same_hour / count;
}

static inline void describe_user(const History *history, const Prefix *prefix, Id user,
                                 float *values) {
    static uint32_t nothing[1];
    static const Indices none = {.items = nothing};
    Id person = history_actor(history, user);
    bool has_shares = person != NO_ID && history->people.items[person].shares.count > 0;
    const Indices *shares = has_shares ? &history->people.items[person].shares : &none;
    *values++ = user == NO_ID ? 2 : 1;
    *values++ = (float)shares->count + 0.5F;
    *values++ = (float)follower_graph_degree(&history->graph, user, SIDE_FOLLOWERS) + 1;
    *values++ = (float)follower_graph_degree(&history->graph, user, SIDE_FOLLOWEES) + 1;
    size_t past;
    Stretch own = shares_around(shares, prefix->now, OWN_SHARES, &past);
    describe_rhythm(history, prefix, shares, own, values);
    describe_activity(history, prefix, shares, own, past, values + RHYTHM_COLUMNS);
}

VECTOR_CLONES void candidates_describe(const Shortlist *list, const History *history,
                                       const Prefix *prefix, const uint32_t *places, size_t count,
                                       float *rows) {
    static const Clues no_clues;
    float cascade[CASCADE_COLUMNS];
    describe_cascade(list, prefix, cascade);
    for (size_t i = 0; i < count; i++) {
        float *row = rows + i * CANDIDATE_COLUMNS;
        bool listed = places[i] != SOMEONE_ELSE;
        memcpy(row, cascade, sizeof cascade);
        describe_clues(list, listed ? &list->clues.items[places[i]] : &no_clues,
                       row + CASCADE_COLUMNS);
        describe_user(history, prefix, listed ? list->users.items[places[i]] : NO_ID,
                      row + CASCADE_COLUMNS + CLUE_COLUMNS);
    }
    for (size_t i = 0; i < count * CANDIDATE_COLUMNS; i++) {
        rows[i] = vector_log2(rows[i]);
    }
}

void candidates_guess(const Shortlist *list, float *guesses) {
    float total = 0;
    for (size_t i = 0; i < list->users.count; i++) {
        const Clues *clues = &list->clues.items[i];
        guesses[i] = (clues->stories[PLACE_AFTER][0] + clues->stories[PLACE_BEFORE][0]) /
                         (list->likeness[0] + 0.01F) +
                     clues->follows[SIDE_FOLLOWERS][LINK_LATE] + 0.02F;
        total += guesses[i];
    }
    for (size_t i = 0; i < list->users.count; i++) {
        guesses[i] /= total;
    }
}
