/* All that the models need of one article, from one reading of it. Words are kept as hashes, so a
 * gist depends on no other article and on nothing learnt. */
#pragma once

#include "news/articles.h"
#include "news/copies.h"
#include "text/style.h"
#include "text/word_lists.h"

/* Later sentences are left out, which bounds what one article can cost a search. */
enum { SENTENCE_LIMIT = 5000 };

typedef struct {
    const Article *article;
    size_t word_count;            /* of the body */
    ARRAY(Text) sentences;        /* of the body, as written; those that hold a word */
    WordLists words;              /* by sentence */
    WordLists lemmas;             /* by sentence: its nouns, verbs, adjectives and adverbs */
    Indices grams;                /* see news/grams.h; empty without lexicons */
    float style[2 * STYLE_COUNT]; /* of the title, then of the body; NaN without lexicons */
    float sentiment;              /* VADER's compound score of the body; NaN without VADER */
    Sketch sketch;
    Id site;             /* a hash, or NO_ID */
    size_t first_vector; /* the row of its first sentence among ready sentence vectors */
} Gist;

/* Borrowed gists. */
typedef ARRAY(const Gist *) Selection;

static inline void selection_free(Selection *selection) {
    array_free(selection);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_free)

static inline uint32_t word_hash(Text word) {
    return (uint32_t)text_hash(word);
}

static inline Label gist_label(const Gist *gist) {
    return gist->article->label;
}

/* `english` was loaded WITH_LEMMAS, and for a classifier WITH_LEXICONS too. The article must
 * outlive its gist. */
Gist gist_of(const English *english, const Article *article);

void gist_free(Gist *gist);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gist, gist_free)

typedef ARRAY(Gist) Gists;

/* One for each article, made on several threads. */
Gists gists_of(const English *english, const Articles *articles);

Selection gists_select_all(const Gists *gists);

void gists_free(Gists *gists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gists, gists_free)
