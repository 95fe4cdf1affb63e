#include "forecast/next_trial.h"

#include "base/meter.h"
#include "base/order.h"
#include "forecast/foresight.h"

enum {
    LEAST_SHARERS = 2,
    MOST_SHARERS = 500,
    LONGEST_CASCADE = 200,
    MIN_CASCADES = 10,
    ROUNDS = 4
};

const unsigned rank_cutoffs[CUTOFF_COUNT] = {10, 50, 100};

typedef struct {
    const Timeline *timeline;
    Cascades cascades;
    size_t learnt; /* the cascades before this one */
    Stretch judged;
    size_t population;
    uint64_t seed;
    Meter *meter; /* of the examples and the rankings in both protocols */
} Division;

static History empty_history(const Division *division) {
    return history_without_rows(settings_of_follows(), &division->timeline->catalog);
}

/* Applies events up to the next share that is within the first `cascades`. NULL at the end. */
static const Share *next_share(const Division *division, size_t cascades, TimelineCursor *cursor,
                               History *history, Error *error) {
    Event event;
    while (timeline_next(cursor, &event, error)) {
        if (event.type == EVENT_SHARE) {
            uint32_t place = cascades_find(&division->cascades, event.story);
            if (place >= cascades ||
                (event.story < history->stories.count &&
                 history->stories.items[event.story].shares.count == LONGEST_CASCADE)) {
                continue;
            }
        }
        const Share *share = history_apply(history, &event);
        if (share) {
            return share;
        }
    }
    return NULL;
}

static bool remember(const Division *division, size_t cascades, History *history, Error *error) {
    g_auto(TimelineCursor) cursor = timeline_open(division->timeline);
    cursor.task = NULL;
    while (next_share(division, cascades, &cursor, history, error)) {
    }
    return !failed(error);
}

/* The first `count` turns of a cascade that History does not hold. */
static Prefix foreign_prefix(const History *history, const Cascade *cascade, size_t count) {
    double time = cascade->turns.items[count - 1].time;
    size_t now = count_while(i, history->shares.count, history->shares.items[i].time <= time);
    return (Prefix){cascade->story, cascade->turns.items, count, now};
}

static size_t positions_in(const Division *division, Stretch stretch) {
    size_t positions = 0;
    for (size_t i = stretch.first; i < stretch.end; i++) {
        positions += division->cascades.list.items[i].turns.count - 1;
    }
    return positions;
}

static void add_rank(RankScores *scores, const Division *division, const Standings *standings,
                     const History *history, const Prefix *prefix) {
    double rank = standings_rank(standings, history, prefix, prefix->turns[prefix->count].user,
                                 division->population, rank_cutoffs[CUTOFF_COUNT - 1]);
    for (size_t i = 0; i < CUTOFF_COUNT; i++) {
        scores->hits[i] += rank <= rank_cutoffs[i] ? 1 : 0;
        scores->map[i] += rank <= rank_cutoffs[i] ? 1 / rank : 0;
    }
    meter_step(division->meter);
}

/* A judged cascade meets a History of cascades that began well before it. So the net learns in
 * rounds, each from cascades that its History ends before. */
static bool learn_as_papers(const Division *division, Net *net, Error *error) {
    g_auto(RankerLesson) lesson = {.random = random_stream(division->seed, 0)};
    for (size_t round = 1; round <= ROUNDS; round++) {
        size_t first = division->learnt - division->learnt * round / (2 * (size_t)ROUNDS);
        Stretch stretch = {first, MIN(first + division->learnt / ROUNDS, division->learnt)};
        g_auto(History) history = empty_history(division);
        if (!remember(division, first, &history, error)) {
            return false;
        }
        double chance =
            RANKER_EXAMPLES / (double)ROUNDS / (double)MAX(positions_in(division, stretch), 1);
        for (size_t i = stretch.first; i < stretch.end; i++) {
            const Cascade *cascade = &division->cascades.list.items[i];
            for (size_t count = 1; count < cascade->turns.count; count++) {
                if (random_unit(&lesson.random) < chance) {
                    Prefix prefix = foreign_prefix(&history, cascade, count);
                    ranker_lesson_add(&lesson, &history, &prefix);
                    meter_step(division->meter);
                }
            }
        }
    }
    ranker_fit(net, &lesson);
    return true;
}

