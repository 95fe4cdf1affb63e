#include "news/gist.h"

#include <math.h>

#include "base/meter.h"
#include "base/renumbering.h"
#include "news/grams.h"

static void add_sentence(Gist *gist, const English *english, const Tokens *tokens, size_t start,
                         size_t end) {
    size_t words_before = gist->words.words.count;
    for (const Token *token = tokens->items + start; token < tokens->items + end; token++) {
        if (token_is_word(token)) {
            array_push(&gist->words.words, word_hash(token->folded));
            Text lemma = english_content_lemma(english, token);
            if (lemma.length > 0) {
                array_push(&gist->lemmas.words, word_hash(lemma));
            }
        }
    }
    if (gist->words.words.count > words_before) {
        array_push(&gist->sentences, tokens_text(tokens, start, end));
        word_lists_end(&gist->words);
        word_lists_end(&gist->lemmas);
    }
}

static void read_part(const English *english, Text text, Reading *reading, float *style) {
    english_read(english, text, reading);
    english_tag(english, reading);
    for (size_t i = 0; i < STYLE_COUNT; i++) {
        style[i] = NAN;
    }
    if (english->lexicon) {
        style_measure(english, reading, style);
    }
}

static Sketch sketch_of_tokens(const Tokens *tokens) {
    Indices words = {0};
    for (size_t i = 0; i < tokens->count; i++) {
        if (token_is_word(&tokens->items[i])) {
            array_push(&words, word_hash(tokens->items[i].folded));
        }
    }
    Sketch sketch = sketch_of(&words);
    array_free(&words);
    return sketch;
}

Gist gist_of(const English *english, const Article *article) {
    Text site = article_site(article);
    Gist gist = {.article = article, .site = site.length > 0 ? word_hash(site) : NO_ID};
    g_auto(Reading) title = {0};
    g_auto(Reading) body = {0};
    read_part(english, article->title, &title, gist.style);
    read_part(english, article->text, &body, gist.style + STYLE_COUNT);
    for (size_t start = 0, end; start < body.tokens.count && gist.sentences.count < SENTENCE_LIMIT;
         start = end) {
        end = sentence_end(&body.tokens, start);
        add_sentence(&gist, english, &body.tokens, start, end);
    }
    gist.word_count = gist.words.words.count;
    gist.sentiment = english->vader ? english_sentiment(english, &body).compound : NAN;
    if (english->lexicon) {
        gist.grams = grams_of(&title.tokens, &body.tokens);
        array_shrink(&gist.grams);
    }
    gist.sketch =
        gist.word_count > 0 ? sketch_of(&gist.words.words) : sketch_of_tokens(&title.tokens);
    return gist;
}

void gist_free(Gist *gist) {
    array_free(&gist->sentences);
    word_lists_free(&gist->words);
    word_lists_free(&gist->lemmas);
    array_free(&gist->grams);
}

Gists gists_of(const English *english, const Articles *articles) {
    Gists gists = {g_new(Gist, articles->count), articles->count, articles->count};
    g_autoptr(Meter) meter = meter_new("Reading the language", articles->count);
#pragma omp parallel for schedule(dynamic, 8)
    for (size_t i = 0; i < articles->count; i++) {
        gists.items[i] = gist_of(english, &articles->items[i]);
        meter_step(meter);
    }
    return gists;
}

Selection gists_select_all(const Gists *gists) {
    Selection all = {0};
    for (size_t i = 0; i < gists->count; i++) {
        array_push(&all, &gists->items[i]);
    }
    return all;
}

void gists_free(Gists *gists) {
    for (size_t i = 0; i < gists->count; i++) {
        gist_free(&gists->items[i]);
    }
    array_free(gists);
}
