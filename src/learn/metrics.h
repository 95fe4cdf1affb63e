/* Scores for predictions of whether an event happens. A bootstrap changes only the weights, so the
 * sort is apart from the sums, which are O(count) and safe to call from several threads. `weight`
 * may be NULL. A result is NaN where it is undefined, as with one class or a NaN score. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Ranking Ranking;

/* Sorts in O(count), and keeps no pointer to `score`. */
Ranking *ranking_new(const float *score, size_t count);
void ranking_free(Ranking *ranking);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranking, ranking_free)

double auroc(const Ranking *ranking, const uint8_t *event, const float *weight);
double average_precision(const Ranking *ranking, const uint8_t *event, const float *weight);

double brier(const float *p, const uint8_t *event, const float *weight, size_t count);
double log_loss(const float *p, const uint8_t *event, const float *weight, size_t count);

static inline double weight_at(const float *weight, size_t row) {
    return weight ? weight[row] : 1;
}
