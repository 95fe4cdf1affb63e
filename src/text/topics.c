#include "text/topics.h"

#include "base/map.h"
#include "base/order.h"

enum { MOST_LEMMAS = 20000 };

void topic_corpus_add(TopicCorpus *corpus, const English *english, size_t document, Text text,
                      Reading *reading) {
    Indices *words = array_slot(&corpus->documents, document, (Indices){0});
    english_read(english, text, reading);
    english_tag(english, reading);
    for (size_t i = 0; !reading->foreign && i < reading->tokens.count; i++) {
        Text lemma = english_content_lemma(english, &reading->tokens.items[i]);
        if (lemma.length > 0) {
            array_push(words, names_add(&corpus->lemmas, lemma));
            corpus->words++;
        }
    }
}

void topic_corpus_free(TopicCorpus *corpus) {
    for (size_t i = 0; i < corpus->documents.count; i++) {
        array_free(&corpus->documents.items[i]);
    }
    array_free(&corpus->documents);
    names_free(&corpus->lemmas);
}

/* Fills `kept`, and returns each of the corpus's lemmas' number there, or NO_ID. The numbers do not
 * depend on the order in which the documents were filled. */
static Id *choose_lemmas(const TopicCorpus *corpus, Names *kept) {
    size_t count = names_count(&corpus->lemmas);
    g_autofree float *documents = g_new0(float, count); /* by the order in which lemmas are met */
    g_autofree Id *lemmas = g_new0(Id, count);          /* likewise */
    g_autofree size_t *last_seen = g_new0(size_t, count);
    g_auto(Map) met = {0};
    for (size_t i = 0; i < corpus->documents.count; i++) {
        const Indices *words = &corpus->documents.items[i];
        for (size_t at = 0; at < words->count; at++) {
            uint32_t place = map_enter(&met, words->items[at], met.count)->value;
            lemmas[place] = words->items[at];
            documents[place] += last_seen[place] != i + 1 ? 1.0F : 0.0F;
            last_seen[place] = i + 1;
        }
    }
    g_autofree uint32_t *order = sorted_order(documents, count);
    Id *numbers = g_new(Id, count);
    for (size_t i = count; i-- > 0;) {
        Id lemma = lemmas[order[i]];
        bool wanted = documents[order[i]] >= 2 && names_count(kept) < MOST_LEMMAS;
        numbers[lemma] = wanted ? names_add(kept, names_text(&corpus->lemmas, lemma)) : NO_ID;
    }
    return numbers;
}

bool topics_fit(Topics *topics, const TopicCorpus *corpus, LdaParameters parameters, Error *error) {
    g_autofree Id *numbers = corpus->words > 0 ? choose_lemmas(corpus, &topics->lemmas) : NULL;
    if (!numbers || names_count(&topics->lemmas) == 0) {
        return true;
    }
    g_auto(WordLists) lists = {0};
    for (size_t i = 0; i < corpus->documents.count; i++) {
        const Indices *words = &corpus->documents.items[i];
        for (size_t at = 0; at < words->count; at++) {
            if (numbers[words->items[at]] != NO_ID) {
                array_push(&lists.words, numbers[words->items[at]]);
            }
        }
        if (words->count > 0) {
            word_lists_end(&lists);
        }
    }
    topics->lda = lda_fit(&lists, names_count(&topics->lemmas), parameters, error);
    return topics->lda != NULL;
}

void topics_add_words(const Topics *topics, const English *english, const Reading *reading,
                      Indices *words) {
    for (size_t i = 0; !reading->foreign && i < reading->tokens.count; i++) {
        Text lemma = english_content_lemma(english, &reading->tokens.items[i]);
        Id word = lemma.length > 0 ? names_find(&topics->lemmas, lemma) : NO_ID;
        if (word < lda_vocabulary_size(topics->lda)) {
            array_push(words, word);
        }
    }
}

bool topics_infer(const Topics *topics, const Indices *words, float *shares) {
    if (words->count == 0 ||
        !lda_infer(topics->lda, (WordList){words->items, words->count}, shares)) {
        return false;
    }
    size_t count = lda_topic_count(topics->lda);
    const float *prior = lda_prior(topics->lda);
    float length = (float)words->count;
    float total = length;
    for (size_t topic = 0; topic < count; topic++) {
        total += prior[topic];
    }
    for (size_t topic = 0; topic < count; topic++) {
        shares[topic] = CLAMP((shares[topic] * total - prior[topic]) / length, 0, 1);
    }
    return true;
}

void topics_save(const Topics *topics, Buffer *out, const char *key) {
    pack_map(out, key, topics->lda ? 2 : 0);
    if (topics->lda) {
        pack_names(out, "lemmas", &topics->lemmas);
        lda_save(topics->lda, out, "lda");
    }
}

bool topics_load(Topics *topics, Packed saved, Error *error) {
    if (packed_entry_count(saved) == 0) {
        return true;
    }
    packed_names(saved, "lemmas", &topics->lemmas);
    topics->lda = lda_load(packed_member(saved, "lda"), error);
    return topics->lda != NULL;
}

void topics_free(Topics *topics) {
    names_free(&topics->lemmas);
    g_clear_pointer(&topics->lda, lda_free);
}
