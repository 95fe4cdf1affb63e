/* Grown trees in flat arrays, and the one scorer for them. Every leaf holds `width` numbers, and a
 * row's result is their sum over the trees, in the trees' order. Starts as {.width = N}. */
#pragma once

#include <float.h>

#include "learn/grower.h"

/* A row goes to node `left`, or to the one after it if its probe is above the threshold. A leaf
 * leads to itself. Saved as it lies in memory. */
typedef struct {
    uint32_t probe; /* twice the column, plus 1 if a missing value goes right */
    float threshold;
    uint32_t left;
    uint32_t leaf; /* which `width` of the values are a leaf's */
} Node;

struct Trees {
    size_t width;
    ARRAY(Node) nodes; /* children come after their parent */
    Indices roots;
    Floats values;
    Floats means; /* for each node, of its training rows' last value */
};

/* Fills a leaf's `width` values. */
typedef void (*LeafWriter)(const Growth *growth, const Branch *leaf, float *values);

/* Without `write_leaf`, a leaf holds its value times `scale`. */
void trees_add(Trees *trees, const Growth *growth, const Branch *root, LeafWriter write_leaf,
               float scale);

/* Copies the trees of `more` to the end. */
void trees_append(Trees *trees, const Trees *more);

/* Replaces this rank's trees with every rank's, in the ranks' order. */
void trees_join_ranks(Trees *trees);

void trees_free(Trees *trees);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trees, trees_free)

/* Fills `width` sums for each row. */
void trees_sum(const Trees *trees, Table table, float *sums);

/* Credits each split on a row's paths with the change in the mean that it brought, times `scale`.
 * The credits add up to the row's last sum less the mean of those. */
void trees_explain(const Trees *trees, const float *row, float scale, float *contributions);

static inline bool node_is_leaf(const Trees *trees, uint32_t node) {
    return trees->nodes.items[node].left == node;
}

static inline uint32_t node_column(const Node *node) {
    return node->probe / 2;
}

/* A value as a node that sends the missing right compares it. The other nodes take it as it is,
 * since NaN is above no threshold. */
static inline float missing_highest(float value) {
    return isnan(value) ? INFINITY : MIN(value, FLT_MAX);
}

static inline uint32_t node_next(const Node *node, const float *row) {
    float value = row[node_column(node)];
    return node->left + ((node->probe % 2 ? missing_highest(value) : value) > node->threshold);
}

void trees_save(const Trees *trees, const char *key, Buffer *out);

/* Fills empty trees whose width is set. They are safe to score if this returns true. */
bool trees_load(Trees *trees, Packed saved, size_t columns);
