#include "news/grams.h"

#include "base/map.h"
#include "base/order.h"
#include "base/random.h"
#include "text/sentences.h"

/* Only the start of a very long text counts, which keeps it from swamping the vocabulary. */
enum {
    BODY_TOKENS = 2000,
    RUN_TOKENS = 800,
    LEAD_TOKENS = 300,
    TITLE_TOKENS = 100,
    TITLE_BYTES = 500
};

/* Stand-ins for a hash. */
enum { EDGE = 256, BREAK, LOWER_CASE, CAPITALISED, CAPITALS };

typedef ARRAY(uint64_t) Units;

/* Adds every run of `shortest` to `longest` units, and empties `units`. */
static void add_runs(Indices *grams, GramKind kind, Units *units, size_t shortest, size_t longest) {
    for (size_t start = 0; start < units->count; start++) {
        uint64_t hash = 0;
        for (size_t length = 1; length <= MIN(longest, units->count - start); length++) {
            hash = random_mix(hash + units->items[start + length - 1] + 1);
            if (length >= shortest) {
                array_push(grams, ((uint32_t)hash & ~(uint32_t)GRAM_KIND_MASK) | kind);
            }
        }
    }
    units->count = 0;
}

static void list_words(Units *units, const Tokens *tokens, size_t limit, bool folded) {
    for (size_t i = 0; i < MIN(tokens->count, limit); i++) {
        const Token *token = &tokens->items[i];
        if (token->gap == GAP_PARAGRAPH) {
            array_push(units, BREAK);
        }
        array_push(units, text_hash(folded && token_is_word(token) ? token->folded : token->text));
    }
}

static uint64_t shape_of(const Token *token) {
    if (token->kind != TOKEN_WORD) {
        return token->kind == TOKEN_MARK ? text_hash(token->text) : token->kind;
    }
    if (!token_is_capitalised(token)) {
        return LOWER_CASE;
    }
    return token->text.length > 1 && g_ascii_isupper(token->text.bytes[1]) ? CAPITALS : CAPITALISED;
}

static void add_title(Indices *grams, const Tokens *title, Units *units) {
    list_words(units, title, TITLE_TOKENS, true);
    add_runs(grams, GRAM_TITLE_WORDS, units, 1, 2);
    array_push(units, EDGE);
    for (size_t i = 0; i < MIN(title->count, TITLE_TOKENS); i++) {
        array_push(units, shape_of(&title->items[i]));
    }
    array_push(units, EDGE);
    add_runs(grams, GRAM_TITLE_SHAPE, units, 1, 3);
    Text text = tokens_text(title, 0, title->count);
    array_push(units, EDGE);
    for (size_t i = 0; i < MIN(text.length, TITLE_BYTES); i++) {
        array_push(units, (guchar)text.bytes[i]);
    }
    array_push(units, EDGE);
    add_runs(grams, GRAM_TITLE_LETTERS, units, 3, 4);
}

static void add_body(Indices *grams, const Tokens *body, Units *units) {
    list_words(units, body, BODY_TOKENS, false);
    add_runs(grams, GRAM_WORD, units, 1, 1);
    list_words(units, body, LEAD_TOKENS, false);
    add_runs(grams, GRAM_LEAD, units, 1, 1);
    list_words(units, body, BODY_TOKENS, true);
    add_runs(grams, GRAM_PAIR, units, 2, 2);
    list_words(units, body, RUN_TOKENS, true);
    add_runs(grams, GRAM_TRIPLE, units, 3, 3);
    for (size_t i = 0; i < MIN(body->count, RUN_TOKENS); i++) {
        array_push(units, body->items[i].tag);
    }
    add_runs(grams, GRAM_TAGS, units, 2, 3);
}

static void add_lengths(Indices *grams, const Tokens *title, const Tokens *body, Units *units) {
    array_push(units, pair_key(1, (uint32_t)title->count / 3));
    array_push(units, pair_key(2, (uint32_t)title->count / 5));
    array_push(units, pair_key(3, g_bit_storage(body->count)));
    add_runs(grams, GRAM_LENGTH, units, 1, 1);
}

Indices grams_of(const Tokens *title, const Tokens *body) {
    Indices grams = {0};
    Units units = {0};
    add_body(&grams, body, &units);
    if (title->count + body->count > 0) {
        add_lengths(&grams, title, body, &units);
    }
    if (title->count > 0) {
        add_title(&grams, title, &units);
    }
    array_free(&units);
    sort_indices(grams.items, grams.count);
    return grams;
}
