#include "forecast/pace_row.h"

#include "base/order.h"
#include "base/times.h"

enum {
    SHARERS_SEEN = 48,
    WAVE_SHARES = 10, /* the fewest that revive a story */
    ROOT_STORIES = 12,
    LATE_STORIES = 32,     /* found by evenly spaced shares among the latest */
    LATE_SHARES = 1 << 17, /* those are at most this many, and an eighth of all */
    MOST_AGES = 64,        /* a story's first moments say little about a time much longer */
};

static const Share *share_at(const History *history, const Story *story, size_t position) {
    return &history->shares.items[story->shares.items[position]];
}

static double size_at(const History *history, const Story *story, double time) {
    return (double)count_while(i, story->shares.count, share_at(history, story, i)->time <= time);
}

static double shares_between(const History *history, const Story *story, double from, double to) {
    return MAX(size_at(history, story, to) - size_at(history, story, from), 0);
}

static float bits(double amount) {
    return vector_log2(1 + (float)CLAMP(amount, 0, 1e30));
}

/* Under 1 / age, every doubling of the age brings as many shares as the last. */
static float plain_growth(const History *history, const Story *story, double age, double lead) {
    double start = share_at(history, story, 0)->time;
    double recent = shares_between(history, story, start + age / 2, start + age);
    return bits((recent + 0.25) * log2(1 + MIN(lead / age, MOST_AGES)));
}

/* Counts are relative to the story's size, which carries over to stories of other sizes. */
static float *describe_curve(const History *history, const Story *story, double now, double age,
                             float *row) {
    double start = now - age;
    float size = bits((double)story->shares.count);
    for (int halvings = 1; halvings <= 6; halvings++) {
        *row++ = bits(shares_between(history, story, now - ldexp(age, -halvings), now)) - size;
    }
    for (int halvings = 1; halvings <= 4; halvings++) {
        double part = ldexp(age, -halvings);
        *row++ = bits(shares_between(history, story, start + part / 2, start + part)) - size;
    }
    *row++ = bits(size_at(history, story, start + age / 32)) - size;
    *row++ = bits(shares_between(history, story, now - age / 2, now - age / 4)) - size;
    for (size_t back = 0; back <= 20; back = 4 * back + 4) {
        const Share *share = history_latest(history, &story->shares, back);
        *row++ = bits(1000 * (share ? now - share->time : age) / age);
    }
    return row;
}

/* The latest sharers: how many got it at second hand, and how many followers they have. Counts of
 * their ties or stories are left out, since those only grow as the data does. */
static float *describe_sharers(const History *history, const Story *story, float *row) {
    const Person *root = &history->people.items[share_at(history, story, 0)->person];
    size_t count = MIN(story->shares.count, SHARERS_SEEN);
    double second_hand = 0, followers = 0, profiles = 0;
    for (size_t back = 0; back < count; back++) {
        const Share *share = history_latest(history, &story->shares, back);
        double stated = history->people.items[share->person].profile.followers;
        second_hand += share->via != root->user && share->via != NO_ID;
        followers += isnan(stated) ? 0 : stated;
        profiles += !isnan(stated);
    }
    *row++ = (float)(second_hand / (double)(count + 1));
    *row++ = profiles > 0 ? bits(followers / profiles) : NAN;
    *row++ = isnan(root->profile.followers) ? NAN : bits(root->profile.followers);
    return row;
}

/* How older stories did over the same stretch of their lives. */
typedef struct {
    float count, surprise, growth, size, squares;
} Kin;

static void add_kin(Kin *kin, const History *history, Outlook outlook, double age,
                    const Share *share) {
    const Story *story = &history->stories.items[share->story];
    double then = share_at(history, story, 0)->time + age;
    if (then + outlook.lead <= outlook.now) {
        float growth = bits(shares_between(history, story, then, then + outlook.lead));
        kin->count++;
        kin->growth += growth;
        float surprise = growth - plain_growth(history, story, age, outlook.lead);
        kin->surprise += surprise;
        kin->squares += surprise * surprise;
        kin->size += bits(size_at(history, story, then));
    }
}