static bool judge_as_papers(const Division *division, RankScores *scores, Error *error) {
    Net net;
    g_auto(History) history = empty_history(division);
    if (!learn_as_papers(division, &net, error) ||
        !remember(division, division->learnt, &history, error)) {
        return false;
    }
    g_auto(Standings) standings = {0};
    for (size_t i = division->judged.first; i < division->judged.end; i++) {
        const Cascade *cascade = &division->cascades.list.items[i];
        for (size_t count = 1; count < cascade->turns.count; count++) {
            Prefix prefix = foreign_prefix(&history, cascade, count);
            standings_fill(&standings, &net, &history, &prefix);
            add_rank(scores, division, &standings, &history, &prefix);
        }
    }
    return true;
}

static double cut_of(const Division *division) {
    return cascade_start(&division->cascades.list.items[division->judged.first]);
}

static size_t shares_before_cut(const Division *division, size_t cascades) {
    size_t shares = 0;
    double before = nextafter(cut_of(division), -INFINITY);
    for (size_t i = 0; i < cascades; i++) {
        shares += cascade_size_at(&division->cascades.list.items[i], before);
    }
    return shares;
}

/* One pass in time order, as in a live feed. The net is fitted when the first judged cascade
 * begins, and each ranking is made at the share before the one that it is judged by. */
static bool judge_strictly(const Division *division, RankScores *scores, Error *error) {
    g_auto(RankerLesson) lesson = {.random = random_stream(division->seed, 1)};
    g_auto(Standings) standings = {0};
    g_auto(History) history = empty_history(division);
    g_auto(TimelineCursor) cursor = timeline_open(division->timeline);
    cursor.task = NULL;
    double cut = cut_of(division);
    size_t known = shares_before_cut(division, division->judged.first);
    Net net;
    bool fitted = false;
    for (const Share *share;
         (share = next_share(division, division->judged.end, &cursor, &history, error));) {
        uint32_t place = cascades_find(&division->cascades, share->story);
        const Turns *turns = &division->cascades.list.items[place].turns;
        Prefix prefix = {share->story, turns->items, share->position + 1, history.shares.count};
        if (prefix.count == turns->count) {
            continue;
        }
        if (place >= division->judged.first) {
            if (!fitted) {
                ranker_fit(&net, &lesson);
                fitted = true;
            }
            standings_fill(&standings, &net, &history, &prefix);
            add_rank(scores, division, &standings, &history, &prefix);
        } else if (turns->items[prefix.count].time < cut &&
                   ranker_lesson_offer(&lesson, &history, &prefix, known)) {
            meter_step(division->meter);
        }
    }
    return !failed(error);
}

static void average(RankScores *scores, size_t positions) {
    for (size_t i = 0; i < CUTOFF_COUNT; i++) {
        scores->hits[i] /= (double)positions;
        scores->map[i] /= (double)positions;
    }
}

static bool judge(NextTrial *trial, Division *division, bool validation, Error *error) {
    size_t count = division->cascades.list.count;
    if (count < MIN_CASCADES) {
        return fail(error, "an evaluation needs %d stories with %d to %d sharers; the data has %zu",
                    MIN_CASCADES, LEAST_SHARERS, MOST_SHARERS, count);
    }
    division->learnt = count * 8 / 10;
    division->judged =
        validation ? (Stretch){division->learnt, count * 9 / 10} : (Stretch){count * 9 / 10, count};
    size_t learnt_shares =
        positions_in(division, (Stretch){0, division->learnt}) + division->learnt;
    *trial = (NextTrial){
        .cascades = count,
        .learnt = division->learnt,
        .judged = division->judged.end - division->judged.first,
        .users = division->population,
        .positions = positions_in(division, division->judged),
        .overlap =
            1 - (double)shares_before_cut(division, division->learnt) / (double)learnt_shares,
    };
    g_autoptr(Meter) meter = meter_new(
        "Learning and ranking", 2 * (MIN(learnt_shares, RANKER_EXAMPLES) + trial->positions));
    division->meter = meter;
    Error strict_error = {0};
#pragma omp parallel sections
    {
#pragma omp section
        judge_as_papers(division, &trial->papers, error);
#pragma omp section
        judge_strictly(division, &trial->strict, &strict_error);
    }
    *error = failed(error) ? *error : strict_error;
    average(&trial->papers, trial->positions);
    average(&trial->strict, trial->positions);
    return !failed(error);
}

bool next_trial_run(NextTrial *trial, const Timeline *timeline, bool validation, uint64_t seed,
                    Error *error) {
    Division division = {timeline, .population = names_count(&timeline->catalog.users),
                         .seed = seed};
    bool done = cascades_read(&division.cascades, timeline, INFINITY, error);
    cascades_select(&division.cascades, LEAST_SHARERS, MOST_SHARERS, LONGEST_CASCADE);
    done = done && judge(trial, &division, validation, error);
    cascades_free(&division.cascades);
    return done;
}
