/* The topics of a new text, by zero-order collapsed variational Bayes (Asuncion et al. 2009): the
 * Gibbs update with each word spread over the topics instead of drawn. */

#include <math.h>

#include "base/order.h"
#include "text/lda_model.h"

enum { MAX_PASSES = 20 };

/* The passes end when less than this part of the text changes topic in one. */
static const float SETTLED = 0.01F;

typedef struct {
    size_t count;
    uint32_t *words; /* distinct */
    uint32_t *times; /* how often each occurs */
    size_t length;   /* the sum of `times` */
} Bag;

/* The caller frees `words`, which `times` lies behind. */
static Bag bag_of(const Lda *lda, WordList text) {
    Bag bag = {.words = g_new(uint32_t, 2 * text.count + 1)};
    bag.times = bag.words + text.count;
    for (size_t i = 0; i < text.count; i++) {
        bag.words[bag.length] = text.items[i];
        bag.length += text.items[i] < lda->vocabulary;
    }
    sort_indices(bag.words, bag.length);
    for (size_t i = 0; i < bag.length; i++) {
        if (bag.count == 0 || bag.words[i] != bag.words[bag.count - 1]) {
            bag.words[bag.count] = bag.words[i];
            bag.times[bag.count++] = 0;
        }
        bag.times[bag.count - 1]++;
    }
    return bag;
}

/* Spreads each word anew, given the others. `spreads` has a row per word, and `counts` is their
 * sum. The new sum is built apart, so no word waits for the one before it. */
VECTOR_CLONES static void spread_words(const Lda *lda, const Bag *bag, float *spreads,
                                       const float *counts, float *new_counts) {
    size_t vectors = lda->stride / LANE_WIDTH;
    const FloatLanes *prior = (const FloatLanes *)lda->prior, *before = (const FloatLanes *)counts;
    FloatLanes *after = (FloatLanes *)new_counts;
    memset(new_counts, 0, lda->stride * sizeof *new_counts);
    for (size_t i = 0; i < bag->count; i++) {
        const FloatLanes *chances = (const FloatLanes *)lda_word_chances(lda, bag->words[i]);
        FloatLanes *spread = (FloatLanes *)spreads + i * vectors;
        FloatLanes sum = {0};
        for (size_t v = 0; v < vectors; v++) {
            spread[v] = chances[v] * (before[v] - spread[v] + prior[v]);
            sum += spread[v];
        }
        float scale = 1 / lanes_sum(sum), times = (float)bag->times[i];
        for (size_t v = 0; v < vectors; v++) {
            spread[v] *= scale;
            after[v] += spread[v] * times;
        }
    }
}

/* How much of the text changed topic, twice over. */
VECTOR_CLONES static float change_between(const float *before, const float *after, size_t stride) {
    float sums[LANE_WIDTH] = {0};
    for (size_t first = 0; first < stride; first += LANE_WIDTH) {
#pragma omp simd
        for (size_t lane = 0; lane < LANE_WIDTH; lane++) {
            sums[lane] += fabsf(after[first + lane] - before[first + lane]);
        }
    }
    return lanes_sum(*(const FloatLanes *)sums);
}

bool lda_infer(const Lda *lda, WordList text, float *shares) {
    Bag bag = bag_of(lda, text);
    g_autofree float *memory = g_new0(float, (bag.count + 2) * lda->stride);
    float *counts = memory, *previous = memory + lda->stride, *spreads = previous + lda->stride;
    float moved = INFINITY;
    for (int pass = 0; pass < MAX_PASSES && moved > 2 * SETTLED * (float)bag.length; pass++) {
        float *spare = previous;
        previous = counts;
        counts = spare;
        spread_words(lda, &bag, spreads, previous, counts);
        moved = change_between(previous, counts, lda->stride);
    }
    float total = 0;
    for (size_t topic = 0; topic < lda->topics; topic++) {
        shares[topic] = counts[topic] + lda->prior[topic];
        total += shares[topic];
    }
    float scale = bag.length > 0 ? 1 / total : NAN;
    for (size_t topic = 0; topic < lda->topics; topic++) {
        shares[topic] *= scale;
    }
    g_free(bag.words);
    return bag.length > 0;
}

typedef struct {
    double log_chance;
    size_t words;
} Completion;

static Completion complete_text(const Lda *lda, WordList text) {
    g_autofree uint32_t *even = g_new0(uint32_t, text.count / 2 + 1);
    for (size_t i = 0; i < text.count; i += 2) {
        even[i / 2] = text.items[i];
    }
    float shares[LDA_TOPIC_LIMIT] = {0};
    Completion completion = {0};
    if (lda_infer(lda, (WordList){even, (text.count + 1) / 2}, shares)) {
        for (size_t i = 1; i < text.count; i += 2) {
            if (text.items[i] < lda->vocabulary) {
                const float *chances = lda_word_chances(lda, text.items[i]);
                completion.log_chance += logf(lanes_dot(shares, chances, lda->stride));
                completion.words++;
            }
        }
    }
    return completion;
}

double lda_perplexity(const Lda *lda, const WordLists *texts) {
    size_t count = word_lists_count(texts);
    g_autofree Completion *each = g_new(Completion, count);
#pragma omp parallel for schedule(dynamic, 16)
    for (size_t i = 0; i < count; i++) {
        each[i] = complete_text(lda, word_lists_at(texts, i));
    }
    Completion all = {0};
    for (size_t i = 0; i < count; i++) {
        all.log_chance += each[i].log_chance;
        all.words += each[i].words;
    }
    return all.words > 0 ? exp(-all.log_chance / (double)all.words) : NAN;
}
