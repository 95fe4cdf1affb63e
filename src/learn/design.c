#include "learn/design.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>

#include "base/meter.h"
#include "base/vector.h"

enum { MAX_VALUES_PER_CLASS = 1 << 22, MIN_ROWS_PER_CLASS = 10000, ROWS_AT_ONCE = 1024 };

Design design_of(const Problem *problem, const Linear *linear) {
    size_t terms = linear->terms.count, width = terms + 2;
    double weights[2];
    Indices rows =
        problem_resample(problem, MAX(MAX_VALUES_PER_CLASS / width, MIN_ROWS_PER_CLASS), weights);
    Design design = {rows.count, terms,
                     width,      g_new(float, rows.count *width),
                     rows.items, g_new(double, rows.count)};
    double unit = problem_class_weight(problem, true) / (double)problem_event_count(problem);
    for (size_t i = 0; i < rows.count; i++) {
        float *values = design_row(&design, i);
        for (size_t term = 0; term < terms; term++) {
            values[term] =
                term_value(&linear->terms.items[term], table_row(problem->table, rows.items[i]));
        }
        values[terms] = 1;
        values[terms + 1] = 0;
        design.weights[i] = weights[problem->event[rows.items[i]]] / unit;
    }
    return design;
}

void design_free(Design *design) {
    g_free(design->values);
    g_free(design->rows);
    g_free(design->weights);
}

/* Adds some rows to the part of the matrix's line `line` that is not above the diagonal. */
VECTOR_CLONES static void add_products(const Design *design, const double *weights, size_t first,
                                       size_t line, double *restrict sums) {
    for (size_t row = first; row < MIN(first + ROWS_AT_ONCE, design->count); row++) {
        const float *values = design_row(design, row);
        double factor = weights[row] * values[line];
        for (size_t i = 0; i <= line; i++) {
            sums[i] += factor * values[i];
        }
    }
}

double *design_products(const Design *design, const double *weights) {
    size_t width = design->width;
    double *products = g_new0(double, width *width);
    g_autoptr(Meter) meter = meter_new("Fitting a line", design->count / ROWS_AT_ONCE + 1);
#pragma omp parallel
    for (size_t first = 0; first < design->count; first += ROWS_AT_ONCE) {
#pragma omp master
        meter_step(meter);
        /* A static schedule gives each line to the same thread every time. */
#pragma omp for schedule(static, 8) nowait
        for (size_t line = 0; line < width; line++) {
            add_products(design, weights, first, line, products + line * width);
        }
    }
    for (size_t line = 0; line < width; line++) {
        for (size_t i = 0; i < line; i++) {
            products[i * width + line] = products[line * width + i];
        }
    }
    return products;
}

bool solve_symmetric(double *matrix, size_t width, size_t size, double *vector) {
    gsl_set_error_handler_off();
    gsl_matrix_view square = gsl_matrix_view_array_with_tda(matrix, size, size, width);
    gsl_vector_view side = gsl_vector_view_array(vector, size);
    return gsl_linalg_cholesky_decomp1(&square.matrix) == GSL_SUCCESS &&
           gsl_linalg_cholesky_svx(&square.matrix, &side.vector) == GSL_SUCCESS;
}

void linear_set(Linear *linear, const double *solution, double scale) {
    for (size_t i = 0; i < linear->terms.count; i++) {
        linear->terms.items[i].coefficient = (float)(solution[i] * scale);
    }
    linear->intercept = solution[linear->terms.count] * scale;
}
