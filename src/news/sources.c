#include "news/sources.h"

#include <math.h>

#include "base/meter.h"
#include "base/order.h"

static void index_folds(Sources *sources) {
    Indices rows[FOLDS] = {0};
    for (Id row = 0; row < sources->origins.count; row++) {
        if (sources_label(sources, row) != LABEL_NONE) {
            array_push(&rows[fold_of(sources->origins.items[row].family)], row);
        }
    }
    for (size_t fold = 0; fold < FOLDS; fold++) {
        sources->indexes[fold] =
            nearest_index_new(&sources->vectors, sources->origins.items, &rows[fold]);
        array_free(&rows[fold]);
    }
}

static Origin origin_of(const Sources *sources, const Gist *article, Id family) {
    return (Origin){family, sources->other_sites ? article->site : NO_ID};
}

Sources *sources_new(const Families *families, Embedder *embedder, bool other_sites) {
    Sources *sources = g_new0(Sources, 1);
    *sources = (Sources){.embedder = embedder, .other_sites = other_sites};
    array_reserve(&sources->origins, 1);
    for (Id family = 0; family < families->list.count; family++) {
        const Gist *article = families->list.items[family].first;
        array_push(&sources->labels, (uint8_t)families->list.items[family].label);
        for (size_t i = 0; i < article->sentences.count; i++) {
            array_push(&sources->origins, origin_of(sources, article, family));
        }
    }
    sources->vectors = vectors_of(embedder_dimensions(embedder), sources->origins.count);
    g_autoptr(Meter) meter = meter_new("Embedding sentences", families->list.count);
#pragma omp parallel for schedule(dynamic)
    for (size_t family = 0; family < families->list.count; family++) {
        g_auto(Vectors) own = vectors_of(sources->vectors.dimensions, 0);
        embedder_add_sentences(embedder, families->list.items[family].first, &own);
        memcpy(vectors_row(&sources->vectors, sources_first_row(sources, family)), own.values.items,
               own.values.count * sizeof(float));
        meter_step(meter);
    }
    index_folds(sources);
    return sources;
}

void sources_free(Sources *sources) {
    if (sources) {
        embedder_release(sources->embedder);
        vectors_free(&sources->vectors);
        array_free(&sources->origins);
        array_free(&sources->labels);
        for (size_t fold = 0; fold < FOLDS; fold++) {
            nearest_index_free(sources->indexes[fold]);
        }
        g_free(sources);
    }
}

size_t sources_first_row(const Sources *sources, size_t family) {
    return count_while(row, sources->origins.count, sources->origins.items[row].family < family);
}

static Candidates *search(const Sources *sources, const Vectors *queries, const Origin *origins) {
    size_t count = vectors_count(queries);
    Candidates *candidates = g_new(Candidates, count);
    g_autofree Neighbour *found = g_new(Neighbour, count);
    for (size_t fold = 0; fold < FOLDS; fold++) {
        nearest_find(sources->indexes[fold], queries, origins, found);
        for (size_t i = 0; i < count; i++) {
            candidates[i].by_fold[fold] = found[i];
        }
    }
    return candidates;
}

Candidates *sources_search(const Sources *sources, const Gist *article, Id family) {
    g_auto(Vectors) queries = vectors_of(sources->vectors.dimensions, 0);
    embedder_add_sentences(sources->embedder, article, &queries);
    g_autofree Origin *origins = g_new(Origin, article->sentences.count);
    for (size_t i = 0; i < article->sentences.count; i++) {
        origins[i] = origin_of(sources, article, family);
    }
    return search(sources, &queries, origins);
}

Candidates *sources_search_own(const Sources *sources, Id family) {
    size_t first = sources_first_row(sources, family);
    Vectors queries = sources->vectors;
    queries.values.items = vectors_row(&sources->vectors, first);
    queries.values.count = (sources_first_row(sources, family + 1) - first) * queries.stride;
    return search(sources, &queries, sources->origins.items + first);
}

Neighbour candidates_nearest(const Candidates *candidates, size_t left_out) {
    Neighbour nearest = {NO_ID, -INFINITY};
    for (size_t fold = 0; fold < FOLDS; fold++) {
        if (fold != left_out && candidates->by_fold[fold].similarity > nearest.similarity) {
            nearest = candidates->by_fold[fold];
        }
    }
    return nearest;
}

void sources_save(const Sources *sources, Buffer *out, const char *key) {
    pack_map(out, key, 5);
    embedder_save(sources->embedder, out, "embedder");
    vectors_save(&sources->vectors, out, "vectors");
    pack_array(out, "origins", &sources->origins);
    pack_array(out, "labels", &sources->labels);
    pack_truth(out, "other_sites", sources->other_sites);
}

/* The search's whole numbers hold only products of rows that are no longer than 1. */
static bool is_sound(const Sources *sources) {
    const Vectors *vectors = &sources->vectors;
    bool sound = vectors->dimensions == embedder_dimensions(sources->embedder) &&
                 vectors_count(vectors) == sources->origins.count;
    for (Id row = 0; sound && row < sources->origins.count; row++) {
        const float *values = vectors_row(vectors, row);
        sound = sources->origins.items[row].family < sources->labels.count &&
                sources_label(sources, row) <= LABEL_REAL &&
                lanes_dot(values, values, vectors->stride) < 1.01F;
    }
    return sound;
}

Sources *sources_load(Packed saved) {
    g_autoptr(Sources) sources = g_new0(Sources, 1);
    sources->embedder = embedder_load(packed_member(saved, "embedder"));
    sources->other_sites = packed_scalar(packed_member(saved, "other_sites")).number != 0;
    packed_array(saved, "origins", &sources->origins);
    packed_array(saved, "labels", &sources->labels);
    if (!sources->embedder || !vectors_load(&sources->vectors, packed_member(saved, "vectors")) ||
        !is_sound(sources)) {
        return NULL;
    }
    index_folds(sources);
    return g_steal_pointer(&sources);
}