/* Differences from the story's own figures, drawn toward 0 while the kin are few. */
static float *describe_kin(const Kin *kin, float plain, float size, float *row) {
    float doubted = kin->count + 1;
    *row++ = kin->count / doubted;
    *row++ = kin->surprise / doubted;
    *row++ = sqrtf(MAX(kin->squares - kin->surprise * kin->surprise / doubted + 1, 0) / doubted);
    *row++ = (kin->growth - kin->count * plain) / doubted;
    *row++ = (kin->size - kin->count * size) / doubted;
    return row;
}

/* The first sharer's other stories, the latest sharers', and anyone's of late. */
static float *describe_other_stories(const History *history, const Story *story, Outlook outlook,
                                     double age, float plain, float *row) {
    const Indices *by_root = &history->people.items[share_at(history, story, 0)->person].shares;
    Kin of_root = {0}, of_sharers = {0}, of_late = {0};
    for (size_t back = 0; back < MIN(by_root->count, ROOT_STORIES); back++) {
        add_kin(&of_root, history, outlook, age, history_latest(history, by_root, back));
    }
    for (size_t back = 0; back < MIN(story->shares.count, SHARERS_SEEN); back++) {
        Id person = history_latest(history, &story->shares, back)->person;
        const Indices *shares = &history->people.items[person].shares;
        if (shares->count > 1) {
            add_kin(&of_sharers, history, outlook, age,
                    history_latest(history, shares, MAX(shares->count / 2, 1)));
        }
    }
    size_t late = MIN(history->shares.count / 8, LATE_SHARES);
    for (size_t i = 0; i < LATE_STORIES; i++) {
        size_t index = history->shares.count - 1 - late * (i + 1) / LATE_STORIES;
        add_kin(&of_late, history, outlook, age, &history->shares.items[index]);
    }
    float size = bits((double)story->shares.count);
    row = describe_kin(&of_root, plain, size, row);
    row = describe_kin(&of_sharers, plain, size, row);
    return describe_kin(&of_late, plain, size, row);
}

/* An old story that flares up again is taken for a new one, since its age would say that it is
 * over. Only the `shares` of the result are filled, and they are borrowed. */
static Story latest_wave(const History *history, Outlook outlook) {
    const Story *story = &history->stories.items[outlook.story];
    double age = outlook.now - share_at(history, story, 0)->time;
    size_t count = story->shares.count;
    for (int doublings = 0; doublings < 4 && ldexp(outlook.lead, doublings + 2) < age;
         doublings++) {
        double span = ldexp(outlook.lead, doublings);
        double recent = (double)count - size_at(history, story, outlook.now - span);
        double before = shares_between(history, story, outlook.now - 3 * span, outlook.now - span);
        if (recent >= WAVE_SHARES && recent > 2 * before) {
            count = (size_t)recent;
            break;
        }
    }
    return (Story){.shares = {story->shares.items + story->shares.count - count, count, 0}};
}

void pace_describe(const History *history, Outlook outlook, float *row) {
    const Story wave = latest_wave(history, outlook), *story = &wave;
    double age = MAX(outlook.now - share_at(history, story, 0)->time, 1);
    double angle = 2 * M_PI * fmod(outlook.now, DAY) / DAY;
    float plain = plain_growth(history, story, age, outlook.lead);
    const float *end = row + PACE_COLUMNS;
    *row++ = plain;
    *row++ = bits(age);
    *row++ = bits(outlook.lead);
    *row++ = bits(log2(1 + outlook.lead / age));
    *row++ = bits((double)story->shares.count);
    *row++ = (float)cos(angle);
    *row++ = (float)sin(angle);
    row = describe_curve(history, story, outlook.now, age, row);
    row = describe_sharers(history, story, row);
    row = describe_other_stories(history, story, outlook, age, plain, row);
    g_assert(row == end);
}
