#include "learn/booster.h"

#include "base/order.h"
#include "base/random.h"
#include "base/vector.h"
#include "learn/metrics.h"

enum { BLOCK = 2048, ROWS_FOR_THREADS = 16 * BLOCK, MIN_COLUMNS = 6 };

static const float MAX_STEP = 3;         /* in log odds, before the rate */
static const float SURE_GRADIENT = 0.3F; /* rows with a larger gradient all matter */
static const double MIN_SAMPLE = 4000;   /* rows that should matter, however easy they are */

/* A row drawn for the next tree, weighted to stand for those that were not. */
typedef struct {
    uint32_t row;
    float gradient, hessian;
} Draw;

/* What a block of rows gives to the next tree. */
typedef struct {
    size_t count;
    double gradients, hessians; /* the sums of their sizes */
} Haul;

/* A split as the rows meet it: those in leaf `from` that go right move to leaf `to`. */
typedef struct {
    Split split;
    uint16_t from, to;
} Move;

struct Booster {
    BoostSettings settings;
    Bins *bins;
    size_t rows; /* those learnt from */
    uint8_t *event;
    float *weight, *score;
    float sure_gradient;
    Random random;
    Draw *draws; /* each block's start at its first row */
    Haul *hauls;
    Member *members;
    uint32_t *columns;
    ARRAY(Move) moves; /* the last tree */
    Floats leaves;
};

Booster *booster_new(const Problem *problem, BoostSettings settings) {
    Bins *bins = bins_new(problem, BIN_LIMIT, settings.impute);
    Booster *booster = g_new(Booster, 1);
    *booster = (Booster){
        .settings = settings,
        .bins = bins,
        .event = g_new(uint8_t, bins->rows),
        .weight = g_new(float, bins->rows),
        .score = g_new(float, bins->rows),
        .draws = g_new(Draw, bins->rows),
        .hauls = g_new(Haul, bins->rows / BLOCK + 1),
        .members = g_new(Member, bins->rows),
        .columns = g_new(uint32_t, bins->column_count),
    };
    double unit = problem_class_weight(problem, 1) / (double)problem_event_count(problem);
    for (size_t i = 0; i < bins->rows; i++) {
        booster->event[i] = problem->event[problem->rows.items[i]];
        booster->weight[i] = (float)(weight_at(problem->weight, problem->rows.items[i]) / unit);
    }
    return booster;
}

void booster_free(Booster *booster) {
    if (booster) {
        bins_free(booster->bins);
        g_free(booster->event);
        g_free(booster->weight);
        g_free(booster->score);
        g_free(booster->draws);
        g_free(booster->hauls);
        g_free(booster->members);
        g_free(booster->columns);
        array_free(&booster->moves);
        array_free(&booster->leaves);
        g_free(booster);
    }
}

float booster_start(Booster *booster, size_t rows) {
    double classes[2] = {0};
    for (size_t i = 0; i < rows; i++) {
        classes[booster->event[i]] += booster->weight[i];
    }
    g_assert(classes[0] > 0 && classes[1] > 0);
    float start = (float)log(classes[1] / classes[0]);
    for (size_t i = 0; i < booster->bins->rows; i++) {
        booster->score[i] = start;
    }
    booster->rows = rows;
    booster->random = random_stream(booster->settings.seed, 0);
    booster->sure_gradient =
        fminf(SURE_GRADIENT, (float)(MIN(classes[0], classes[1]) / MIN_SAMPLE));
    return start;
}

/* Uniform in [0, 1), from 32-bit steps that vector code has. */
static inline float unit_hash(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return (float)(int32_t)(bits >> 8) * 0x1p-24F;
}

/* Draws rows in proportion to their gradients (Ibragimov and Gusev 2019). Most rows are easy, so a
 * small sample gives nearly the sums of them all. */
VECTOR_CLONES static Haul draw_block(const Booster *booster, size_t first, uint32_t salt) {
    size_t count = MIN(BLOCK, booster->rows - first);
    float gradients[BLOCK], hessians[BLOCK];
    uint8_t drawn[BLOCK];
    float share = booster->settings.row_share, scale = 1 / booster->sure_gradient;
    for (size_t i = 0; i < count; i++) {
        float p = vector_logistic(booster->score[first + i]), weight = booster->weight[first + i];
        float gradient = weight * ((float)booster->event[first + i] - p);
        float chance = CLAMP(fabsf(gradient) * scale, 1e-3F, 1.0F);
        drawn[i] = unit_hash(salt + (uint32_t)(first + i)) < chance * share;
        gradients[i] = gradient / chance;
        hessians[i] = weight * p * (1 - p) / chance;
    }
    Draw *draws = booster->draws + first;
    Haul haul = {0};
    for (size_t i = 0; i < count; i++) {
        draws[haul.count] = (Draw){(uint32_t)(first + i), gradients[i], hessians[i]};
        haul.count += drawn[i];
    }
    for (size_t i = 0; i < haul.count; i++) {
        haul.gradients += fabsf(draws[i].gradient);
        haul.hessians += draws[i].hessian;
    }
    return haul;
}

