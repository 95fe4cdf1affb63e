#include "news/themes.h"

#include <math.h>
#include <omp.h>

#include "base/meter.h"
#include "news/distances.h"

enum { TERM_LIMIT = 50000, SWEEPS = 60, PHRASE_ARTICLES = 5 };

/* Two lemmas are a phrase when the share of the first's articles that have the pair, times that of
 * the second's, is at least this. */
static const double PHRASE_STRENGTH = 0.1;

ThemePlan theme_plan_for_vectors(uint64_t seed) {
    return (ThemePlan){{10, 20, 30, 40, 50}, DEFAULT_OPENING, SWEEPS, seed};
}

ThemePlan theme_plan_for_coherence(uint64_t seed) {
    return (ThemePlan){{10, 20, 30, 40, 50, 100, 150, 200}, DEFAULT_OPENING, SWEEPS, seed};
}

static double articles_with(const TermCounter *counter, uint64_t key) {
    return counter->counts.items[map_get(&counter->positions, key)].texts;
}

static void drop_weak_pairs(TermCounter *counter) {
    for (size_t i = 0; i < counter->counts.count; i++) {
        TermCount *count = &counter->counts.items[i];
        if (count->key > UINT32_MAX) {
            bool strong = count->texts >= PHRASE_ARTICLES &&
                          pow(count->texts, 2) >= PHRASE_STRENGTH *
                                                      articles_with(counter, count->key >> 32) *
                                                      articles_with(counter, (uint32_t)count->key);
            count->texts = strong ? count->texts : 0;
        }
    }
}

static Glossary choose_terms(const Selection *articles) {
    g_auto(TermCounter) counter = {0};
    for (size_t article = 0; article < articles->count; article++) {
        const WordLists *sentences = &articles->items[article]->lemmas;
        for (size_t sentence = 0; sentence < word_lists_count(sentences); sentence++) {
            WordList lemmas = word_lists_at(sentences, sentence);
            for (size_t i = 0; i < lemmas.count; i++) {
                term_counter_add(&counter, lemmas.items[i], article);
                if (i > 0) {
                    term_counter_add(&counter, pair_key(lemmas.items[i - 1], lemmas.items[i]),
                                     article);
                }
            }
        }
    }
    drop_weak_pairs(&counter);
    /* A model learns rarer words by heart, which makes its own articles look unlike new ones. */
    return glossary_of(&counter, CLAMP(articles->count / 10, 2, 5), TERM_LIMIT);
}

static void number_sentence(const Glossary *terms, WordList lemmas, Indices *numbers) {
    for (size_t i = 0; i < lemmas.count; i++) {
        uint32_t number = MAP_ABSENT;
        if (i + 1 < lemmas.count) {
            number = map_get(&terms->numbers, pair_key(lemmas.items[i], lemmas.items[i + 1]));
        }
        if (number != MAP_ABSENT) {
            i++;
        } else {
            number = map_get(&terms->numbers, lemmas.items[i]);
        }
        if (number != MAP_ABSENT) {
            array_push(numbers, number);
        }
    }
}

static void number_part(const Themes *themes, const Gist *article, ArticlePart part,
                        Indices *numbers) {
    size_t count = word_lists_count(&article->lemmas), cut = MIN(themes->opening, count);
    for (size_t i = part == PART_REST ? cut : 0; i < (part == PART_OPENING ? cut : count); i++) {
        number_sentence(&themes->terms, word_lists_at(&article->lemmas, i), numbers);
    }
}

void themes_number(const Themes *themes, const Selection *articles, WordLists *lists) {
    for (size_t i = 0; i < articles->count; i++) {
        number_part(themes, articles->items[i], PART_WHOLE, &lists->words);
        word_lists_end(lists);
    }
}

