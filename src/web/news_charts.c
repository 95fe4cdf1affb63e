#include "web/news_charts.h"

#include "base/order.h"
#include "base/plot.h"
#include "news/clustering.h"
#include "news/coherence.h"
#include "news/reactions.h"
#include "news/validation.h"

enum { REAL_COLOUR = 0, FAKE_COLOUR = 1, SCATTER_LIMIT = 3000 };

static void begin_label(Plot *plot, Label label, Stroke stroke) {
    plot_add_curve(plot, label_name(label), stroke,
                   label == LABEL_FAKE ? FAKE_COLOUR : REAL_COLOUR);
}

static void draw_distributions(const char *title, const char *measure, const Contrast *contrast,
                               Buffer *page) {
    Plot plot = {.title = title, .across = {measure, 0, 0}, .up = {"share at or below", 0, 1}};
    for (Label label = LABEL_FAKE; label <= LABEL_REAL; label++) {
        const Floats *values = label == LABEL_FAKE ? &contrast->fake : &contrast->real;
        g_autofree uint32_t *order = sorted_order(values->items, values->count);
        begin_label(&plot, label, STROKE_STEPS);
        for (size_t i = 0; i < values->count; i++) {
            plot_add_point(&plot, values->items[order[i]], (double)(i + 1) / (double)values->count);
        }
    }
    plot_draw(&plot, page);
}

static void draw_means(const CoherenceStudy *study, size_t distance, Buffer *page) {
    g_autofree char *title = g_strdup_printf("Mean distance: %s", distance_names[distance]);
    Plot plot = {.title = title, .across = {"topics", 0, 0}, .up = {"opening to rest", 0, 0}};
    for (Label label = LABEL_FAKE; label <= LABEL_REAL; label++) {
        begin_label(&plot, label, STROKE_DOTTED_LINE);
        for (size_t i = 0; i < study->models.count; i++) {
            const Contrast *contrast = &study->models.items[i].distances[distance];
            plot_add_point(&plot, (double)study->models.items[i].topics,
                           label == LABEL_FAKE ? contrast->of_fake.mean : contrast->of_real.mean);
        }
    }
    plot_draw(&plot, page);
}

void coherence_add_charts(const void *coherence_study, Buffer *page) {
    const CoherenceStudy *study = coherence_study;
    draw_distributions("Articles by distance", "Chebyshev distance, mean over the models",
                       &study->overall[DISTANCE_CHEBYSHEV], page);
    for (size_t distance = 0; distance < DISTANCE_COUNT; distance++) {
        draw_means(study, distance, page);
    }
    Plot perplexity = {"Held-out perplexity", {"topics", 0, 0}, {"lower is better", 0, 0}, {0}};
    Plot umass = {"UMass coherence", {"topics", 0, 0}, {"higher is better", 0, 0}, {0}};
    plot_add_curve(&perplexity, NULL, STROKE_DOTTED_LINE, 2);
    plot_add_curve(&umass, NULL, STROKE_DOTTED_LINE, 2);
    for (size_t i = 0; i < study->models.count; i++) {
        const CoherenceModel *model = &study->models.items[i];
        plot_add_point(&perplexity, (double)model->topics, model->perplexity);
        plot_add_point(&umass, (double)model->topics, model->umass);
    }
    plot_draw(&perplexity, page);
    plot_draw(&umass, page);
}

/* The articles are in no meaningful order, so the first are a fair sample. */
static void draw_scatter(const ClusterStudy *study, size_t reduction, size_t description,
                         Buffer *page) {
    const Clustering *clustering = &study->clusterings[reduction][description];
    g_autofree char *title = g_strdup_printf(
        "%s of %s: purity %.3f", reduction_names[reduction],
        description == BY_PARTS ? "opening and rest" : "the whole", clustering->purity);
    Plot plot = {.title = title, .across = {"first axis", 0, 0}, .up = {"second axis", 0, 0}};
    for (Label label = LABEL_FAKE; label <= LABEL_REAL; label++) {
        begin_label(&plot, label, STROKE_DOTS);
        for (size_t i = 0; i < MIN(study->fake.count, SCATTER_LIMIT); i++) {
            if (study->fake.items[i] == (label == LABEL_FAKE)) {
                plot_add_point(&plot, clustering->points[2 * i], clustering->points[2 * i + 1]);
            }
        }
    }
    plot_draw(&plot, page);
}

void cluster_add_charts(const void *cluster_study, Buffer *page) {
    const ClusterStudy *study = cluster_study;
    for (size_t description = 0; description < DESCRIPTION_COUNT; description++) {
        for (size_t reduction = 0; reduction < REDUCTION_COUNT; reduction++) {
            if (study->clusterings[reduction][description].points) {
                draw_scatter(study, reduction, description, page);
            }
        }
    }
}

/* Of the first repeat. The caller frees it. */
static Contrast chances_by_label(const Validation *study, size_t method) {
    Contrast chances = {0};
    for (size_t i = 0; i < study->tested.count; i++) {
        contrast_add(&chances, gist_label(study->tested.items[i]),
                     study->verdicts[i].chances[method]);
    }
    return chances;
}

static void add_roc(Plot *plot, const Contrast *chances) {
    const Floats *fake = &chances->fake, *real = &chances->real;
    g_autofree uint32_t *fake_order = sorted_order(fake->items, fake->count);
    g_autofree uint32_t *real_order = sorted_order(real->items, real->count);
    plot_add_point(plot, 1, 1);
    for (size_t i = 0, j = 0; i < fake->count || j < real->count;) {
        float cut = MIN(i < fake->count ? fake->items[fake_order[i]] : INFINITY,
                        j < real->count ? real->items[real_order[j]] : INFINITY);
        while (i < fake->count && fake->items[fake_order[i]] <= cut) {
            i++;
        }
        while (j < real->count && real->items[real_order[j]] <= cut) {
            j++;
        }
        plot_add_point(plot, 1 - (double)j / (double)real->count,
                       1 - (double)i / (double)fake->count);
    }
}

void validation_add_charts(const void *validation, Buffer *page) {
    const Validation *study = validation;
    Bar bars[METHOD_COUNT + 1];
    Plot roc = {"ROC", {"real articles called fake", 0, 1}, {"fake articles caught", 0, 1}, {0}};
    for (size_t method = 0; method <= METHOD_COUNT; method++) {
        size_t colour = method < METHOD_COUNT ? method + 2 : FAKE_COLOUR;
        bars[method] =
            (Bar){method_names[method], study->measures[method][MEASURE_BALANCED_ACCURACY], colour};
        if (!isnan(bars[method].value)) {
            g_auto(Contrast) chances = chances_by_label(study, method);
            plot_add_curve(&roc, method_names[method], STROKE_LINE, colour);
            add_roc(&roc, &chances);
        }
    }
    bars_draw("Balanced accuracy", bars, METHOD_COUNT + 1, 3, page);
    plot_draw(&roc, page);
    g_auto(Contrast) chances = chances_by_label(study, METHOD_COUNT);
    draw_distributions("Articles by verdict", "probability of being fake", &chances, page);
}

void reactions_add_charts(const void *reaction_study, Buffer *page) {
    static const char *const titles[REACTION_COUNT] = {
        "Replies with one another", "Replies with the story", "Sentiment of the replies"};
    const ReactionStudy *study = reaction_study;
    for (size_t i = 0; i < REACTION_COUNT; i++) {
        draw_distributions(titles[i], i == REACTION_SENTIMENT ? "mean VADER score" : "mean cosine",
                           &study->contrasts[i], page);
    }
}
