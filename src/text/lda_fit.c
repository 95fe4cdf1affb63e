/* Runs the Gibbs chain. A sweep goes through the corpus in rounds of a few fixed shards: the
 * threads draw a round's shards, and then the moves are counted. The model is the mean of the last
 * states, which predicts new text better than any one of them. */

#include "base/meter.h"
#include "text/lda_prior.h"

enum {
    DEFAULT_SWEEPS = 150,
    SHARD_WORDS = 4096,
    LEAST_ROUNDS = 16, /* in a sweep, so that the counts which a shard sees are fresh */
    MOST_SHARDS_IN_ROUND = 64,
    PRIOR_INTERVAL = 10, /* sweeps */
    STATES_AVERAGED = 10,
    WORDS_WORTH_THREADS = 100000,
};

/* The prior on a topic's words falls from the first to the last over half of the sweeps, so that
 * words do not stick to the topics that they first meet. */
static const float FIRST_SMOOTHING = 0.3F, LAST_SMOOTHING = 0.01F;

typedef ARRAY(LdaMove) Moves;

typedef struct {
    LdaChain chain;
    ARRAY(LdaShard) shards;
    size_t round_size; /* in shards */
    Moves moves[MOST_SHARDS_IN_ROUND];
    int64_t totals[LDA_TOPIC_LIMIT]; /* words in each topic */
} Fit;

static void cut_shards(Fit *fit, uint64_t seed) {
    const WordLists *corpus = fit->chain.corpus;
    size_t texts = word_lists_count(corpus);
    size_t size = MIN(SHARD_WORDS, corpus->words.count / (2 * LEAST_ROUNDS));
    for (size_t first = 0, end = 1; end <= texts; end++) {
        if (word_lists_start(corpus, end) - word_lists_start(corpus, first) > size ||
            end == texts) {
            array_push(&fit->shards, (LdaShard){first, end, random_stream(seed, end)});
            first = end;
        }
    }
    fit->round_size = CLAMP(fit->shards.count / LEAST_ROUNDS / 2 * 2, 2, MOST_SHARDS_IN_ROUND);
}

static void update_scales(Fit *fit) {
    const Lda *lda = fit->chain.lda;
    float unseen = (float)lda->vocabulary * lda->smoothing;
    for (size_t topic = 0; topic < lda->topics; topic++) {
        fit->chain.scales[topic] = 1 / ((float)fit->totals[topic] + unseen);
    }
}

static void start_chain(Fit *fit, const WordLists *corpus, const Lda *lda, uint64_t seed) {
    fit->chain = (LdaChain){
        .corpus = corpus,
        .lda = lda,
        .topics = g_new(uint16_t, corpus->words.count),
        .word_counts = g_aligned_alloc0(lda->vocabulary * lda->stride, sizeof(int32_t), 64),
        .scales = g_new0(float, lda->stride)};
    Random random = random_stream(seed, 0);
    for (size_t i = 0; i < corpus->words.count; i++) {
        g_assert(corpus->words.items[i] < lda->vocabulary);
        uint32_t topic = random_below(&random, lda->topics);
        fit->chain.topics[i] = (uint16_t)topic;
        fit->chain.word_counts[corpus->words.items[i] * lda->stride + topic]++;
        fit->totals[topic]++;
    }
    cut_shards(fit, seed);
}

static void draw_shard(const LdaChain *chain, LdaShard *shard, Moves *moves) {
    array_reserve(moves, word_lists_start(chain->corpus, shard->end) -
                             word_lists_start(chain->corpus, shard->first));
    moves->count = lda_sample_shard(chain, shard, moves->items);
}

static void count_moves(Fit *fit, size_t shards) {
    size_t stride = fit->chain.lda->stride;
    for (const Moves *moves = fit->moves; moves < fit->moves + shards; moves++) {
        for (size_t i = 0, count = moves->count; i < count; i++) {
            LdaMove move = moves->items[i];
            int32_t *counts = fit->chain.word_counts + move.word * stride;
            counts[move.from]--;
            counts[move.to]++;
            fit->totals[move.from]--;
            fit->totals[move.to]++;
        }
    }
    update_scales(fit);
}

