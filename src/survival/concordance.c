#include "survival/concordance.h"

#include <math.h>
#include <stdbool.h>

#include "base/array.h"
#include "base/order.h"
#include "learn/metrics.h"

typedef struct {
    uint32_t row;
    uint32_t rank; /* of its risk, from 1; risks with no event's risk between them share one */
    float duration;
    bool event;
} Subject;

struct Concordance {
    Subject *subjects; /* by rising duration */
    size_t count;      /* 0 if a risk is NaN */
    uint32_t ranks;
};

/* Returns the highest rank. */
static uint32_t rank_risks(const float *risk, const uint8_t *event, size_t count, uint32_t *ranks) {
    g_autofree uint32_t *order = sorted_order(risk, count);
    uint32_t rank = 1;
    for (size_t start = 0, end = 0; start < count; start = end) {
        bool has_event = false;
        do {
            has_event |= event[order[end++]];
        } while (end < count && risk[order[end]] == risk[order[start]]);
        for (size_t i = start; i < end; i++) {
            ranks[order[i]] = rank + has_event;
        }
        rank += 2 * has_event;
    }
    return rank;
}

Concordance *concordance_new(const float *risk, const float *duration, const uint8_t *event,
                             size_t count) {
    Concordance *concordance = g_new(Concordance, 1);
    g_autofree uint32_t *ranks = g_new(uint32_t, count);
    *concordance =
        (Concordance){g_new(Subject, count), count, rank_risks(risk, event, count, ranks)};
    g_autofree uint32_t *order = sorted_order(duration, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = order[i];
        concordance->subjects[i] = (Subject){row, ranks[row], duration[row], event[row]};
        if (isnan(risk[row]) || isnan(duration[row])) {
            concordance->count = 0;
        }
    }
    return concordance;
}

void concordance_free(Concordance *concordance) {
    if (concordance) {
        g_free(concordance->subjects);
        g_free(concordance);
    }
}

/* The weight at each rank of the rows that last longer, as a Fenwick tree. */
typedef struct {
    double *sums;
    uint32_t ranks;
    double total;
} Survivors;

static double weight_up_to(const Survivors *survivors, uint32_t rank) {
    double sum = 0;
    for (; rank > 0; rank &= rank - 1) {
        sum += survivors->sums[rank];
    }
    return sum;
}

static void add_survivors(Survivors *survivors, const Subject *first, const Subject *end,
                          const float *weight, bool event) {
    for (const Subject *subject = first; subject < end; subject++) {
        double own = weight_at(weight, subject->row);
        if (subject->event == event && own > 0) {
            survivors->total += own;
            for (uint32_t rank = subject->rank; rank <= survivors->ranks; rank += rank & -rank) {
                survivors->sums[rank] += own;
            }
        }
    }
}

/* Goes from the longest duration to the shortest. The chance of staying uncensored is then known
 * only up to a factor, which cancels. */
static double concordant_share(const Concordance *concordance, const float *weight, double limit,
                               bool undo_censoring) {
    g_autofree double *sums = g_new0(double, concordance->ranks + 1);
    Survivors survivors = {sums, concordance->ranks, 0};
    double concordant = 0, compared = 0, uncensored = 1;
    for (size_t left = concordance->count; left > 0;) {
        const Subject *end = concordance->subjects + left;
        while (left > 0 && concordance->subjects[left - 1].duration == end[-1].duration) {
            left--;
        }
        const Subject *first = concordance->subjects + left;
        double later = survivors.total;
        add_survivors(&survivors, first, end, weight, false);
        bool counts = first->duration < limit && (later > 0 || !undo_censoring);
        for (const Subject *subject = first; counts && subject < end; subject++) {
            if (subject->event) {
                double own = weight_at(weight, subject->row) / (uncensored * uncensored);
                double below = weight_up_to(&survivors, subject->rank - 1);
                concordant += own * (below + weight_up_to(&survivors, subject->rank)) / 2;
                compared += own * survivors.total;
            }
        }
        if (undo_censoring && later > 0) {
            uncensored *= survivors.total / later;
        }
        add_survivors(&survivors, first, end, weight, true);
    }
    return concordant / compared;
}

double harrell_c(const Concordance *concordance, const float *weight) {
    return concordant_share(concordance, weight, INFINITY, false);
}

double uno_c(const Concordance *concordance, const float *weight, double limit) {
    return concordant_share(concordance, weight, limit, true);
}
