/* A linear support vector machine over an article's grams. A gram counts by the log of its repeats,
 * by its rarity, and by how unevenly the labels use it. */
#pragma once

#include "news/gist.h"
#include "news/glossary.h"

/* The grams that a model may weigh. Choosing them takes no label. */
Glossary gram_glossary_of(const Selection *articles);

typedef struct {
    uint32_t term;
    float size;
} GramCount;

typedef ARRAY(GramCount) GramCounts;

GramCounts gram_counts_of(const Glossary *terms, const Gist *article);

typedef struct {
    const GramCounts *grams;
    bool fake;
} WordExample;

typedef struct {
    float scale, weight;
} GramWeight;

/* Starts as {0}. */
typedef struct {
    ARRAY(GramWeight) weights; /* by term */
    float intercept;
} WordModel;

/* Both labels weigh the same. With only one of them, the model's margin is always 0. */
WordModel word_model_fit(const Glossary *terms, const WordExample *examples, size_t count);

/* Above 0 for fake. */
float word_model_margin(const WordModel *model, const Glossary *terms, const GramCounts *grams);

void word_model_save(const WordModel *model, Buffer *out, const char *key);

/* False if `saved` is damaged. */
bool word_model_load(WordModel *model, Packed saved, const Glossary *terms);

void word_model_free(WordModel *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WordModel, word_model_free)
