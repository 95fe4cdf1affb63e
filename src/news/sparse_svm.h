/* A linear support vector machine for few rows of very many columns, by dual coordinate descent
 * (Hsieh et al. 2008). LIBLINEAR's primal solver takes more passes as the rows grow, and its dual
 * one draws from rand(), which threads would share. */
#pragma once

#include "base/array.h"

typedef struct {
    uint32_t column;
    float value;
} SparseCell;

typedef struct {
    const SparseCell *cells;
    size_t count;
    float sign; /* of its class: 1 or -1 */
    float cost; /* positive */
} SparseRow;

/* The weights that minimise half their squared length plus, for each row, its cost times the square
 * of what its signed margin falls short of 1. The caller frees them. */
float *sparse_svm_fit(const SparseRow *rows, size_t count, size_t columns);
