#include "news/sparse_svm.h"

#include "base/random.h"

enum { MOST_PASSES = 200 };

/* The passes end when no row's margin is further than this from where it belongs. */
static const float TOLERANCE = 0.05F;

/* The weights are the sum of the rows, each times its sign and its pull. */
typedef struct {
    float pull;
    float curvature; /* of the dual in `pull` */
} Dual;

static Dual dual_of(SparseRow row) {
    Dual dual = {0, 1 / (2 * row.cost)};
    for (size_t i = 0; i < row.count; i++) {
        dual.curvature += row.cells[i].value * row.cells[i].value;
    }
    return dual;
}

static float margin_of(SparseRow row, const float *weights) {
    float margin = 0;
    for (size_t i = 0; i < row.count; i++) {
        margin += row.cells[i].value * weights[row.cells[i].column];
    }
    return margin;
}

/* Gives a row the best pull while the others stand still, and returns the size of its slope. */
static float settle(SparseRow row, Dual *dual, float *weights) {
    float slope = row.sign * margin_of(row, weights) - 1 + dual->pull / (2 * row.cost);
    if (dual->pull == 0 && slope >= 0) {
        return 0;
    }
    float pull = MAX(dual->pull - slope / dual->curvature, 0);
    float step = (pull - dual->pull) * row.sign;
    dual->pull = pull;
    for (size_t i = 0; i < row.count; i++) {
        weights[row.cells[i].column] += step * row.cells[i].value;
    }
    return fabsf(slope);
}

float *sparse_svm_fit(const SparseRow *rows, size_t count, size_t columns) {
    float *weights = g_new0(float, columns);
    g_autofree Dual *duals = g_new(Dual, count);
    g_autofree uint32_t *order = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        duals[i] = dual_of(rows[i]);
        order[i] = i;
    }
    Random random = random_stream(0, 0);
    float worst = INFINITY;
    for (int pass = 0; pass < MOST_PASSES && worst > TOLERANCE; pass++) {
        random_choose(&random, order, count, count);
        worst = 0;
        for (size_t i = 0; i < count; i++) {
            worst = fmaxf(worst, settle(rows[order[i]], &duals[order[i]], weights));
        }
    }
    return weights;
}
