#include "news/clustering.h"

#include "base/meter.h"
#include "base/random.h"
#include "news/reduction.h"
#include "news/two_means.h"

enum { CHANCE_DRAWS = 100 };

const char *const reduction_names[REDUCTION_COUNT + 1] = {"none", "pca",  "svd",
                                                          "nmf",  "tsne", NULL};

static void (*const reducers[REDUCTION_COUNT])(Table, float *) = {
    NULL, reduce_by_pca, reduce_by_svd, reduce_by_nmf, reduce_by_tsne};

/* Fills a row of each table for every labelled family that has both parts. */
static void describe(ClusterStudy *study, const Themes *themes, const Families *families,
                     float *parts, float *wholes) {
    size_t topics = themes->topic_count;
    g_autofree bool *has_both = g_new(bool, families->list.count);
    g_autoptr(Meter) meter = meter_new("Finding the topics", families->list.count);
#pragma omp parallel for schedule(dynamic, 4)
    for (size_t i = 0; i < families->list.count; i++) {
        const Gist *article = families->list.items[i].first;
        has_both[i] = themes_infer_parts(themes, article, parts + i * 2 * topics);
        themes_infer(themes, article, PART_WHOLE, wholes + i * topics);
        meter_step(meter);
    }
    for (size_t i = 0; i < families->list.count; i++) {
        Label label = families->list.items[i].label;
        study->without_rest += !has_both[i];
        if (has_both[i] && label != LABEL_NONE) {
            size_t row = study->fake.count;
            memmove(parts + row * 2 * topics, parts + i * 2 * topics, 2 * topics * sizeof *parts);
            memmove(wholes + row * topics, wholes + i * topics, topics * sizeof *wholes);
            array_push(&study->fake, label == LABEL_FAKE);
        }
    }
}

static Clustering cluster(const ClusterStudy *study, Table table, size_t reduction, uint64_t seed) {
    Clustering clustering = {0};
    if (reducers[reduction]) {
        clustering.points = g_new(float, 2 * table.rows);
        reducers[reduction](table, clustering.points);
        table = (Table){clustering.points, table.rows, 2};
    }
    g_autofree uint8_t *clusters = g_new(uint8_t, table.rows);
    two_means(table, seed, clusters);
    clustering.purity = purity_of(clusters, study->fake.items, table.rows);
    return clustering;
}

static double purity_by_chance(const ClusterStudy *study, uint64_t seed) {
    g_autofree uint8_t *clusters = g_new(uint8_t, study->fake.count);
    Random random = random_stream(seed, 0);
    double sum = 0;
    for (int draw = 0; draw < CHANCE_DRAWS; draw++) {
        for (size_t i = 0; i < study->fake.count; i++) {
            clusters[i] = (uint8_t)random_below(&random, 2);
        }
        sum += purity_of(clusters, study->fake.items, study->fake.count);
    }
    return sum / CHANCE_DRAWS;
}

static void cluster_all(ClusterStudy *study, const Table *tables, uint64_t seed) {
    g_autoptr(Meter) meter = meter_new("Clustering", (size_t)REDUCTION_COUNT * DESCRIPTION_COUNT);
#pragma omp parallel for schedule(dynamic) collapse(2)
    for (size_t turn = 0; turn < REDUCTION_COUNT; turn++) {
        for (size_t description = 0; description < DESCRIPTION_COUNT; description++) {
            size_t reduction = REDUCTION_COUNT - 1 - turn; /* the slowest first */
            if (study->reductions >> reduction & 1) {
                study->clusterings[reduction][description] =
                    cluster(study, tables[description], reduction, seed);
            }
            meter_step(meter);
        }
    }
    study->chance = purity_by_chance(study, seed);
}

bool cluster_study(ClusterStudy *study, const Selection *articles, const ThemePlan *plan,
                   unsigned reductions, Error *error) {
    g_auto(Families) families = families_of(articles);
    if (!families_suffice(&families, 2, error)) {
        return false;
    }
    g_auto(Selection) firsts = families_firsts(&families);
    g_autoptr(Themes) themes = themes_fit(&firsts, plan, error);
    if (!themes) {
        return false;
    }
    study->reductions = reductions;
    study->copies = articles->count - firsts.count;
    study->columns = 2 * themes->topic_count;
    g_autofree float *parts = g_new(float, firsts.count * study->columns);
    g_autofree float *wholes = g_new(float, firsts.count * themes->topic_count);
    describe(study, themes, &families, parts, wholes);
    if (study->fake.count < 4) {
        return fail(error, "fewer than 4 articles have more than the %u sentences of their opening",
                    plan->opening);
    }
    Table tables[DESCRIPTION_COUNT] = {{parts, study->fake.count, study->columns},
                                       {wholes, study->fake.count, themes->topic_count}};
    cluster_all(study, tables, plan->seed);
    return true;
}

void cluster_study_free(ClusterStudy *study) {
    array_free(&study->fake);
    for (size_t reduction = 0; reduction < REDUCTION_COUNT; reduction++) {
        for (size_t description = 0; description < DESCRIPTION_COUNT; description++) {
            g_free(study->clusterings[reduction][description].points);
        }
    }
}
