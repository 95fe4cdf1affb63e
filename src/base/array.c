#include "base/array.h"

void *array_enlarge(void *items, size_t *capacity, size_t needed, size_t item_size) {
    *capacity = MAX(MAX(needed, 2), *capacity + *capacity / 2);
    return g_realloc_n(items, *capacity, item_size);
}
