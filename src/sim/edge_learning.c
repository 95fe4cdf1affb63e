#include "sim/edge_learning.h"

#include "base/notice.h"
#include "sim/influences.h"

typedef struct {
    const Adjacency *flow;
    const Evidence *evidence;
    Learning learning;
    Influences counts;
} Counting;

static bool is_open(const Counting *counting, uint32_t edge, Sharer sharer) {
    return !counting->evidence->since || counting->evidence->since[edge] <= sharer.order;
}

/* Counts one edge out of a sharer `v`, whose follower `u` shared the story too. */
static void count_pair(Counting *counting, uint32_t edge, Sharer v, Sharer u, uint32_t share) {
    Learning learning = counting->learning;
    /* In Independent Cascade, v has no try at someone who is active already. */
    bool after = learning.rule == LEARN_EM ? u.time > v.time : u.order > v.order;
    if (after && (learning.window == 0 || u.time - v.time <= learning.window)) {
        array_push(&counting->counts.influences,
                   (Influence){edge, share, (float)(u.time - v.time)});
    }
    bool counted_as_u = learning.rule == LEARN_JACCARD && is_open(counting, edge, u);
    counting->counts.trials[edge] += learning.rule == LEARN_EM ? after : !counted_as_u;
}

/* `places` holds each user's place in the story plus one, and is all 0 before and after. */
static void count_story(Counting *counting, const Sharers *story, uint32_t *places) {
    const Adjacency *flow = counting->flow;
    for (uint32_t i = 0; i < story->count; i++) {
        places[story->items[i].user] = i + 1;
    }
    for (size_t i = 0; i < story->count; i++) {
        Sharer v = story->items[i];
        for (uint32_t edge = flow->starts[v.user]; edge < flow->starts[v.user + 1]; edge++) {
            uint32_t place = places[flow->targets[edge]];
            if (place == 0) {
                counting->counts.trials[edge] += is_open(counting, edge, v);
            } else if (is_open(counting, edge, v)) {
                count_pair(counting, edge, v, story->items[place - 1],
                           counting->counts.shares + place - 1);
            }
        }
    }
    for (size_t i = 0; i < story->count; i++) {
        places[story->items[i].user] = 0;
    }
    counting->counts.shares += (uint32_t)story->count;
}

static const Sharers *story_at(const Evidence *evidence, size_t story) {
    static const Sharers none = {0};
    return story == evidence->left_out ? &none : &evidence->stories[story];
}

/* Adds, to each edge, the stories that its follower shared while it was there. */
static void count_followers_shares(Counting *counting) {
    const Adjacency *flow = counting->flow;
    Indices *orders = g_new0(Indices, flow->nodes + 1);
    for (size_t story = 0; story < counting->evidence->story_count; story++) {
        const Sharers *sharers = story_at(counting->evidence, story);
        for (size_t i = 0; i < sharers->count; i++) {
            array_push(&orders[sharers->items[i].user], sharers->items[i].order);
        }
    }
    for (uint32_t edge = 0; edge < flow->edges; edge++) {
        const Indices *own = &orders[flow->targets[edge]];
        for (size_t i = 0; i < own->count; i++) {
            counting->counts.trials[edge] +=
                is_open(counting, edge, (Sharer){.order = own->items[i]});
        }
    }
    for (Id user = 0; user < flow->nodes; user++) {
        array_free(&orders[user]);
    }
    g_free(orders);
}

/* Each edge's credit for the shares that it may have carried. The caller frees the result. */
static double *give_credit(const Influences *counts, bool split) {
    const Influence *influences = counts->influences.items;
    g_autofree uint32_t *rivals = g_new0(uint32_t, counts->shares + 1);
    for (size_t i = 0; i < counts->influences.count; i++) {
        rivals[influences[i].share]++;
    }
    double *credits = g_new0(double, counts->edges + 1);
    for (size_t i = 0; i < counts->influences.count; i++) {
        credits[influences[i].edge] += split ? 1.0 / rivals[influences[i].share] : 1;
    }
    return credits;
}

/* Also fills in the overall rate. */
static void estimate(Influences *counts, LearningRule rule, float *probabilities) {
    g_autofree double *credits =
        give_credit(counts, rule == LEARN_PARTIAL_CREDIT || rule == LEARN_EM);
    double trials = 0;
    for (uint32_t edge = 0; edge < counts->edges; edge++) {
        trials += counts->trials[edge];
    }
    if (rule == LEARN_EM) {
        maximise_credit(counts, trials, credits);
    }
    double credit = 0;
    for (uint32_t edge = 0; edge < counts->edges; edge++) {
        credit += credits[edge];
    }
    counts->overall = overall_rate(counts, credit, trials);
    for (uint32_t edge = 0; edge < counts->edges; edge++) {
        probabilities[edge] = (float)smoothed_rate(counts, edge, credits[edge], counts->overall);
    }
}

/* Returns the overall rate, which is that of the evidence if `overall` is NaN. */
static double learn(const Adjacency *flow, const Evidence *evidence, Learning learning,
                    double overall, float *probabilities) {
    g_autofree uint32_t *trials = g_new0(uint32_t, flow->edges + 1);
    g_autofree uint32_t *places = g_new0(uint32_t, flow->nodes + 1);
    Influences counts = {.edges = flow->edges,
                         .trials = trials,
                         .smoothing = learning.smoothing,
                         .overall = overall};
    Counting counting = {flow, evidence, learning, counts};
    for (size_t story = 0; story < evidence->story_count; story++) {
        count_story(&counting, story_at(evidence, story), places);
        progress("Learning the edges", story + 1, evidence->story_count);
    }
    if (learning.rule == LEARN_JACCARD) {
        count_followers_shares(&counting);
    }
    estimate(&counting.counts, learning.rule, probabilities);
    array_free(&counting.counts.influences);
    return counting.counts.overall;
}

float *learn_edges(const Adjacency *flow, const Evidence *evidence, Learning learning) {
    float *probabilities = g_new(float, flow->edges + 1);
    Evidence all = *evidence;
    all.left_out = NO_ID;
    double overall = learn(flow, &all, learning, NAN, probabilities);
    if (evidence->left_out != NO_ID) {
        learn(flow, evidence, learning, overall, probabilities);
    }
    return probabilities;
}
