#include "sim/containment.h"

#include "base/meter.h"
#include "base/notice.h"
#include "sim/dominators.h"
#include "sim/walker.h"

enum { LEAST_SAMPLES = 100, MOST_SAMPLES = 100000, USER_BUDGET = 1 << 22 };

/* The live edges of one cascade. Node 0 stands for all the starters together. */
typedef struct {
    Adjacency live;
    Id *users;       /* for each node from 1 */
    uint32_t *saved; /* for each node: its part of the user's gain */
} Sample;

typedef struct {
    ARRAY(Sample) samples;
    uint32_t nodes;
    int64_t *gains; /* for each user: how many their removal would save, over all samples */
    bool *removed;
    bool *starts; /* whether a user is a starter */
} Search;

/* `places` gets the node of each user reached. */
static Sample draw_sample(Walker *walker, const Coins *coins, const Scenario *scenario,
                          uint64_t index, uint32_t *places) {
    Random random = random_stream(scenario->seed, STREAM_OF_CHOOSING + index);
    walker_start(walker, &random, scenario->starters, scenario->removed);
    size_t starters = walker->count;
    while (walker_step(walker, coins) > 0) {
    }
    uint32_t nodes = (uint32_t)(walker->count - starters + 1);
    Sample sample = {.live = {.nodes = nodes, .starts = g_new0(uint32_t, nodes + 1)},
                     .users = g_memdup2(walker->reached + starters - 1, nodes * sizeof(Id)),
                     .saved = g_new0(uint32_t, nodes)};
    for (size_t i = 0; i < walker->count; i++) {
        places[walker->reached[i]] = i < starters ? 0 : (uint32_t)(i - starters + 1);
    }
    Indices targets = {0};
    for (size_t i = 0; i < walker->count; i++) {
        size_t count = coins->flip(coins, walker->key, &walker->reached[i], 1, walker->live);
        for (size_t j = 0; j < count; j++) {
            uint32_t target = places[coins->adjacency->targets[walker->live[j]]];
            if (target > 0) {
                array_push(&targets, target);
            }
        }
        sample.live.starts[places[walker->reached[i]] + 1] = (uint32_t)targets.count;
    }
    sample.live.edges = (uint32_t)targets.count;
    sample.live.targets = targets.items;
    return sample;
}

static void draw_samples(Search *search, const Coins *coins, const Scenario *scenario,
                         size_t total) {
    array_reserve(&search->samples, total);
    g_autoptr(Meter) meter = meter_new("Sampling cascades", total - search->samples.count);
#pragma omp parallel
    {
        g_auto(Walker) walker = walker_new(coins->adjacency);
        g_autofree uint32_t *places = g_new0(uint32_t, search->nodes);
#pragma omp for schedule(guided)
        for (size_t i = search->samples.count; i < total; i++) {
            search->samples.items[i] = draw_sample(&walker, coins, scenario, i, places);
            meter_step(meter);
        }
    }
    search->samples.count = total;
}

static size_t samples_within_budget(const Search *search) {
    size_t users = 0;
    for (size_t i = 0; i < search->samples.count; i++) {
        users += search->samples.items[i].live.nodes;
    }
    size_t fitting = USER_BUDGET * search->samples.count / MAX(users, 1);
    return CLAMP(fitting, LEAST_SAMPLES, MOST_SAMPLES);
}

static bool holds(const Sample *sample, Id user) {
    uint32_t matches = 0;
    for (uint32_t node = 1; node < sample->live.nodes; node++) {
        matches += sample->users[node] == user;
    }
    return matches > 0;
}

/* Brings the gains up to date with a change to `user`, or with NO_ID to anyone. */
static void update_gains(Search *search, Id user) {
#pragma omp parallel
    {
        g_auto(Dominators) scratch = {0};
        Indices saved = {0};
#pragma omp for schedule(guided)
        for (size_t i = 0; i < search->samples.count; i++) {
            Sample *sample = &search->samples.items[i];
            if (user != NO_ID && !holds(sample, user)) {
                continue;
            }
            array_reserve(&saved, sample->live.nodes);
            count_dominated(&scratch, &sample->live, sample->users, search->removed, saved.items);
            for (uint32_t node = 1; node < sample->live.nodes; node++) {
                int64_t change = (int64_t)saved.items[node] - sample->saved[node];
                if (change != 0) {
#pragma omp atomic
                    search->gains[sample->users[node]] += change;
                    sample->saved[node] = saved.items[node];
                }
            }
        }
        array_free(&saved);
    }
}

static Id best_removal(const Search *search) {
    Id best = NO_ID;
    for (Id user = 0; user < search->nodes; user++) {
        if (!search->removed[user] && !search->starts[user] &&
            (best == NO_ID || search->gains[user] > search->gains[best])) {
            best = user;
        }
    }
    return best;
}

/* Removing all who hear from a starter ends the spread, which greed alone can miss. This adds them
 * to `users` if they are at most k. */
static void remove_all_followers(Search *search, const Diffusion *diffusion, NodeSet starters,
                                 uint32_t k, Indices *users) {
    const Adjacency *flow = diffusion->flow;
    size_t before = users->count;
    for (size_t i = 0; i < starters.count; i++) {
        Id starter = starters.items[i];
        for (uint32_t edge = flow->starts[starter]; edge < flow->starts[starter + 1]; edge++) {
            Id follower = flow->targets[edge];
            if (diffusion->values[edge] > 0 && !search->starts[follower] &&
                !search->removed[follower]) {
                search->removed[follower] = true;
                array_push(users, follower);
            }
        }
    }
    if (users->count - before > k) {
        memset(search->removed, 0, search->nodes * sizeof *search->removed);
        users->count = before;
    }
}

static void search_free(Search *search) {
    for (size_t i = 0; i < search->samples.count; i++) {
        adjacency_free(&search->samples.items[i].live);
        g_free(search->samples.items[i].users);
        g_free(search->samples.items[i].saved);
    }
    array_free(&search->samples);
    g_free(search->gains);
    g_free(search->removed);
    g_free(search->starts);
}

void choose_removals(const Diffusion *diffusion, const Scenario *scenario, uint32_t k,
                     uint32_t samples, Indices *users) {
    uint32_t nodes = diffusion->flow->nodes;
    Search search = {.nodes = nodes,
                     .gains = g_new0(int64_t, nodes),
                     .removed = g_new0(bool, nodes),
                     .starts = g_new0(bool, nodes)};
    for (size_t i = 0; i < scenario->starters.count; i++) {
        search.starts[scenario->starters.items[i]] = true;
    }
    size_t end = users->count + k;
    remove_all_followers(&search, diffusion, scenario->starters, k, users);
    g_auto(Coins) coins = coins_new(diffusion);
    draw_samples(&search, &coins, scenario, samples ? samples : LEAST_SAMPLES);
    if (!samples) {
        draw_samples(&search, &coins, scenario, samples_within_budget(&search));
    }
    for (Id user = NO_ID; users->count < end;) {
        update_gains(&search, user);
        user = best_removal(&search);
        search.removed[user] = true;
        array_push(users, user);
        progress("Choosing users", k - (end - users->count), k);
    }
    search_free(&search);
}
