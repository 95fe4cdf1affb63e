#include "base/order.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"

static int compare_indices(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first;
    uint32_t b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

/* A byte at a time, from the lowest. The four passes end in `values`. */
static void radix_sort(uint32_t *values, size_t count) {
    g_autofree uint32_t *spare = g_new(uint32_t, count);
    for (int byte = 0; byte < 4; byte++) {
        const uint32_t *from = byte % 2 ? spare : values;
        uint32_t *to = byte % 2 ? values : spare;
        size_t starts[256 + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(from[i] >> 8 * byte & 255) + 1]++;
        }
        for (size_t digit = 0; digit < 256; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[from[i] >> 8 * byte & 255]++] = from[i];
        }
    }
}

void sort_indices(uint32_t *values, size_t count) {
    if (count > 64) {
        radix_sort(values, count);
    } else if (count > 1) {
        qsort(values, count, sizeof *values, compare_indices);
    }
}

/* Bits that order as unsigned integers the way the floats do. */
static uint32_t sortable_bits(float value) {
    if (isnan(value)) {
        return UINT32_MAX;
    }
    value += 0.0F; /* turns -0 into 0 */
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000U;
}

uint32_t *sorted_order(const float *values, size_t count) {
    enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS };
    uint64_t *from = g_new(uint64_t, count + 1);
    uint64_t *to = g_new0(uint64_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        from[i] = (uint64_t)sortable_bits(values[i]) << 32 | i;
    }
    for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(from[i] >> shift) % DIGITS + 1]++;
        }
        for (size_t digit = 0; digit < DIGITS; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
        }
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    uint32_t *order = g_new(uint32_t, count + 1);
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)from[i];
    }
    g_free(from);
    g_free(to);
    return order;
}

float quantile(const float *values, size_t count, double fraction) {
    g_autofree uint32_t *order = sorted_order(values, count);
    while (count > 0 && isnan(values[order[count - 1]])) {
        count--;
    }
    if (count == 0) {
        return NAN;
    }
    double place = fraction * (double)(count - 1);
    double below = values[order[(size_t)floor(place)]];
    double above = values[order[(size_t)ceil(place)]];
    return (float)(below + (above - below) * (place - floor(place)));
}
