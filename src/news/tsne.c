/* t-SNE, with attraction among near neighbours and exact repulsion among all. */

#include "base/meter.h"
#include "base/order.h"
#include "news/reduction.h"

enum {
    MAPPED_LIMIT = 3000,
    PERPLEXITY = 30,
    NEIGHBOURS = 3 * PERPLEXITY,
    PLACING_NEIGHBOURS = 3,
    STEPS = 750,
    EARLY_STEPS = 250,

};

static const float LEAST_SPREAD = 1e-4F;
static const float FAR_AWAY = 1e18F; /* where the padding lies, so that it repels nothing */

typedef struct {
    size_t count;
    uint32_t rows[NEIGHBOURS]; /* nearest first */
    float weights[NEIGHBOURS]; /* they sum to 1 */
} Neighbourhood;

/* Turns squared distances into a Gaussian's weights, of the width that gives the perplexity. */
static void weigh(Neighbourhood *near, const float *distances) {
    double wanted = log(MIN(PERPLEXITY, (double)near->count / 3 + 1)), low = -30, high = 30;
    for (int step = 0; step < 30; step++) {
        double middle = (low + high) / 2, precision = exp(middle), sum = 0, energy = 0;
        for (size_t i = 0; i < near->count; i++) {
            double gap = precision * (distances[near->rows[i]] - distances[near->rows[0]]);
            near->weights[i] = expf((float)-gap);
            sum += near->weights[i];
            energy += near->weights[i] * gap;
        }
        for (size_t i = 0; i < near->count; i++) {
            near->weights[i] /= (float)sum;
        }
        *(log(sum) + energy / sum > wanted ? &low : &high) = middle;
    }
}

/* Among the first `mapped` rows. */
VECTOR_CLONES static void find_neighbours(Table table, size_t mapped, size_t row,
                                          Neighbourhood *near) {
    float distances[MAPPED_LIMIT];
    for (size_t i = 0; i < mapped; i++) {
        distances[i] =
            i == row ? INFINITY
                     : squared_distance(table_row(table, row), table_row(table, i), table.columns);
    }
    g_autofree uint32_t *order = sorted_order(distances, mapped);
    near->count = MIN(NEIGHBOURS, mapped - 1);
    memcpy(near->rows, order, near->count * sizeof *order);
    weigh(near, distances);
}

typedef struct {
    float position[2][MAPPED_LIMIT], velocity[2][MAPPED_LIMIT], gain[2][MAPPED_LIMIT];
    float pull[2][MAPPED_LIMIT], push[2][MAPPED_LIMIT];
    float closeness[MAPPED_LIMIT]; /* to all others */
    size_t count;
} Layout;

VECTOR_CLONES static void repel(Layout *layout, size_t row) {
    float x = layout->position[0][row], y = layout->position[1][row];
    FloatLanes closeness = {0}, push_x = {0}, push_y = {0};
    for (size_t i = 0; i < layout->count; i += LANE_WIDTH) {
        FloatLanes across = x - *(const FloatLanes *)&layout->position[0][i];
        FloatLanes up = y - *(const FloatLanes *)&layout->position[1][i];
        FloatLanes kernel = 1 / (1 + across * across + up * up);
        closeness += kernel;
        push_x += kernel * across * kernel;
        push_y += kernel * up * kernel;
    }
    layout->closeness[row] = lanes_sum(closeness) - 1;
    layout->push[0][row] = lanes_sum(push_x);
    layout->push[1][row] = lanes_sum(push_y);
}

static void attract(Layout *layout, const Neighbourhood *neighbourhoods) {
    memset(layout->pull, 0, sizeof layout->pull);
    for (size_t row = 0; row < layout->count; row++) {
        const Neighbourhood *near = &neighbourhoods[row];
        for (size_t i = 0; i < near->count; i++) {
            size_t other = near->rows[i];
            float across = layout->position[0][row] - layout->position[0][other];
            float up = layout->position[1][row] - layout->position[1][other];
            float force = near->weights[i] / (1 + across * across + up * up);
            layout->pull[0][row] += force * across;
            layout->pull[1][row] += force * up;
            layout->pull[0][other] -= force * across;
            layout->pull[1][other] -= force * up;
        }
    }
}