Themes *themes_fit(const Selection *articles, const ThemePlan *plan, Error *error) {
    g_autoptr(Themes) themes = g_new0(Themes, 1);
    *themes = (Themes){.terms = choose_terms(articles), .opening = plan->opening};
    while (themes->model_count < THEME_MODEL_LIMIT && plan->topics[themes->model_count] > 0) {
        themes->topic_count += plan->topics[themes->model_count++];
    }
    g_auto(WordLists) corpus = {0};
    themes_number(themes, articles, &corpus);
    size_t count = themes->model_count;
    Error errors[THEME_MODEL_LIMIT] = {0};
    g_autoptr(Meter) meter = meter_new("Fitting topics", count);
    /* A thread to a model, the largest first, waits less than all threads on one. */
#pragma omp parallel for schedule(dynamic) if (count >= (size_t)omp_get_max_threads())
    for (size_t turn = 0; turn < count; turn++) {
        size_t i = count - 1 - turn;
        LdaParameters parameters = {plan->topics[i], plan->sweeps, plan->seed};
        themes->models[i] = lda_fit(&corpus, themes->terms.keys.count, parameters, &errors[i]);
        meter_step(meter);
    }
    for (size_t i = 0; i < count; i++) {
        if (!themes->models[i]) {
            *error = errors[i];
            return NULL;
        }
    }
    return g_steal_pointer(&themes);
}

void themes_free(Themes *themes) {
    if (themes) {
        glossary_free(&themes->terms);
        for (size_t i = 0; i < themes->model_count; i++) {
            lda_free(themes->models[i]);
        }
        g_free(themes);
    }
}

bool themes_infer(const Themes *themes, const Gist *article, ArticlePart part, float *shares) {
    Indices numbers = {0};
    number_part(themes, article, part, &numbers);
    for (size_t i = 0; i < themes->model_count; i++) {
        lda_infer(themes->models[i], (WordList){numbers.items, numbers.count}, shares);
        shares += lda_topic_count(themes->models[i]);
    }
    bool has_words = numbers.count > 0;
    array_free(&numbers);
    return has_words;
}

bool themes_infer_parts(const Themes *themes, const Gist *article, float *shares) {
    bool has_opening = themes_infer(themes, article, PART_OPENING, shares);
    return themes_infer(themes, article, PART_REST, shares + themes->topic_count) && has_opening;
}

void themes_distances(const Themes *themes, const float *shares, size_t model, float *distances) {
    for (size_t i = 0; i < model; i++) {
        shares += lda_topic_count(themes->models[i]);
    }
    distances_between(shares, shares + themes->topic_count, lda_topic_count(themes->models[model]),
                      distances);
}

float themes_coherence(const Themes *themes, const float *shares) {
    if (isnan(shares[0] + shares[themes->topic_count])) {
        return NAN;
    }
    float sum = 0;
    for (size_t model = 0; model < themes->model_count; model++) {
        float distances[DISTANCE_COUNT];
        themes_distances(themes, shares, model, distances);
        sum += distances[DISTANCE_CHEBYSHEV];
    }
    return 1 - sum / (float)themes->model_count;
}

void themes_save(const Themes *themes, Buffer *out, const char *key) {
    pack_map(out, key, 3);
    glossary_save(&themes->terms, out, "terms");
    pack_whole(out, "opening", themes->opening);
    pack_list(out, "models", themes->model_count);
    for (size_t i = 0; i < themes->model_count; i++) {
        lda_save(themes->models[i], out, NULL);
    }
}

Themes *themes_load(Packed saved) {
    Packed models = packed_member(saved, "models");
    double opening = packed_number(saved, "opening");
    size_t count = packed_count(models);
    if (!(opening >= 1 && opening <= UINT32_MAX) || count < 1 || count > THEME_MODEL_LIMIT) {
        return NULL;
    }
    g_autoptr(Themes) themes = g_new0(Themes, 1);
    *themes = (Themes){.opening = (size_t)opening, .model_count = count};
    glossary_load(&themes->terms, saved, "terms");
    for (size_t i = 0; i < count; i++) {
        Error error;
        themes->models[i] = lda_load(packed_item(models, i), &error);
        if (!themes->models[i] ||
            lda_vocabulary_size(themes->models[i]) != themes->terms.keys.count) {
            return NULL;
        }
        themes->topic_count += lda_topic_count(themes->models[i]);
    }
    return g_steal_pointer(&themes);
}
