#include "news/coherence.h"

#include <math.h>

#include "base/meter.h"
#include "news/umass.h"

enum { HELD_OUT_EVERY = 10 };

/* By family, then model, then distance; NaN for an article that lacks a part. */
static float *measure_families(const Themes *themes, const Families *families) {
    size_t width = themes->model_count * DISTANCE_COUNT;
    float *distances = g_new(float, families->list.count *width);
    g_autoptr(Meter) meter = meter_new("Finding the topics", families->list.count);
#pragma omp parallel for schedule(dynamic, 4)
    for (size_t i = 0; i < families->list.count; i++) {
        g_autofree float *shares = g_new(float, 2 * themes->topic_count);
        distances[i * width] = NAN;
        if (themes_infer_parts(themes, families->list.items[i].first, shares)) {
            for (size_t model = 0; model < themes->model_count; model++) {
                themes_distances(themes, shares, model,
                                 distances + i * width + model * DISTANCE_COUNT);
            }
        }
        meter_step(meter);
    }
    return distances;
}

static void add_article(CoherenceStudy *study, Label label, const float *distances) {
    for (size_t distance = 0; distance < DISTANCE_COUNT; distance++) {
        float sum = 0;
        for (size_t model = 0; model < study->models.count; model++) {
            float value = distances[model * DISTANCE_COUNT + distance];
            contrast_add(&study->models.items[model].distances[distance], label, value);
            sum += value;
        }
        contrast_add(&study->overall[distance], label, sum / (float)study->models.count);
    }
}

static void compare_labels(CoherenceStudy *study, const Themes *themes, const Families *families) {
    g_autofree float *distances = measure_families(themes, families);
    for (size_t i = 0; i < families->list.count; i++) {
        const float *own = distances + i * themes->model_count * DISTANCE_COUNT;
        if (isnan(own[0])) {
            study->without_rest++;
        } else {
            add_article(study, families->list.items[i].label, own);
        }
    }
    for (size_t distance = 0; distance < DISTANCE_COUNT; distance++) {
        contrast_settle(&study->overall[distance]);
        for (size_t model = 0; model < study->models.count; model++) {
            contrast_settle(&study->models.items[model].distances[distance]);
        }
    }
}

static void grade_models(CoherenceStudy *study, const Themes *themes, const Selection *fitted,
                         const Selection *held_out) {
    g_auto(WordLists) seen = {0};
    g_auto(WordLists) unseen = {0};
    themes_number(themes, fitted, &seen);
    themes_number(themes, held_out, &unseen);
    g_auto(WordLists) texts_with = texts_by_word(&seen, themes->terms.keys.count);
    for (size_t i = 0; i < themes->model_count; i++) {
        const Lda *model = themes->models[i];
        array_push(&study->models, (CoherenceModel){.topics = lda_topic_count(model),
                                                    .perplexity = lda_perplexity(model, &unseen),
                                                    .umass = umass_coherence(model, &texts_with)});
    }
}

bool coherence_study(CoherenceStudy *study, const Selection *articles, const ThemePlan *plan,
                     Error *error) {
    g_auto(Families) families = families_of(articles);
    if (!families_suffice(&families, 2, error)) {
        return false;
    }
    g_auto(Selection) fitted = {0};
    g_auto(Selection) held_out = {0};
    for (size_t i = 0; i < families.list.count; i++) {
        Selection *part = (i + 1) % HELD_OUT_EVERY == 0 ? &held_out : &fitted;
        array_push(part, families.list.items[i].first);
    }
    g_autoptr(Themes) themes = themes_fit(&fitted, plan, error);
    if (!themes) {
        return false;
    }
    study->opening = plan->opening;
    study->copies = articles->count - families.list.count;
    grade_models(study, themes, &fitted, &held_out);
    compare_labels(study, themes, &families);
    return study->without_rest < families.list.count ||
           fail(error, "no article has more than the %u sentences of its opening", plan->opening);
}

void coherence_study_free(CoherenceStudy *study) {
    for (size_t distance = 0; distance < DISTANCE_COUNT; distance++) {
        contrast_free(&study->overall[distance]);
        for (size_t model = 0; model < study->models.count; model++) {
            contrast_free(&study->models.items[model].distances[distance]);
        }
    }
    array_free(&study->models);
}
