/* Sorts numbers, and searches what is sorted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void sort_indices(uint32_t *values, size_t count);

/* The positions of `values` from least to greatest, ties in their first order and NaN last. A
 * radix sort, so O(count). The caller frees the result. */
uint32_t *sorted_order(const float *values, size_t count);

/* The value below which `fraction` of the others lie, between neighbours as in NumPy. NaN values
 * are left out, and without any other the result is NaN. */
float quantile(const float *values, size_t count, double fraction);

/* By binary search, how many of `count` items meet a condition that holds up to some point and not
 * after it. The condition sees an item's position under the name `index`. */
#define count_while(index, count, condition)                                                       \
    __extension__({                                                                                \
        size_t search_low = 0, search_high = (count);                                              \
        while (search_low < search_high) {                                                         \
            size_t index = (search_low + search_high) >> 1;                                        \
            bool search_met = (condition);                                                         \
            search_low = search_met ? (index) + 1 : search_low;                                    \
            search_high = search_met ? search_high : (index);                                      \
        }                                                                                          \
        search_low;                                                                                \
    })
