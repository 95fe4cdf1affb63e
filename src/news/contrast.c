#include "news/contrast.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

#include "base/order.h"

void contrast_add(Contrast *contrast, Label label, float value) {
    if (label != LABEL_NONE && !isnan(value)) {
        Floats *values = label == LABEL_FAKE ? &contrast->fake : &contrast->real;
        array_push(values, value);
    }
}

static Summary summary_of(const Floats *values) {
    double count = (double)values->count, sum = 0, squares = 0;
    for (size_t i = 0; i < values->count; i++) {
        sum += values->items[i];
    }
    for (size_t i = 0; i < values->count; i++) {
        squares += pow(values->items[i] - sum / count, 2);
    }
    return (Summary){values->count, sum / count, quantile(values->items, values->count, 0.5),
                     count > 1 ? squares / (count - 1) : NAN};
}

static void test_means(Contrast *contrast) {
    double fakes = (double)contrast->fake.count, reals = (double)contrast->real.count;
    double fake = contrast->of_fake.variance / fakes, real = contrast->of_real.variance / reals;
    contrast->t = contrast->t_p = NAN;
    if (fake + real > 0) {
        double freedom =
            pow(fake + real, 2) / (fake * fake / (fakes - 1) + real * real / (reals - 1));
        contrast->t = (contrast->of_fake.mean - contrast->of_real.mean) / sqrt(fake + real);
        contrast->t_p = 2 * gsl_cdf_tdist_Q(fabs(contrast->t), freedom);
    }
}

static void test_ranks(Contrast *contrast) {
    size_t fake_count = contrast->fake.count, count = fake_count + contrast->real.count;
    g_autofree float *all = g_new(float, count + 1);
    for (size_t i = 0; i < count; i++) {
        all[i] = i < fake_count ? contrast->fake.items[i] : contrast->real.items[i - fake_count];
    }
    g_autofree uint32_t *order = sorted_order(all, count);
    double rank_sum = 0, ties = 0;
    for (size_t start = 0, end = 0; start < count; start = end) {
        double fakes_here = 0;
        for (; end < count && all[order[end]] == all[order[start]]; end++) {
            fakes_here += order[end] < fake_count;
        }
        rank_sum += fakes_here * (double)(start + end + 1) / 2;
        ties += pow((double)(end - start), 3) - (double)(end - start);
    }
    double n = (double)count, fakes = (double)fake_count, pairs = fakes * (n - fakes);
    double variance = pairs / 12 * (n + 1 - ties / (n * (n - 1)));
    contrast->u = pairs > 0 ? rank_sum - fakes * (fakes + 1) / 2 : NAN;
    double excess = fmax(fabs(contrast->u - pairs / 2) - 0.5, 0);
    contrast->u_p = variance > 0 ? 2 * gsl_cdf_ugaussian_Q(excess / sqrt(variance)) : NAN;
}

void contrast_settle(Contrast *contrast) {
    contrast->of_fake = summary_of(&contrast->fake);
    contrast->of_real = summary_of(&contrast->real);
    test_means(contrast);
    test_ranks(contrast);
}

void contrast_free(Contrast *contrast) {
    array_free(&contrast->fake);
    array_free(&contrast->real);
}
