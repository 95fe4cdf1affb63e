/* Typed growable arrays, whose appends inline. An array starts as {0}. Like all memory in the
 * project it comes from GLib, which ends the process when none is left. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint32_t) Indices;
typedef ARRAY(float) Floats;
typedef ARRAY(double) Doubles;

/* Returns `items`, moved if need be so that `needed` of them fit. Never NULL. */
G_GNUC_WARN_UNUSED_RESULT __attribute__((returns_nonnull)) void *
array_enlarge(void *items, size_t *capacity, size_t needed, size_t item_size);

static inline void *array_fit(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (G_LIKELY(items && needed <= *capacity)) {
        return items;
    }
    return array_enlarge(items, capacity, needed, item_size);
}

/* Makes room for `total` items, and leaves the count alone. */
#define array_reserve(array, total)                                                                \
    ((array)->items = (__typeof__((array)->items))array_fit((array)->items, &(array)->capacity,    \
                                                            total, sizeof *(array)->items))

#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),     \
     (void)(array)->count++)

/* Copies the items of another array to the end. */
#define array_append(array, more)                                                                  \
    do {                                                                                           \
        if ((more)->count > 0) {                                                                   \
            array_reserve(array, (array)->count + (more)->count);                                  \
            memcpy((array)->items + (array)->count, (more)->items,                                 \
                   (more)->count * sizeof *(array)->items);                                        \
            (array)->count += (more)->count;                                                       \
        }                                                                                          \
    } while (0)

/* The address of item `index`. The array first grows to hold it, filled with the last argument. */
#define array_slot(array, index, ...)                                                              \
    __extension__({                                                                                \
        size_t slot_index = (index);                                                               \
        while (G_UNLIKELY((array)->count <= slot_index)) {                                         \
            array_push(array, __VA_ARGS__);                                                        \
        }                                                                                          \
        &(array)->items[slot_index];                                                               \
    })

#define array_free(array) (g_free((array)->items), (void)memset(array, 0, sizeof *(array)))
