#include "learn/metrics.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

#include "base/array.h"
#include "base/order.h"

struct Ranking {
    uint32_t *order; /* by rising score */
    bool *opens;     /* whether each place in the order is the first with its score */
    size_t count;    /* 0 if a score is NaN */
};

/* The weight of each class. */
typedef struct {
    double events, others;
} Tally;

Ranking *ranking_new(const float *score, size_t count) {
    Ranking *ranking = g_new(Ranking, 1);
    uint32_t *order = sorted_order(score, count);
    *ranking = (Ranking){order, g_new(bool, count), count};
    for (size_t i = 0; i < count; i++) {
        ranking->opens[i] = i == 0 || score[order[i]] != score[order[i - 1]];
    }
    if (count > 0 && isnan(score[order[count - 1]])) {
        ranking->count = 0;
    }
    return ranking;
}

void ranking_free(Ranking *ranking) {
    if (ranking) {
        g_free(ranking->order);
        g_free(ranking->opens);
        g_free(ranking);
    }
}

/* Tallies the rows with the highest score among the first `*left`, and drops them from those. */
static inline Tally take_highest(const Ranking *ranking, const uint8_t *event, const float *weight,
                                 size_t *left) {
    Tally tied = {0};
    do {
        uint32_t row = ranking->order[--*left];
        tied.events += weight_at(weight, row) * event[row];
        tied.others += weight_at(weight, row) * !event[row];
    } while (!ranking->opens[*left]);
    return tied;
}

double auroc(const Ranking *ranking, const uint8_t *event, const float *weight) {
    Tally above = {0};
    double area = 0;
    for (size_t left = ranking->count; left > 0;) {
        Tally tied = take_highest(ranking, event, weight, &left);
        area += tied.others * (above.events + tied.events / 2);
        above.events += tied.events;
        above.others += tied.others;
    }
    return area / (above.events * above.others);
}

double average_precision(const Ranking *ranking, const uint8_t *event, const float *weight) {
    Tally above = {0};
    double sum = 0;
    for (size_t left = ranking->count; left > 0;) {
        Tally tied = take_highest(ranking, event, weight, &left);
        above.events += tied.events;
        above.others += tied.others;
        if (tied.events > 0) {
            sum += tied.events * above.events / (above.events + above.others);
        }
    }
    return sum / above.events;
}

double brier(const float *p, const uint8_t *event, const float *weight, size_t count) {
    double sum = 0, total = 0;
    for (size_t row = 0; row < count; row++) {
        double miss = (double)p[row] - event[row];
        sum += weight_at(weight, row) * miss * miss;
        total += weight_at(weight, row);
    }
    return sum / total;
}

double log_loss(const float *p, const uint8_t *event, const float *weight, size_t count) {
    double sum = 0, total = 0;
    for (size_t row = 0; row < count; row++) {
        double chance = event[row] ? p[row] : 1.0 - p[row];
        sum -= weight_at(weight, row) * log(chance < FLT_EPSILON ? FLT_EPSILON : chance);
        total += weight_at(weight, row);
    }
    return sum / total;
}
