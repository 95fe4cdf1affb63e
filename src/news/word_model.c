#include "news/word_model.h"

#include <math.h>

#include "base/meter.h"
#include "base/renumbering.h"
#include "news/grams.h"
#include "news/sparse_svm.h"

enum { TERM_LIMIT = 400000 };

static const float COST = 1.5F;

/* The squared length that an article's grams of each kind are scaled to. */
static const float kind_weights[GRAM_KIND_MASK + 1] = {
    [GRAM_WORD] = 1,
    [GRAM_PAIR] = 1,
    [GRAM_TITLE_WORDS] = 0.2F,
    [GRAM_TITLE_LETTERS] = 0.3F,
    [GRAM_TITLE_SHAPE] = 0.05F,
    [GRAM_TRIPLE] = 1,
    [GRAM_LEAD] = 0.3F,
    [GRAM_TAGS] = 0.3F,
    [GRAM_LENGTH] = 0.05F,
};

static size_t kind_of(const Glossary *terms, uint32_t term) {
    return terms->keys.items[term] & GRAM_KIND_MASK;
}

Glossary gram_glossary_of(const Selection *articles) {
    g_auto(TermCounter) counter = {0};
    g_autoptr(Meter) meter = meter_new("Counting words", articles->count);
    for (size_t article = 0; article < articles->count; article++) {
        const Indices *grams = &articles->items[article]->grams;
        for (size_t i = 0; i < grams->count; i++) {
            term_counter_add(&counter, grams->items[i], article);
        }
        meter_step(meter);
    }
    return glossary_of(&counter, 2, TERM_LIMIT);
}

GramCounts gram_counts_of(const Glossary *terms, const Gist *article) {
    Indices numbers = {0};
    glossary_number(terms, (WordList){article->grams.items, article->grams.count}, &numbers);
    GramCounts counts = {0};
    for (size_t start = 0, end = 1; end <= numbers.count; end++) {
        if (end == numbers.count || numbers.items[end] != numbers.items[start]) {
            array_push(&counts, (GramCount){numbers.items[start], 1 + logf((float)(end - start))});
            start = end;
        }
    }
    array_free(&numbers);
    array_shrink(&counts);
    return counts;
}

static void set_scales(WordModel *model, const Glossary *terms, const WordExample *examples,
                       size_t count) {
    size_t term_count = terms->keys.count;
    g_autofree uint32_t *articles = g_new0(uint32_t, 2 * term_count + 1); /* by term, then label */
    for (const WordExample *example = examples; example < examples + count; example++) {
        for (size_t i = 0; i < example->grams->count; i++) {
            articles[2 * example->grams->items[i].term + example->fake]++;
        }
    }
    double totals[GRAM_KIND_MASK + 1][2] = {0};
    for (uint32_t i = 0; i < 2 * term_count; i++) {
        totals[kind_of(terms, i / 2)][i % 2] += articles[i] + 1;
    }
    for (uint32_t term = 0; term < term_count; term++) {
        const double *total = totals[kind_of(terms, term)];
        double real = articles[2 * term], fake = articles[2 * term + 1];
        double rarity = 1 + log((double)(count + 1) / (real + fake + 1));
        double lean = fabs(log((fake + 1) / total[1] * total[0] / (real + 1)));
        array_push(&model->weights,
                   (GramWeight){real + fake >= 2 ? (float)(rarity * sqrt(lean)) : 0, 0});
    }
}

/* Fills a cell for each gram that counts, and returns their number. */
static size_t scale_grams(const WordModel *model, const Glossary *terms, const GramCounts *grams,
                          SparseCell *cells) {
    float squares[GRAM_KIND_MASK + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < grams->count; i++) {
        GramCount gram = grams->items[i];
        float value = gram.size * model->weights.items[gram.term].scale;
        squares[kind_of(terms, gram.term)] += value * value;
        cells[count] = (SparseCell){gram.term, value};
        count += value != 0;
    }
    float scales[GRAM_KIND_MASK + 1];
    for (size_t kind = 0; kind <= GRAM_KIND_MASK; kind++) {
        scales[kind] = squares[kind] > 0 ? sqrtf(kind_weights[kind] / squares[kind]) : 0;
    }
    for (size_t i = 0; i < count; i++) {
        cells[i].value *= scales[kind_of(terms, cells[i].column)];
    }
    return count;
}

/* The intercept is the weight of a last column, which is always 1. */
static void solve(WordModel *model, const SparseRow *rows, size_t count) {
    size_t term_count = model->weights.count;
    g_autofree float *weights = sparse_svm_fit(rows, count, term_count + 1);
    for (size_t term = 0; term < term_count; term++) {
        model->weights.items[term].weight = weights[term];
    }
    model->intercept = weights[term_count];
}

WordModel word_model_fit(const Glossary *terms, const WordExample *examples, size_t count) {
    WordModel model = {0};
    set_scales(&model, terms, examples, count);
    size_t cell_count = 0, of_label[2] = {0};
    for (size_t i = 0; i < count; i++) {
        cell_count += examples[i].grams->count + 1;
        of_label[examples[i].fake]++;
    }
    if (of_label[0] == 0 || of_label[1] == 0) {
        return model;
    }
    g_autofree SparseCell *cells = g_new(SparseCell, cell_count);
    g_autofree SparseRow *rows = g_new(SparseRow, count);
    for (size_t i = 0, filled = 0; i < count; i++) {
        SparseCell *own = cells + filled;
        size_t length = scale_grams(&model, terms, examples[i].grams, own);
        own[length++] = (SparseCell){(uint32_t)terms->keys.count, 1};
        rows[i] = (SparseRow){own, length, examples[i].fake ? 1.0F : -1.0F,
                              COST * (float)count / 2 / (float)of_label[examples[i].fake]};
        filled += length;
    }
    solve(&model, rows, count);
    return model;
}

float word_model_margin(const WordModel *model, const Glossary *terms, const GramCounts *grams) {
    g_autofree SparseCell *cells = g_new(SparseCell, grams->count + 1);
    double margin = model->intercept;
    for (size_t i = 0, count = scale_grams(model, terms, grams, cells); i < count; i++) {
        margin += cells[i].value * model->weights.items[cells[i].column].weight;
    }
    return (float)margin;
}

void word_model_save(const WordModel *model, Buffer *out, const char *key) {
    pack_map(out, key, 2);
    pack_array(out, "weights", &model->weights);
    pack_number(out, "intercept", model->intercept);
}

bool word_model_load(WordModel *model, Packed saved, const Glossary *terms) {
    packed_array(saved, "weights", &model->weights);
    model->intercept = (float)packed_number(saved, "intercept");
    bool sound = isfinite(model->intercept) && model->weights.count == terms->keys.count;
    for (size_t i = 0; i < model->weights.count; i++) {
        sound &= isfinite(model->weights.items[i].scale + model->weights.items[i].weight);
    }
    return sound;
}

void word_model_free(WordModel *model) {
    array_free(&model->weights);
}
