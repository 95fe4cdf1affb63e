#include "forecast/ranker.h"

#include "base/order.h"
#include "forecast/candidate_rows.h"

enum { MIN_EXAMPLES = 100, RIVALS = 30, EPOCHS = 5, BATCH = 32, MIN_STEPS = 100 };

/* Turns scores, in bits, into chances. `weights` may be NULL. */
static void softmax(float *scores, const float *weights, size_t count) {
    float highest = -INFINITY, total = 0;
    for (size_t i = 0; i < count; i++) {
        highest = MAX(highest, scores[i]);
    }
    for (size_t i = 0; i < count; i++) {
        scores[i] = vector_exp2(MAX(scores[i] - highest, -60)) * (weights ? weights[i] : 1);
        total += scores[i];
    }
    for (size_t i = 0; i < count; i++) {
        scores[i] /= total;
    }
}

void standings_fill(Standings *standings, const Net *net, const History *history,
                    const Prefix *prefix) {
    shortlist_fill(&standings->list, history, prefix);
    size_t count = standings->chances.count = standings->list.users.count;
    float *scores = array_reserve(&standings->chances, count + 1);
    if (!net_is_fitted(net)) {
        candidates_guess(&standings->list, scores);
        return;
    }
    for (size_t first = 0; first <= count; first += NET_BLOCK) {
        uint32_t places[NET_BLOCK];
        float rows[NET_BLOCK * CANDIDATE_COLUMNS];
        Table table = {rows, MIN(NET_BLOCK, count + 1 - first), CANDIDATE_COLUMNS};
        for (size_t i = 0; i < table.rows; i++) {
            places[i] = first + i < count ? (uint32_t)(first + i) : SOMEONE_ELSE;
        }
        candidates_describe(&standings->list, history, prefix, places, table.rows, rows);
        net_predict(net, table, scores + first);
    }
    softmax(scores, NULL, count + 1);
}

static size_t stories_shared(const History *history, Id user) {
    Id person = history_person(history, user);
    return person != NO_ID ? person_stories(&history->people.items[person]) : 0;
}

/* What a rival adds to a rank. */
static double lead(double rival, double own) {
    return rival > own ? 1 : (rival == own ? 0.5 : 0);
}

double standings_rank(const Standings *standings, const History *history, const Prefix *prefix,
                      Id user, size_t population, size_t limit) {
    const Indices *listed = &standings->list.users;
    uint32_t place = shortlist_find(&standings->list, user);
    double rank = 0.5; /* the user ties with themself */
    if (place != NO_ID) {
        for (size_t i = 0; i < listed->count; i++) {
            rank += lead(standings->chances.items[i], standings->chances.items[place]);
        }
        return rank;
    }
    if (listed->count >= limit) {
        return INFINITY;
    }
    double own = (double)stories_shared(history, user);
    rank += (double)(population - history->actors.count) * lead(0, own);
    for (size_t i = 0; i < history->actors.count; i++) {
        rank += lead((double)person_stories(&history->people.items[history->actors.items[i]]), own);
        if (rank > (double)(limit + prefix->count)) {
            return INFINITY;
        }
    }
    for (size_t i = 0; i < listed->count; i++) {
        rank += 1 - lead((double)stories_shared(history, listed->items[i]), own);
    }
    for (size_t i = 0; i < prefix->count; i++) {
        rank -= lead((double)stories_shared(history, prefix->turns[i].user), own);
    }
    return rank;
}

/* O(people), so it is only done if a list runs out, and is kept until History grows. */
static const Indices *busiest_first(Standings *standings, const History *history) {
    size_t count = history->people.count;
    if (standings->busiest.count != count ||
        standings->busiest_at != history_share_count(history)) {
        g_autofree float *idleness = g_new(float, count);
        for (size_t i = 0; i < count; i++) {
            idleness[i] = -(float)person_stories(&history->people.items[i]);
        }
        array_free(&standings->busiest);
        standings->busiest = (Indices){sorted_order(idleness, count), count, count};
        standings->busiest_at = history_share_count(history);
    }
    return &standings->busiest;
}

static void add_unlisted(Standings *standings, const History *history, Id story, size_t limit,
                         NextSharers *next) {
    const Indices *people = busiest_first(standings, history);
    for (size_t i = 0; i < people->count && next->count < limit; i++) {
        Id user = history->people.items[people->items[i]].user;
        if (shortlist_find(&standings->list, user) == NO_ID &&
            !history_share_by(history, story, user)) {
            array_push(next, (NextSharer){user, NAN});
        }
    }
}

