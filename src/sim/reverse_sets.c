/* One set is a few users, each found by a cache miss that waits on the one before, in loops too
 * short to predict. So a batch of sets grows together, a step at a time, in long loops. */

#include "sim/reverse_sets.h"

#include <omp.h>

#include "graph/centrality.h"
#include "sim/coins.h"

enum { BATCH = 32, USUAL_LIVE = 16 };

typedef uint32_t Lanes; /* a bit for each set of a batch */

/* Scratch space for one thread. */
typedef struct {
    Lanes *holders;            /* for each user; all 0 between batches */
    Indices users, user_lanes; /* the members so far, and the set of each */
    Indices live, live_lanes;  /* the live edges of a step, and the set of each */
    RunKey keys[BATCH];
    ReverseSets drawn;
    char apart[128]; /* from the next thread's */
} Batch;

struct ReverseSampler {
    Adjacency reverse;
    uint64_t seed;
    Id *roots;        /* all users, shuffled */
    Coins coins;      /* IC */
    uint32_t *bounds; /* LT: for each edge, the coin's sides up to and including its own */
    Batch *batches;
    int threads;
};

void reverse_sets_free(ReverseSets *sets) {
    array_free(&sets->sizes);
    array_free(&sets->members);
}

static uint32_t *running_sums(const Adjacency *reverse, const float *weights) {
    uint32_t *bounds = g_new(uint32_t, reverse->edges + 1);
    for (Id node = 0; node < reverse->nodes; node++) {
        double sum = 0;
        for (uint32_t edge = reverse->starts[node]; edge < reverse->starts[node + 1]; edge++) {
            sum += weights[edge];
            bounds[edge] = coin_sides(sum);
        }
    }
    return bounds;
}

ReverseSampler *reverse_sampler_new(const Diffusion *diffusion, uint64_t seed) {
    ReverseSampler *sampler = g_new0(ReverseSampler, 1);
    g_autofree float *values = NULL;
    sampler->reverse =
        adjacency_reverse(diffusion->flow, diffusion->flow->nodes, diffusion->values, &values);
    sampler->seed = seed;
    if (diffusion->kind == DIFFUSION_LT) {
        sampler->bounds = running_sums(&sampler->reverse, values);
    } else {
        sampler->coins = coins_new(&(Diffusion){.flow = &sampler->reverse, .values = values});
    }
    Random random = random_stream(seed, STREAM_OF_ROOTS);
    sampler->roots = shuffled_nodes(sampler->reverse.nodes, &random);
    sampler->threads = omp_get_max_threads();
    sampler->batches = g_new0(Batch, (size_t)sampler->threads);
    for (int thread = 0; thread < sampler->threads; thread++) {
        sampler->batches[thread].holders = g_new0(Lanes, sampler->reverse.nodes);
    }
    return sampler;
}

void reverse_sampler_free(ReverseSampler *sampler) {
    for (int thread = 0; thread < sampler->threads; thread++) {
        Batch *batch = &sampler->batches[thread];
        g_free(batch->holders);
        array_free(&batch->users);
        array_free(&batch->user_lanes);
        array_free(&batch->live);
        array_free(&batch->live_lanes);
        reverse_sets_free(&batch->drawn);
    }
    g_free(sampler->batches);
    g_free(sampler->roots);
    g_free(sampler->bounds);
    coins_free(&sampler->coins);
    adjacency_free(&sampler->reverse);
    g_free(sampler);
}

/* In LT a user has at most one live edge coming in. The search for it starts where equal weights
 * would put the coin. */
static size_t pick_edge(const ReverseSampler *sampler, RunKey key, Id user, uint32_t *live) {
    const uint32_t *bounds = sampler->bounds + sampler->reverse.starts[user];
    uint32_t degree = adjacency_degree(&sampler->reverse, user);
    Random random = {(uint64_t)key.high << 32 | (key.low ^ user)};
    uint32_t coin = random_below(&random, COIN_SIDES);
    uint32_t at = (uint32_t)((uint64_t)coin * degree / COIN_SIDES);
    while (at > 0 && coin < bounds[at - 1]) {
        at--;
    }
    while (at < degree && coin >= bounds[at]) {
        at++;
    }
    *live = sampler->reverse.starts[user] + at;
    return at < degree;
}

/* Finds the live edges into the members from `first` on, and returns their number. */
static size_t find_live_edges(const ReverseSampler *sampler, Batch *batch, size_t first) {
    size_t found = 0;
    for (size_t i = first; i < batch->users.count; i++) {
        const Id *user = &batch->users.items[i];
        uint32_t lane = batch->user_lanes.items[i];
        size_t room =
            found + adjacency_degree(&sampler->reverse, *user) + EDGE_PADDING + USUAL_LIVE;
        uint32_t *live = array_reserve(&batch->live, room) + found;
        uint32_t *lanes = array_reserve(&batch->live_lanes, room) + found;
        size_t count = sampler->bounds
                           ? pick_edge(sampler, batch->keys[lane], *user, live)
                           : sampler->coins.flip(&sampler->coins, batch->keys[lane], user, 1, live);
        __builtin_prefetch(&sampler->reverse.targets[sampler->reverse.starts[*user]]);
        for (size_t j = 0; j < USUAL_LIVE; j++) {
            lanes[j] = lane;
        }
        for (size_t j = USUAL_LIVE; j < count; j++) {
            lanes[j] = lane;
        }
        found += count;
    }
    return found;
}