/* Fills the members, and the units of their sums. Returns their number. */
static size_t draw_members(Booster *booster, Growth *growth) {
    uint32_t salt = (uint32_t)random_bits(&booster->random);
    size_t blocks = (booster->rows + BLOCK - 1) / BLOCK;
#pragma omp parallel for schedule(dynamic, 4) if (booster->rows >= ROWS_FOR_THREADS)
    for (size_t block = 0; block < blocks; block++) {
        booster->hauls[block] = draw_block(booster, block * BLOCK, salt);
    }
    double gradients = 1e-6, hessians = 1e-6;
    for (size_t block = 0; block < blocks; block++) {
        gradients += booster->hauls[block].gradients;
        hessians += booster->hauls[block].hessians;
    }
    float gradient_scale = (float)(SUMS_LIMIT / gradients);
    float hessian_scale = (float)(SUMS_LIMIT / hessians);
    growth->gradient_unit = 1 / gradient_scale;
    growth->hessian_unit = 1 / hessian_scale;
    size_t count = 0;
    for (size_t block = 0; block < blocks; block++) {
        const Draw *draws = booster->draws + block * BLOCK;
        for (size_t i = 0; i < booster->hauls[block].count; i++) {
            Sums sums = sums_of((int32_t)lrintf(draws[i].gradient * gradient_scale),
                                (int32_t)lrintf(draws[i].hessian * hessian_scale));
            booster->members[count++] = (Member){draws[i].row, 0, sums};
        }
    }
    return count;
}

static size_t draw_columns(Booster *booster) {
    size_t all = booster->bins->column_count;
    size_t count = (size_t)ceilf((float)all * booster->settings.column_share);
    count = MIN(MAX(count, MIN_COLUMNS), all);
    for (uint32_t column = 0; column < all; column++) {
        booster->columns[column] = column;
    }
    random_choose(&booster->random, booster->columns, all, count);
    sort_indices(booster->columns, count);
    return count;
}

/* A left child keeps its parent's leaf number, and a right child takes the next. */
static void list_moves(Booster *booster, const Branch *branch, uint16_t leaf) {
    *array_slot(&booster->leaves, leaf, 0) = branch->value * booster->settings.rate;
    if (branch->children) {
        uint16_t right = (uint16_t)(booster->moves.count + 1);
        array_push(&booster->moves, (Move){branch->split, leaf, right});
        list_moves(booster, &branch->children[0], leaf);
        list_moves(booster, &branch->children[1], right);
    }
}

/* Every row meets every split: more work than walking down, but all of it vector code. */
VECTOR_CLONES static void score_block(const Booster *booster, size_t first) {
    size_t count = MIN(BLOCK, booster->bins->rows - first);
    uint16_t leaves[BLOCK] = {0};
    for (size_t index = 0; index < booster->moves.count; index++) {
        Move move = booster->moves.items[index];
        const uint8_t *column = bins_of_column(booster->bins, move.split.column) + first;
        for (size_t i = 0; i < count; i++) {
            bool moves = (leaves[i] == move.from) & goes_right(move.split, column[i]);
            leaves[i] = moves ? move.to : leaves[i];
        }
    }
    float *restrict score = booster->score + first;
    for (size_t i = 0; i < count; i++) {
        score[i] += booster->leaves.items[leaves[i]];
    }
}

void booster_step(Booster *booster, Trees *trees) {
    const BoostSettings *settings = &booster->settings;
    Growth growth = {
        .bins = booster->bins,
        .columns = booster->columns,
        .column_count = draw_columns(booster),
        .threaded = true,
        .depth = settings->depth,
        .min_leaf = settings->min_leaf,
        .ridge = settings->ridge,
        .min_hessian = settings->min_hessian,
        .max_value = MAX_STEP,
    };
    size_t count = draw_members(booster, &growth);
    g_autoptr(Branch) root = tree_grow(&growth, booster->members, count);
    if (trees) {
        trees_add(trees, &growth, root, NULL, settings->rate);
    }
    booster->moves.count = 0;
    list_moves(booster, root, 0);
    size_t rows = booster->bins->rows;
#pragma omp parallel for schedule(dynamic, 4) if (rows >= ROWS_FOR_THREADS)
    for (size_t first = 0; first < rows; first += BLOCK) {
        score_block(booster, first);
    }
}

Scored booster_scores(const Booster *booster, size_t first) {
    return (Scored){booster->score + first, booster->event + first, booster->weight + first,
                    booster->bins->rows - first};
}
