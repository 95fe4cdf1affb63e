#include "engine/evaluate/bootstrap.h"

#include "base/cluster.h"
#include "base/order.h"
#include "learn/metrics.h"
#include "survival/concordance.h"

/* Draw 0 is the digest itself. */
enum { DRAWS = 1 + 200 };

Digest digest_of(const Evaluation *evaluation, Label label) {
    return digest_of_folds(evaluation, label, UINT32_MAX);
}

Digest digest_of_folds(const Evaluation *evaluation, Label label, uint32_t folds) {
    Digest digest = {0};
    g_auto(Map) numbers = {0};
    for (uint32_t i = 0; i < evaluation->digest.count; i++) {
        const Row *row = &evaluation->digest.items[i];
        if (label_includes(label, evaluation->dataset, row->story) &&
            folds >> fold_of(&evaluation->folds, row) & 1) {
            uint32_t story = map_enter(&numbers, row->story, numbers.count)->value;
            array_push(&digest.rows, i);
            array_push(&digest.stories, story);
            array_push(&digest.shared, row->shared);
            array_push(&digest.durations, row->duration);
            array_push(&digest.weights, row->weight);
        }
    }
    digest.story_count = numbers.count;
    return digest;
}

void digest_thin(Digest *digest, size_t limit, uint64_t seed) {
    RowCount count = {digest->rows.count, 0};
    for (size_t i = 0; i < count.rows; i++) {
        count.reshares += digest->shared.items[i];
    }
    Thinner thinner = thinner_for(count, limit, seed);
    Digest kept = {.story_count = digest->story_count};
    for (size_t i = 0; i < count.rows; i++) {
        float weight = digest->weights.items[i];
        if (thinner_keeps(&thinner, digest->shared.items[i], &weight)) {
            array_push(&kept.rows, digest->rows.items[i]);
            array_push(&kept.stories, digest->stories.items[i]);
            array_push(&kept.shared, digest->shared.items[i]);
            array_push(&kept.durations, digest->durations.items[i]);
            array_push(&kept.weights, weight);
        }
    }
    digest_free(digest);
    *digest = kept;
}

float *digest_risks(const Digest *digest, const Evaluation *evaluation, const Entry *entry) {
    float *risks = g_new(float, digest->rows.count);
    for (size_t i = 0; i < digest->rows.count; i++) {
        risks[i] = entry->risks.items[evaluation->digest_places.items[digest->rows.items[i]]];
    }
    return risks;
}

void digest_free(Digest *digest) {
    array_free(&digest->rows);
    array_free(&digest->stories);
    array_free(&digest->shared);
    array_free(&digest->durations);
    array_free(&digest->weights);
}

/* An entry's scores, sorted once, and what they give in each draw. */
typedef struct {
    Ranking *ranking;
    Concordance *concordance;
    float aurocs[DRAWS], aps[DRAWS], c_indices[DRAWS];
} Draws;

static void sort_scores(const float *risks, bool by_concordance, const Digest *digest,
                        Draws *draws) {
    size_t count = digest->rows.count;
    if (by_concordance) {
        draws->concordance =
            concordance_new(risks, digest->durations.items, digest->shared.items, count);
    } else {
        draws->ranking = ranking_new(risks, count);
    }
}

static float *draw_weights(const Digest *digest, uint64_t seed, size_t draw) {
    g_autofree float *copies = g_new0(float, digest->story_count);
    Random random = random_stream(seed, draw);
    for (size_t i = 0; i < digest->story_count; i++) {
        copies[draw == 0 ? i : random_below(&random, digest->story_count)]++;
    }
    float *weights = g_new(float, digest->rows.count);
    for (size_t i = 0; i < digest->rows.count; i++) {
        weights[i] = digest->weights.items[i] * copies[digest->stories.items[i]];
    }
    return weights;
}

typedef struct {
    const Draws *draws;
    size_t count;
    const Digest *digest;
    uint64_t seed;
} Bootstrap;

typedef struct {
    float auroc, ap, c_index;
} Verdict;

