#include "news/embedder.h"

#include "news/glossary.h"
#include "text/vector_files.h"

enum { TERM_LIMIT = 200000, COMMON_WORDS = 50000 };

struct Embedder {
    Glossary terms;
    Doc2Vec *doc2vec; /* or NULL */
    Vectors given;    /* by term, or by sentence */
    bool by_sentence;
};

Embedder *embedder_fit(const Selection *articles, Doc2VecParameters parameters) {
    g_auto(TermCounter) counter = {0};
    for (size_t article = 0, seen = 0; article < articles->count; article++) {
        const Indices *words = &articles->items[article]->words.words;
        for (size_t i = 0; i < words->count; i++) {
            term_counter_add(&counter, words->items[i], seen++);
        }
    }
    Embedder *embedder = g_atomic_rc_box_new0(Embedder);
    embedder->terms = glossary_of(&counter, 2, TERM_LIMIT);
    g_auto(WordLists) corpus = {0};
    for (size_t article = 0; article < articles->count; article++) {
        const WordLists *sentences = &articles->items[article]->words;
        for (size_t i = 0; i < word_lists_count(sentences); i++) {
            glossary_number(&embedder->terms, word_lists_at(sentences, i), &corpus.words);
            word_lists_end(&corpus);
        }
    }
    embedder->doc2vec = doc2vec_fit(&corpus, embedder->terms.keys.count, parameters);
    return embedder;
}

static bool is_among(const void *hashes, Text word) {
    return map_get(hashes, word_hash(word)) != MAP_ABSENT;
}

Embedder *embedder_of_words(const char *path, const Gists *articles, Error *error) {
    g_auto(Map) used = {0};
    for (size_t article = 0; article < articles->count; article++) {
        const Indices *hashes = &articles->items[article].words.words;
        for (size_t i = 0; i < hashes->count; i++) {
            map_add(&used, hashes->items[i], 0);
        }
    }
    g_auto(Names) words = {0};
    g_auto(Vectors) vectors = {0};
    WordChoice choice = {COMMON_WORDS, is_among, &used};
    if (!word_vectors_read(path, choice, &words, &vectors, error)) {
        return NULL;
    }
    g_autoptr(Embedder) embedder = g_atomic_rc_box_new0(Embedder);
    embedder->given = vectors_of(vectors.dimensions, 0);
    bool any_used = false;
    for (Id word = 0; word < names_count(&words); word++) {
        if (glossary_add(&embedder->terms, word_hash(names_text(&words, word)))) {
            vectors_add(&embedder->given, vectors_row(&vectors, word));
        }
        any_used |= is_among(&used, names_text(&words, word));
    }
    if (!any_used) {
        error_set(error, ERROR_DATA, "%s has none of the words of the text", path);
        return NULL;
    }
    return g_steal_pointer(&embedder);
}

Embedder *embedder_of_sentences(const char *path, Gists *articles, Error *error) {
    g_autoptr(Embedder) embedder = g_atomic_rc_box_new0(Embedder);
    embedder->by_sentence = true;
    if (!npy_read(path, &embedder->given, error)) {
        return NULL;
    }
    size_t sentences = 0;
    for (size_t i = 0; i < articles->count; i++) {
        articles->items[i].first_vector = sentences;
        sentences += articles->items[i].sentences.count;
    }
    if (sentences != vectors_count(&embedder->given)) {
        error_set(
            error, ERROR_DATA,
            "%s has %zu rows, but there are %zu sentences; `reshare news sentences` lists them",
            path, vectors_count(&embedder->given), sentences);
        return NULL;
    }
    return g_steal_pointer(&embedder);
}

Embedder *embedder_share(Embedder *embedder) {
    return g_atomic_rc_box_acquire(embedder);
}

static void clear(void *box) {
    Embedder *embedder = box;
    glossary_free(&embedder->terms);
    doc2vec_free(embedder->doc2vec);
    vectors_free(&embedder->given);
}

void embedder_release(Embedder *embedder) {
    if (embedder) {
        g_atomic_rc_box_release_full(embedder, clear);
    }
}

size_t embedder_dimensions(const Embedder *embedder) {
    return embedder->doc2vec ? doc2vec_dimensions(embedder->doc2vec) : embedder->given.dimensions;
}

static void average_words(const Vectors *given, const Indices *numbers, float *row) {
    memset(row, 0, given->stride * sizeof *row);
    for (size_t i = 0; i < numbers->count; i++) {
        const float *word = vectors_row(given, numbers->items[i]);
        for (size_t at = 0; at < given->dimensions; at++) {
            row[at] += word[at];
        }
    }
    vector_normalise(row, given->dimensions);
}

void embedder_embed(const Embedder *embedder, WordList words, float *row) {
    g_assert(!embedder->by_sentence);
    Indices numbers = {0};
    glossary_number(&embedder->terms, words, &numbers);
    if (embedder->doc2vec) {
        doc2vec_infer(embedder->doc2vec, (WordList){numbers.items, numbers.count}, row);
    } else {
        average_words(&embedder->given, &numbers, row);
    }
    array_free(&numbers);
}

void embedder_add_sentences(const Embedder *embedder, const Gist *article, Vectors *vectors) {
    for (size_t i = 0; i < article->sentences.count; i++) {
        if (embedder->by_sentence) {
            vectors_add(vectors, vectors_row(&embedder->given, article->first_vector + i));
        } else {
            embedder_embed(embedder, word_lists_at(&article->words, i), vectors_add(vectors, NULL));
        }
    }
}

void embedder_save(const Embedder *embedder, Buffer *out, const char *key) {
    g_assert(!embedder->by_sentence);
    pack_map(out, key, 2);
    glossary_save(&embedder->terms, out, "terms");
    if (embedder->doc2vec) {
        doc2vec_save(embedder->doc2vec, out, "doc2vec");
    } else {
        vectors_save(&embedder->given, out, "words");
    }
}

Embedder *embedder_load(Packed saved) {
    g_autoptr(Embedder) embedder = g_atomic_rc_box_new0(Embedder);
    glossary_load(&embedder->terms, saved, "terms");
    embedder->doc2vec = doc2vec_load(packed_member(saved, "doc2vec"));
    bool sound =
        embedder->doc2vec || (vectors_load(&embedder->given, packed_member(saved, "words")) &&
                              vectors_count(&embedder->given) == embedder->terms.keys.count);
    return sound ? g_steal_pointer(&embedder) : NULL;
}
