#include "survival/kaplan_meier.h"

#include "base/order.h"
#include "learn/metrics.h"

/* `of_events` chooses what ends survival: an event, or else censoring. */
static KaplanMeier product_limit(Outcomes outcomes, bool of_events) {
    g_autofree uint32_t *order = sorted_order(outcomes.duration, outcomes.count);
    g_autofree double *later = g_new0(double, outcomes.count + 1);
    for (size_t i = outcomes.count; i-- > 0;) {
        later[i] = later[i + 1] + weight_at(outcomes.weight, order[i]);
    }
    KaplanMeier curve = {0};
    double survival = 1;
    for (size_t next = 0; next < outcomes.count;) {
        float time = outcomes.duration[order[next]];
        double ended[2] = {0};
        do {
            ended[outcomes.event[order[next]]] += weight_at(outcomes.weight, order[next]);
            next++;
        } while (next < outcomes.count && outcomes.duration[order[next]] == time);
        if (ended[of_events] > 0) {
            double spared = later[next] + (of_events ? ended[0] : 0);
            survival *= spared / (spared + ended[of_events]);
            array_push(&curve.times, time);
            array_push(&curve.survival, survival);
        }
    }
    return curve;
}

KaplanMeier kaplan_meier(Outcomes outcomes) {
    return product_limit(outcomes, true);
}

KaplanMeier kaplan_meier_of_censoring(Outcomes outcomes) {
    return product_limit(outcomes, false);
}

KaplanMeier kaplan_meier_of_problem(const Problem *problem) {
    size_t count = problem->rows.count;
    g_autofree float *duration = g_new(float, count);
    g_autofree float *weight = g_new(float, count);
    g_autofree uint8_t *event = g_new(uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = problem->rows.items[i];
        duration[i] = problem->duration[row];
        weight[i] = (float)weight_at(problem->weight, row);
        event[i] = problem->event[row];
    }
    return kaplan_meier((Outcomes){duration, event, weight, count});
}

double kaplan_meier_at(const KaplanMeier *curve, double time) {
    size_t steps = count_while(i, curve->times.count, curve->times.items[i] <= time);
    return steps > 0 ? curve->survival.items[steps - 1] : 1;
}

void kaplan_meier_free(KaplanMeier *curve) {
    array_free(&curve->times);
    array_free(&curve->survival);
}

Delays delays_of(const Problem *problem) {
    size_t count = 0;
    g_autofree float *times = g_new(float, problem->rows.count);
    g_autofree uint32_t *rows = g_new(uint32_t, problem->rows.count);
    for (size_t i = 0; i < problem->rows.count; i++) {
        rows[count] = problem->rows.items[i];
        times[count] = problem->duration[rows[count]];
        count += problem->event[rows[count]];
    }
    g_assert(count > 0);
    g_autofree uint32_t *order = sorted_order(times, count);
    Delays delays = {g_new(Delay, count), 0, 0};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || times[order[i]] != times[order[i - 1]]) {
            delays.items[delays.count++] = (Delay){times[order[i]], 0};
        }
        double weight = weight_at(problem->weight, rows[order[i]]);
        delays.items[delays.count - 1].weight += weight;
        delays.total += weight;
    }
    return delays;
}

float delays_quantile(const Delays *delays, double share) {
    double left = share * delays->total;
    for (size_t i = 0; i + 1 < delays->count; i++) {
        left -= delays->items[i].weight;
        if (left <= 0) {
            return delays->items[i].time / 2 + delays->items[i + (left == 0)].time / 2;
        }
    }
    return delays->items[delays->count - 1].time;
}

void delays_free(Delays *delays) {
    g_free(delays->items);
    *delays = (Delays){0};
}
