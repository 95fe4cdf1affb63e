/* Fits Doc2Vec by stochastic gradient descent. The texts and the words are each dealt into a fixed
 * number of parts. Blocks that share neither part run at once without touching the same vector
 * (Gemulla et al. 2011), so there are no races and nothing to merge. */

#include "base/meter.h"
#include "text/doc2vec_model.h"

enum {
    DEFAULT_DIMENSIONS = 20,
    LEAST_EPOCHS = 10,
    MOST_EPOCHS = 100,
    WANTED_STEPS = 4000000,
    MOST_PARTS = 8,
    WORDS_IN_PART = 256, /* at least, so that a part has varied noise */
};

static const float FIRST_RATE = 0.08F;

typedef struct {
    uint32_t text, word;
} Occurrence;

typedef ARRAY(Occurrence) Block;

typedef struct {
    Doc2Vec *model;
    Vectors texts;
    size_t parts;
    Block blocks[MOST_PARTS][MOST_PARTS]; /* by the text's part, then the word's */
    Indices noise[MOST_PARTS];
} Fit;

/* The texts go in a shuffled order, in case the corpus is sorted by subject. */
static void deal_blocks(Fit *fit, const WordLists *corpus, Random *random) {
    size_t count = word_lists_count(corpus);
    g_autofree uint32_t *order = g_new(uint32_t, count);
    for (uint32_t text = 0; text < count; text++) {
        order[text] = text;
    }
    random_choose(random, order, count, count);
    for (uint32_t text = 0; text < count; text++) {
        WordList words = word_lists_at(corpus, order[text]);
        Block *blocks = fit->blocks[text * fit->parts / count];
        for (size_t i = 0; i < words.count; i++) {
            Block *block = &blocks[word_part(words.items[i], fit->parts)];
            array_push(block, (Occurrence){text, words.items[i]});
        }
        float *row = vectors_row(&fit->texts, text);
        for (size_t i = 0; i < fit->texts.dimensions; i++) {
            row[i] = (float)((2 * random_unit(random) - 1) / (double)fit->texts.dimensions);
        }
    }
}

VECTOR_CLONES static void learn_block(const Fit *fit, size_t text_part, size_t part, float rate,
                                      Random random) {
    const Block *block = &fit->blocks[text_part][part];
    const float *kept = fit->model->kept.items;
    Vectors words = fit->model->words;
    Indices noise = fit->noise[part];
    for (size_t i = 0; i < block->count; i++) {
        Occurrence at = block->items[i];
        if (random_unit(&random) < kept[at.word]) {
            float *text = vectors_row(&fit->texts, at.text);
            doc2vec_step(&words, &noise, &random, at.word, text, rate, true);
        }
    }
}

static void learn(const Fit *fit, size_t epochs, uint64_t seed) {
    size_t parts = fit->parts, rounds = epochs * parts;
    g_autoptr(Meter) meter = meter_new("Fitting Doc2Vec", rounds * parts);
#pragma omp parallel if (parts > 1)
    for (size_t round = 0; round < rounds; round++) {
        float rate = FIRST_RATE * (float)(rounds - round) / (float)rounds;
#pragma omp for schedule(dynamic)
        for (size_t part = 0; part < parts; part++) {
            Random random = random_stream(seed, 1 + round * parts + part);
            learn_block(fit, (part + round) % parts, part, rate, random);
            meter_step(meter);
        }
    }
}

static Doc2Vec *model_of(const WordLists *corpus, size_t vocabulary, size_t dimensions) {
    Doc2Vec *model = g_new0(Doc2Vec, 1);
    model->words = vectors_of(dimensions, vocabulary);
    model->counts = (Indices){g_new0(uint32_t, vocabulary + 1), vocabulary, vocabulary};
    for (size_t i = 0; i < corpus->words.count; i++) {
        g_assert(corpus->words.items[i] < vocabulary);
        model->counts.items[corpus->words.items[i]]++;
    }
    doc2vec_finish(model);
    return model;
}

Doc2Vec *doc2vec_fit(const WordLists *corpus, size_t vocabulary, Doc2VecParameters parameters) {
    size_t dimensions = parameters.dimensions ? parameters.dimensions : DEFAULT_DIMENSIONS;
    size_t epochs = CLAMP(WANTED_STEPS / (corpus->words.count + 1), LEAST_EPOCHS, MOST_EPOCHS);
    Fit fit = {.model = model_of(corpus, vocabulary, dimensions),
               .texts = vectors_of(dimensions, word_lists_count(corpus)),
               .parts = CLAMP(vocabulary / WORDS_IN_PART, 1, MOST_PARTS)};
    Random random = random_stream(parameters.seed, 0);
    deal_blocks(&fit, corpus, &random);
    for (size_t part = 0; part < fit.parts; part++) {
        fit.noise[part] = noise_table(&fit.model->counts, part, fit.parts);
    }
    learn(&fit, parameters.epochs ? parameters.epochs : epochs, parameters.seed);
    for (size_t part = 0; part < fit.parts; part++) {
        array_free(&fit.noise[part]);
        for (size_t other = 0; other < fit.parts; other++) {
            array_free(&fit.blocks[part][other]);
        }
    }
    vectors_free(&fit.texts);
    return fit.model;
}