/* Adds each of the batch's `live` users to its set, unless the set has it or is among the `hit`.
 * Returns `hit` with the sets that have now met one of the `wanted`, which may be NULL. */
static Lanes admit_users(Batch *batch, size_t live_count, const bool *wanted, Lanes hit) {
    size_t count = batch->users.count;
    Id *users = array_reserve(&batch->users, count + live_count);
    uint32_t *lanes = array_reserve(&batch->user_lanes, count + live_count);
    for (size_t i = 0; i < live_count; i++) {
        Id user = users[count] = batch->live.items[i];
        uint32_t lane = lanes[count] = batch->live_lanes.items[i];
        hit |= (Lanes)(wanted && wanted[user]) << lane;
        Lanes fresh = (Lanes)1 << lane & ~(batch->holders[user] | hit);
        batch->holders[user] |= fresh;
        count += fresh != 0;
    }
    batch->users.count = count;
    return hit;
}

/* Grows `count` sets from number `first`, each until it is whole or meets one of the `wanted`, and
 * returns those that did. Sets to choose on take every user as a root in turn, which steadies the
 * counts; Chernoff's bounds hold all the more for that (Hoeffding 1963). */
static Lanes grow_batch(const ReverseSampler *sampler, Batch *batch, uint64_t first, uint32_t count,
                        const bool *wanted) {
    uint32_t nodes = sampler->reverse.nodes;
    array_reserve(&batch->live, BATCH);
    array_reserve(&batch->live_lanes, BATCH);
    for (uint32_t lane = 0; lane < count; lane++) {
        uint64_t set = first + lane;
        Random random =
            random_stream(sampler->seed, (wanted ? STREAM_OF_CHECKING : STREAM_OF_CHOOSING) + set);
        batch->keys[lane] = run_key(&random);
        batch->live.items[lane] =
            wanted ? random_below(&random, nodes) : sampler->roots[set % nodes];
        batch->live_lanes.items[lane] = lane;
    }
    Lanes hit = 0;
    batch->users.count = 0;
    for (size_t live_count = count; live_count > 0;) {
        size_t step_start = batch->users.count;
        hit = admit_users(batch, live_count, wanted, hit);
        live_count = find_live_edges(sampler, batch, step_start);
        for (size_t i = 0; i < live_count; i++) {
            batch->live.items[i] = sampler->reverse.targets[batch->live.items[i]];
        }
    }
    for (size_t i = 0; i < batch->users.count; i++) {
        batch->holders[batch->users.items[i]] = 0;
    }
    return hit;
}

/* Sorts the batch's members by set, onto the end of `drawn`. */
static void keep_batch(Batch *batch, uint32_t count) {
    Indices *members = &batch->drawn.members;
    size_t places[BATCH] = {0};
    for (size_t i = 0; i < batch->users.count; i++) {
        places[batch->user_lanes.items[i]]++;
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        size_t size = places[lane];
        array_push(&batch->drawn.sizes, (uint32_t)size);
        places[lane] = members->count;
        members->count += size;
    }
    array_reserve(members, members->count);
    for (size_t i = 0; i < batch->users.count; i++) {
        members->items[places[batch->user_lanes.items[i]]++] = batch->users.items[i];
    }
}

static void hand_over(ReverseSets *own, ReverseSets *sets) {
#pragma omp critical(gather_sets)
    {
        array_append(&sets->sizes, &own->sizes);
        array_append(&sets->members, &own->members);
    }
    own->sizes.count = own->members.count = 0;
}

void reverse_sets_draw(ReverseSampler *sampler, uint64_t first, uint64_t end, ReverseSets *sets) {
    enum { HANDOVER = 1 << 14 }; /* members that a thread gathers between turns at `sets` */
#pragma omp parallel num_threads(sampler->threads)
    {
        Batch *batch = &sampler->batches[omp_get_thread_num()];
#pragma omp for schedule(guided) nowait
        for (uint64_t set = first; set < end; set += BATCH) {
            uint32_t count = (uint32_t)MIN(BATCH, end - set);
            grow_batch(sampler, batch, set, count, NULL);
            keep_batch(batch, count);
            if (batch->drawn.members.count >= HANDOVER) {
                hand_over(&batch->drawn, sets);
            }
        }
        hand_over(&batch->drawn, sets);
    }
}

uint64_t reverse_sets_count_hits(ReverseSampler *sampler, uint64_t first, uint64_t end,
                                 NodeSet users) {
    g_autofree bool *wanted = g_new0(bool, sampler->reverse.nodes);
    for (size_t i = 0; i < users.count; i++) {
        wanted[users.items[i]] = true;
    }
    uint64_t hits = 0;
#pragma omp parallel for num_threads(sampler->threads) schedule(guided) reduction(+ : hits)
    for (uint64_t set = first; set < end; set += BATCH) {
        Batch *batch = &sampler->batches[omp_get_thread_num()];
        Lanes hit = grow_batch(sampler, batch, set, (uint32_t)MIN(BATCH, end - set), wanted);
        hits += (uint64_t)__builtin_popcount(hit);
    }
    return hits;
}
