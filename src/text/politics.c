#include "text/politics.h"

#include <math.h>

#include "base/notice.h"
#include "base/order.h"
#include "text/text_file.h"
#include "text/word_lists.h"

enum { LEFT, RIGHT, SIDES };

typedef struct {
    const char *path;
    Names *hashtags;
    Tokens tokens;
    WordLists tweets[SIDES]; /* each tweet's hashtags, sorted */
    size_t others;           /* tweets of any other party */
} Corpus;

static int side_of(Text party) {
    static const char *const names[] = {
        "d",           "r",          "dem", "rep",  "democrat", "republican", "democrats",
        "republicans", "democratic", "gop", "left", "right",    "liberal",    "conservative",
        "labour",      "tory"};
    int position = text_choice(party, names, G_N_ELEMENTS(names));
    return position < 0 ? SIDES : position % SIDES;
}

static bool add_tweet(void *context, Text text, const CsvReader *table, Error *error) {
    Corpus *corpus = context;
    int column = csv_find_column(csv_header(table), "party label side");
    if (column < 0) {
        return fail(error, "%s: the table has no column party", corpus->path);
    }
    int side = side_of(csv_cell(table, column).text);
    if (side == SIDES) {
        corpus->others++;
        return true;
    }
    Indices *words = &corpus->tweets[side].words;
    size_t first = words->count;
    tokenise(&corpus->tokens, text);
    for (size_t i = 0; i < corpus->tokens.count; i++) {
        if (corpus->tokens.items[i].kind == TOKEN_HASHTAG) {
            array_push(words, names_add(corpus->hashtags, corpus->tokens.items[i].folded));
        }
    }
    word_lists_end(&corpus->tweets[side]);
    sort_indices(words->items + first, words->count - first);
    return true;
}

typedef struct {
    double tweets;         /* that have the hashtag */
    double weights[SIDES]; /* its TF-IDF, summed over each side's tweets */
} Use;

/* Adds a tweet's TF-IDF, with smoothed IDF and scaled to length 1, as scikit-learn does it. */
static void add_weights(WordList tweet, double all_tweets, int side, Use *uses) {
    double square = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t at = 0, end = 0; at < tweet.count; at = end) {
            while (end < tweet.count && tweet.items[end] == tweet.items[at]) {
                end++;
            }
            Use *use = &uses[tweet.items[at]];
            double weight = (double)(end - at) * (1 + log((1 + all_tweets) / (1 + use->tweets)));
            square += pass == 0 ? weight * weight : 0;
            use->weights[side] += pass == 1 ? weight / sqrt(square) : 0;
        }
    }
}

static void count_uses(const Corpus *corpus, double all_tweets, Use *uses) {
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < word_lists_count(&corpus->tweets[side]); i++) {
            WordList tweet = word_lists_at(&corpus->tweets[side], i);
            for (size_t at = 0; at < tweet.count; at++) {
                uses[tweet.items[at]].tweets += at == 0 || tweet.items[at] != tweet.items[at - 1];
            }
        }
    }
    for (int side = 0; side < SIDES; side++) {
        for (size_t i = 0; i < word_lists_count(&corpus->tweets[side]); i++) {
            add_weights(word_lists_at(&corpus->tweets[side], i), all_tweets, side, uses);
        }
    }
}

static bool score_hashtags(const Corpus *corpus, Floats *scores, Error *error) {
    double left = (double)word_lists_count(&corpus->tweets[LEFT]);
    double right = (double)word_lists_count(&corpus->tweets[RIGHT]);
    if (left == 0 || right == 0) {
        return fail(error, "%s: no tweet is of the %s; a party is D, R, left or right",
                    corpus->path, left == 0 ? "left" : "right");
    }
    if (names_count(corpus->hashtags) == 0) {
        return fail(error, "%s: no tweet has a hashtag", corpus->path);
    }
    if (corpus->others > 0) {
        notice("%s: left out %zu tweets that are neither left nor right", corpus->path,
               corpus->others);
    }
    g_autofree Use *uses = g_new0(Use, names_count(corpus->hashtags));
    count_uses(corpus, left + right, uses);
    for (size_t i = 0; i < names_count(corpus->hashtags); i++) {
        double total = uses[i].weights[LEFT] + uses[i].weights[RIGHT];
        double expected = total * right / (left + right);
        double excess = uses[i].weights[RIGHT] - expected;
        array_push(scores,
                   (float)(excess * fabs(excess) * (1 / expected + 1 / (total - expected))));
    }
    return true;
}

bool politics_learn(Politics *politics, const char *path, const char *encoding, Error *error) {
    Corpus corpus = {.path = path, .hashtags = &politics->hashtags};
    bool learnt = text_file_read(path, (TextFileOptions){encoding, "text", false}, add_tweet,
                                 &corpus, error) &&
                  score_hashtags(&corpus, &politics->scores, error);
    tokens_free(&corpus.tokens);
    word_lists_free(&corpus.tweets[LEFT]);
    word_lists_free(&corpus.tweets[RIGHT]);
    return learnt;
}

void politics_save(const Politics *politics, Buffer *out, const char *key) {
    pack_map(out, key, 2);
    pack_names(out, "hashtags", &politics->hashtags);
    pack_array(out, "scores", &politics->scores);
}

bool politics_load(Politics *politics, Packed saved, Error *error) {
    packed_names(saved, "hashtags", &politics->hashtags);
    packed_array(saved, "scores", &politics->scores);
    return politics->scores.count == names_count(&politics->hashtags) ||
           fail(error, "the model's hashtag scores are damaged");
}

void politics_free(Politics *politics) {
    names_free(&politics->hashtags);
    array_free(&politics->scores);
}

void politics_add(const Politics *politics, const Tokens *tokens, Leaning *leaning) {
    for (size_t i = 0; politics->scores.count > 0 && i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        Id hashtag =
            token->kind == TOKEN_HASHTAG ? names_find(&politics->hashtags, token->folded) : NO_ID;
        if (hashtag != NO_ID) {
            leaning->sum += politics->scores.items[hashtag];
            leaning->hashtags++;
        }
    }
}