static void move(Layout *layout, bool early) {
    float count = (float)layout->count, closeness = 1e-12F;
    for (size_t row = 0; row < layout->count; row++) {
        closeness += layout->closeness[row];
    }
    /* The usual early exaggeration of 12 would pull a few hundred rows into one point. */
    float exaggeration = early ? CLAMP(count / 150, 1.5F, 12.0F) : 1;
    float pull_scale = exaggeration / (2 * count);
    float rate = count / MAX(exaggeration, 2), momentum = early ? 0.5F : 0.8F;
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t row = 0; row < layout->count; row++) {
            float slope =
                layout->pull[axis][row] * pull_scale - layout->push[axis][row] / closeness;
            float *gain = &layout->gain[axis][row], *velocity = &layout->velocity[axis][row];
            *gain = slope * *velocity < 0 ? *gain + 0.2F : MAX(*gain * 0.8F, 0.01F);
            *velocity = momentum * *velocity - rate * *gain * slope;
            layout->position[axis][row] += *velocity;
        }
    }
}

/* Centres an axis, and stretches it if it has shrunk to where rounding would merge its points. */
static void keep_spread(float *positions, size_t count, bool may_shrink) {
    double sum = 0, squares = 1e-30;
    for (size_t row = 0; row < count; row++) {
        sum += positions[row];
    }
    for (size_t row = 0; row < count; row++) {
        positions[row] -= (float)(sum / (double)count);
        squares += (double)positions[row] * positions[row];
    }
    float scale = LEAST_SPREAD / (float)sqrt(squares / (double)count);
    for (size_t row = 0; row < count && (scale > 1 || may_shrink); row++) {
        positions[row] *= scale;
    }
}

static void start_layout(Layout *layout, Table table, float *points) {
    reduce_by_pca(table, points);
    layout->count = table.rows;
    for (size_t axis = 0; axis < 2; axis++) {
        for (size_t row = 0; row < MAPPED_LIMIT; row++) {
            layout->position[axis][row] = row < table.rows ? points[2 * row + axis] : FAR_AWAY;
            layout->gain[axis][row] = 1;
        }
        keep_spread(layout->position[axis], table.rows, true);
    }
}

static void place_row(const Layout *layout, const Neighbourhood *near, float *point) {
    float sums[2] = {0}, total = 0;
    for (size_t i = 0; i < PLACING_NEIGHBOURS; i++) {
        sums[0] += near->weights[i] * layout->position[0][near->rows[i]];
        sums[1] += near->weights[i] * layout->position[1][near->rows[i]];
        total += near->weights[i];
    }
    point[0] = sums[0] / total;
    point[1] = sums[1] / total;
}

void reduce_by_tsne(Table table, float *points) {
    size_t mapped = MIN(table.rows, MAPPED_LIMIT);
    g_autofree Neighbourhood *neighbourhoods = g_new(Neighbourhood, table.rows);
    g_autoptr(Meter) meter = meter_new("Laying out by t-SNE", STEPS);
#pragma omp parallel for schedule(dynamic, 16)
    for (size_t row = 0; row < table.rows; row++) {
        find_neighbours(table, mapped, row, &neighbourhoods[row]);
    }
    g_autofree Layout *layout = g_new0(Layout, 1);
    start_layout(layout, table_part(table, 0, mapped), points);
    for (int step = 0; step < STEPS; step++) {
        attract(layout, neighbourhoods);
        for (size_t row = 0; row < mapped; row++) {
            repel(layout, row);
        }
        move(layout, step < EARLY_STEPS);
        keep_spread(layout->position[0], mapped, false);
        keep_spread(layout->position[1], mapped, false);
        meter_step(meter);
    }
    for (size_t at = 0; at < 2 * mapped; at++) {
        points[at] = layout->position[at % 2][at / 2];
    }
    for (size_t row = mapped; row < table.rows; row++) {
        place_row(layout, &neighbourhoods[row], points + 2 * row);
    }
}