/* Fills a verdict for each entry. */
static void judge_draw(const void *context, size_t draw, void *result) {
    const Bootstrap *bootstrap = context;
    const uint8_t *shared = bootstrap->digest->shared.items;
    g_autofree float *weights = draw_weights(bootstrap->digest, bootstrap->seed, draw);
    Verdict *verdicts = result;
    for (size_t e = 0; e < bootstrap->count; e++) {
        const Draws *draws = &bootstrap->draws[e];
        verdicts[e] =
            draws->ranking
                ? (Verdict){(float)auroc(draws->ranking, shared, weights),
                            (float)average_precision(draws->ranking, shared, weights), NAN}
                : (Verdict){NAN, NAN, (float)harrell_c(draws->concordance, weights)};
    }
}

/* Also frees the sorted scores. */
static void judge_draws(Draws *draws, size_t count, const Digest *digest, uint64_t seed) {
    g_autofree Verdict *verdicts = g_new(Verdict, DRAWS * count + 1);
    cluster_each(&(Jobs){"Bootstrapping", DRAWS, judge_draw,
                         &(Bootstrap){draws, count, digest, seed}, .side_by_side = true},
                 verdicts, count * sizeof *verdicts);
    for (size_t e = 0; e < count; e++) {
        for (size_t draw = 0; draw < DRAWS; draw++) {
            Verdict verdict = verdicts[draw * count + e];
            draws[e].aurocs[draw] = verdict.auroc;
            draws[e].aps[draw] = verdict.ap;
            draws[e].c_indices[draw] = verdict.c_index;
        }
        g_clear_pointer(&draws[e].ranking, ranking_free);
        g_clear_pointer(&draws[e].concordance, concordance_free);
    }
}

/* The shift undoes the luck of the digest, and is none where that has all the rows. */
static void set_interval(Estimate *estimate, const float *draws) {
    double shift = estimate->value - draws[0];
    estimate->low = CLAMP(quantile(draws + 1, DRAWS - 1, 0.025) + shift, -1, 1);
    estimate->high = CLAMP(quantile(draws + 1, DRAWS - 1, 0.975) + shift, -1, 1);
}

static void compare(const Draws *first, const Grade *first_grade, const Draws *draws,
                    Grade *grade) {
    float gaps[DRAWS];
    for (size_t draw = 0; draw < DRAWS; draw++) {
        gaps[draw] = first->aurocs[draw] - draws->aurocs[draw];
    }
    grade->behind.value = first_grade->auroc.value - grade->auroc.value;
    set_interval(&grade->behind, gaps);
}

void bootstrap_grades(const Evaluation *evaluation, const Digest *digest, Grade *grades) {
    const Entry *entries = evaluation->entries.items;
    size_t count = digest->rows.count > 0 ? evaluation->entries.count : 0;
    g_autofree Draws *draws = g_new0(Draws, count);
    size_t first = count;
    for (size_t e = count; e-- > 0;) {
        g_autofree float *risks = digest_risks(digest, evaluation, &entries[e]);
        sort_scores(risks, entry_predicts(&entries[e], QUESTION_WHEN), digest, &draws[e]);
        first = entry_predicts(&entries[e], QUESTION_WHETHER) ? e : first;
    }
    judge_draws(draws, count, digest, evaluation->dataset->settings.seed);
    for (size_t e = 0; e < count; e++) {
        set_interval(&grades[e].auroc, draws[e].aurocs);
        set_interval(&grades[e].ap, draws[e].aps);
        set_interval(&grades[e].c_index, draws[e].c_indices);
        if (first < count && e != first) {
            compare(&draws[first], &grades[first], &draws[e], &grades[e]);
        }
    }
}

Estimate bootstrap_gap(const Digest *digest, Question question, const float *first,
                       const float *second, uint64_t seed) {
    Draws draws[2] = {0};
    sort_scores(first, question == QUESTION_WHEN, digest, &draws[0]);
    sort_scores(second, question == QUESTION_WHEN, digest, &draws[1]);
    judge_draws(draws, 2, digest, seed);
    float gaps[DRAWS];
    for (size_t draw = 0; draw < DRAWS; draw++) {
        gaps[draw] = question == QUESTION_WHEN ? draws[0].c_indices[draw] - draws[1].c_indices[draw]
                                               : draws[0].aurocs[draw] - draws[1].aurocs[draw];
    }
    Estimate gap = {.value = gaps[0]};
    set_interval(&gap, gaps);
    return gap;
}