void next_sharers(Standings *standings, const Net *net, const History *history, Id story,
                  size_t limit, NextSharers *next) {
    const Indices *shares = &history->stories.items[story].shares;
    g_autofree Turn *turns = g_new(Turn, shares->count);
    for (size_t i = 0; i < shares->count; i++) {
        const Share *share = &history->shares.items[shares->items[i]];
        turns[i] = (Turn){history->people.items[share->person].user, share->time};
    }
    standings_fill(standings, net, history,
                   &(Prefix){story, turns, shares->count, history->shares.count});
    const Floats *chances = &standings->chances;
    g_autofree float *doubts = g_new(float, chances->count + 1);
    for (size_t i = 0; i < chances->count; i++) {
        doubts[i] = -chances->items[i];
    }
    g_autofree uint32_t *order = sorted_order(doubts, chances->count);
    next->count = 0;
    for (size_t i = 0; i < MIN(limit, chances->count); i++) {
        array_push(next, (NextSharer){standings->list.users.items[order[i]],
                                      net_is_fitted(net) ? chances->items[order[i]] : NAN});
    }
    if (next->count < limit) {
        add_unlisted(standings, history, story, limit, next);
    }
}

void standings_free(Standings *standings) {
    shortlist_free(&standings->list);
    array_free(&standings->chances);
    array_free(&standings->busiest);
}

/* An example holds the true sharer, "someone else", and rivals drawn by their guessed chances. Each
 * rival is weighted by the inverse of its chance to be drawn, so the softmax's sum is unbiased. */
void ranker_lesson_add(RankerLesson *lesson, const History *history, const Prefix *prefix) {
    Id next = prefix->turns[prefix->count].user;
    static const Net unfitted;
    const Standings *guessed = &lesson->scratch;
    standings_fill(&lesson->scratch, &unfitted, history, prefix);
    uint32_t places[NET_BLOCK] = {shortlist_find(&guessed->list, next), SOMEONE_ELSE};
    size_t count = places[0] == SOMEONE_ELSE ? 1 : 2;
    array_push(&lesson->starts, (uint32_t)lesson->weights.count);
    for (size_t i = 0; i < count; i++) {
        array_push(&lesson->weights, 1);
    }
    double passed = random_unit(&lesson->random);
    for (uint32_t place = 0; place < guessed->chances.count; place++) {
        float chance = MIN(guessed->chances.items[place] * (float)RIVALS, 1);
        passed += place != places[0] ? chance : 0;
        if (passed >= 1) {
            passed--;
            places[count++] = place;
            array_push(&lesson->weights, 1 / chance);
        }
    }
    float *rows = array_reserve(&lesson->rows, lesson->weights.count * CANDIDATE_COLUMNS);
    candidates_describe(&guessed->list, history, prefix, places, count, rows + lesson->rows.count);
    lesson->rows.count += count * CANDIDATE_COLUMNS;
}

bool ranker_lesson_offer(RankerLesson *lesson, const History *history, const Prefix *prefix,
                         size_t shares) {
    double lateness = (double)prefix->now / (double)shares;
    bool taken = random_unit(&lesson->random) < 2 * lateness * RANKER_EXAMPLES / (double)shares;
    if (taken) {
        ranker_lesson_add(lesson, history, prefix);
    }
    return taken;
}

static void softmax_loss(const void *weights, size_t row, size_t count, float *scores) {
    softmax(scores, (const float *)weights + row, count);
    scores[0] -= 1;
}

void ranker_fit(Net *net, RankerLesson *lesson) {
    size_t examples = lesson->starts.count;
    if (examples < MIN_EXAMPLES) {
        *net = (Net){0};
        return;
    }
    *array_slot(&lesson->starts, examples, 0) = (uint32_t)lesson->weights.count;
    lesson->starts.count = examples;
    net_fit(net, &(NetLesson){
                     .table = {lesson->rows.items, lesson->weights.count, CANDIDATE_COLUMNS},
                     .starts = lesson->starts.items,
                     .examples = examples,
                     .outputs = 1,
                     .loss = softmax_loss,
                     .context = lesson->weights.items,
                     .steps = (uint32_t)MAX(examples * EPOCHS / BATCH, MIN_STEPS),
                     .batch = BATCH,
                     .rate = 0.006F,
                     .decay = 0.5F,
                     .seed = random_bits(&lesson->random),
                 });
}

bool ranker_load(Net *net, Packed saved) {
    return net_load(net, saved, CANDIDATE_COLUMNS, 1);
}

void ranker_lesson_free(RankerLesson *lesson) {
    standings_free(&lesson->scratch);
    array_free(&lesson->rows);
    array_free(&lesson->weights);
    array_free(&lesson->starts);
}