static void sweep(Fit *fit) {
#pragma omp parallel if (fit->chain.corpus->words.count >= WORDS_WORTH_THREADS)
    for (size_t first = 0; first < fit->shards.count; first += fit->round_size) {
        size_t count = MIN(fit->round_size, fit->shards.count - first);
#pragma omp for schedule(dynamic)
        for (size_t i = 0; i < count; i++) {
            draw_shard(&fit->chain, &fit->shards.items[first + i], &fit->moves[i]);
        }
#pragma omp single
        count_moves(fit, count);
    }
}

static void add_state(const LdaChain *chain, float *sums) {
    for (size_t cell = 0; cell < chain->lda->vocabulary * chain->lda->stride; cell++) {
        sums[cell] += (float)chain->word_counts[cell];
    }
}

static void keep_means(Lda *lda, const float *sums, uint32_t states) {
    for (uint32_t cell = 0; cell < lda->vocabulary * lda->stride; cell++) {
        if (sums[cell] > 0) {
            array_push(&lda->cells, cell);
            array_push(&lda->counts, sums[cell] / (float)states);
        }
    }
}

static void run_chain(Fit *fit, Lda *lda, uint32_t sweeps) {
    g_autofree float *sums = g_new0(float, lda->vocabulary * lda->stride);
    uint32_t spacing = MAX(sweeps / (4 * STATES_AVERAGED), 1), states = 0;
    g_autoptr(Meter) meter = meter_new("Fitting topics", sweeps);
    for (uint32_t done = 1; done <= sweeps; done++) {
        float early = MAX(1 - 2 * (float)done / (float)sweeps, 0);
        lda->smoothing =
            LAST_SMOOTHING * vector_exp2(early * log2f(FIRST_SMOOTHING / LAST_SMOOTHING));
        update_scales(fit);
        sweep(fit);
        meter_step(meter);
        if (done % PRIOR_INTERVAL == 0 && done > PRIOR_INTERVAL) {
            lda_learn_prior(&fit->chain, lda->prior);
        }
        uint32_t left = sweeps - done;
        if (left % spacing == 0 && left / spacing < STATES_AVERAGED && left <= sweeps / 4) {
            add_state(&fit->chain, sums);
            states++;
        }
    }
    keep_means(lda, sums, states);
}

static void fit_free(Fit *fit) {
    g_free(fit->chain.topics);
    g_aligned_free(fit->chain.word_counts);
    g_free(fit->chain.scales);
    array_free(&fit->shards);
    for (size_t i = 0; i < MOST_SHARDS_IN_ROUND; i++) {
        array_free(&fit->moves[i]);
    }
}

static bool check_problem(const WordLists *corpus, size_t vocabulary, size_t topics, Error *error) {
    if (topics < 1 || topics > LDA_TOPIC_LIMIT) {
        return fail_usage(error, "a topic model has from 1 to %d topics", LDA_TOPIC_LIMIT);
    }
    if (corpus->words.count == 0) {
        return fail(error, "there are no words to find topics in");
    }
    if (corpus->words.count > INT32_MAX || vocabulary > LDA_CELL_LIMIT / topics) {
        return fail(error, "%zu words of %zu kinds are too many for a model of %zu topics",
                    corpus->words.count, vocabulary, topics);
    }
    return true;
}

Lda *lda_fit(const WordLists *corpus, size_t vocabulary, LdaParameters parameters, Error *error) {
    if (!check_problem(corpus, vocabulary, parameters.topics, error)) {
        return NULL;
    }
    Lda *lda = lda_new(parameters.topics, vocabulary);
    float mean_length = (float)corpus->words.count / (float)word_lists_count(corpus);
    for (size_t topic = 0; topic < lda->topics; topic++) {
        lda->prior[topic] = CLAMP(mean_length / (float)lda->topics, 0.05F, 1.0F);
    }
    Fit fit = {0};
    start_chain(&fit, corpus, lda, parameters.seed);
    run_chain(&fit, lda, parameters.sweeps ? parameters.sweeps : DEFAULT_SWEEPS);
    fit_free(&fit);
    lda_finish(lda);
    return lda;
}
