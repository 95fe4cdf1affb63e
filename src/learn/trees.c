#include "learn/trees.h"

#include "base/cluster.h"
#include "base/vector.h"
#include "learn/narrowing.h"

enum {
    LANES = 8, /* trees that a row walks at once */
    CACHE_LINE_FLOATS = 16,
    ROWS_AT_ONCE = 64, /* rows that walk them while they are in the cache */
};

typedef struct {
    Trees *trees;
    const Growth *growth;
    LeafWriter write_leaf;
    float scale;
} Flattener;

static uint32_t add_nodes(Trees *trees, size_t count) {
    size_t first = trees->nodes.count;
    array_reserve(&trees->nodes, first + count);
    array_reserve(&trees->means, first + count);
    trees->nodes.count = trees->means.count = first + count;
    return (uint32_t)first;
}

static void flatten_leaf(const Flattener *flattener, const Branch *branch, uint32_t at) {
    Trees *trees = flattener->trees;
    size_t first = trees->values.count;
    array_reserve(&trees->values, first + trees->width);
    trees->values.count += trees->width;
    float *values = trees->values.items + first;
    if (flattener->write_leaf) {
        flattener->write_leaf(flattener->growth, branch, values);
    } else {
        values[0] = branch->value * flattener->scale;
    }
    trees->nodes.items[at] = (Node){0, INFINITY, at, (uint32_t)(first / trees->width)};
    trees->means.items[at] = values[trees->width - 1];
}

static void flatten(const Flattener *flattener, const Branch *branch, uint32_t at) {
    if (!branch->children) {
        flatten_leaf(flattener, branch, at);
        return;
    }
    Trees *trees = flattener->trees;
    Split split = branch->split;
    const BinnedColumn *column = &flattener->growth->bins->columns[split.column];
    bool missing_right =
        column->missing_bin ? column->missing_bin > split.bin : split.missing_right;
    uint32_t left = add_nodes(trees, 2);
    trees->nodes.items[at] =
        (Node){2 * column->source + missing_right, column->tops[split.bin], left, 0};
    flatten(flattener, &branch->children[0], left);
    flatten(flattener, &branch->children[1], left + 1);
    float *means = trees->means.items;
    float share = (float)hessian_of(split.left) / (float)hessian_of(branch->total);
    means[at] = share * means[left] + (1 - share) * means[left + 1];
}

void trees_add(Trees *trees, const Growth *growth, const Branch *root, LeafWriter write_leaf,
               float scale) {
    uint32_t at = add_nodes(trees, 1);
    array_push(&trees->roots, at);
    flatten(&(Flattener){trees, growth, write_leaf, scale}, root, at);
}

/* How many of each some trees have. */
typedef struct {
    uint32_t nodes, roots, leaves;
} Extent;

static Extent extent_of(const Trees *trees) {
    return (Extent){(uint32_t)trees->nodes.count, (uint32_t)trees->roots.count,
                    (uint32_t)(trees->values.count / trees->width)};
}

/* Mends the links of trees that were copied to just after `before`, and returns where they end. */
static Extent renumber(Trees *trees, Extent before, Extent copied) {
    for (uint32_t i = 0; i < copied.nodes; i++) {
        Node *node = &trees->nodes.items[before.nodes + i];
        node->leaf += node->left == i ? before.leaves : 0;
        node->left += before.nodes;
    }
    for (uint32_t i = 0; i < copied.roots; i++) {
        trees->roots.items[before.roots + i] += before.nodes;
    }
    return (Extent){before.nodes + copied.nodes, before.roots + copied.roots,
                    before.leaves + copied.leaves};
}

void trees_append(Trees *trees, const Trees *more) {
    Extent before = extent_of(trees);
    array_append(&trees->nodes, &more->nodes);
    array_append(&trees->means, &more->means);
    array_append(&trees->roots, &more->roots);
    array_append(&trees->values, &more->values);
    renumber(trees, before, extent_of(more));
}

void trees_join_ranks(Trees *trees) {
    ARRAY(Extent) extents = {0};
    array_push(&extents, extent_of(trees));
    cluster_join(&extents);
    cluster_join(&trees->nodes);
    cluster_join(&trees->means);
    cluster_join(&trees->roots);
    cluster_join(&trees->values);
    Extent before = extents.items[0];
    for (size_t rank = 1; rank < extents.count; rank++) {
        before = renumber(trees, before, extents.items[rank]);
    }
    array_free(&extents);
}

void trees_free(Trees *trees) {
    array_free(&trees->nodes);
    array_free(&trees->roots);
    array_free(&trees->values);
    array_free(&trees->means);
}

/* Writes each value twice, so that a node needs one comparison whichever way it sends the missing.
 */
static inline void write_probes(const float *values, size_t count, float *probes) {
    for (size_t i = 0; i < count; i++) {
        probes[2 * i] = values[i];
        probes[2 * i + 1] = missing_highest(values[i]);
    }
}

/* Each step down a tree waits for the one before it, so several trees are walked side by side,
 * without branches. */
static inline void walk(const Node *nodes, const float *probes, uint32_t *at) {
    for (uint32_t moved = 1; moved;) {
        moved = 0;
        for (size_t lane = 0; lane < LANES; lane++) {
            const Node *node = &nodes[at[lane]];
            uint32_t next = node->left + (probes[node->probe] > node->threshold);
            moved |= next ^ at[lane];
            at[lane] = next;
        }
    }
}

/* A forest's curves do not fit the cache, so they are fetched while the later rows walk. With
 * the lanes inside the rows, GCC would join two of them into one scalar loop. */
static inline void add_leaves(const Trees *trees, size_t width, Table block, const float *probes,
                              float *restrict sums) {
    for (size_t first = 0; first < trees->roots.count; first += LANES) {
        size_t lanes = MIN(LANES, trees->roots.count - first);
        uint32_t roots[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            roots[lane] = trees->roots.items[first + (lane < lanes ? lane : 0)];
        }
        const float *leaves[ROWS_AT_ONCE][LANES];
        for (size_t row = 0; row < block.rows; row++) {
            uint32_t at[LANES];
            memcpy(at, roots, sizeof at);
            walk(trees->nodes.items, probes + 2 * row * block.columns, at);
            for (size_t lane = 0; lane < lanes; lane++) {
                leaves[row][lane] = trees->values.items + trees->nodes.items[at[lane]].leaf * width;
                for (size_t i = 0; width > 1 && i <= width; i += CACHE_LINE_FLOATS) {
                    __builtin_prefetch(leaves[row][lane] + i);
                }
            }
        }
        for (size_t lane = 0; lane < lanes; lane++) {
            for (size_t row = 0; row < block.rows; row++) {
                for (size_t i = 0; i < width; i++) {
                    sums[row * width + i] += leaves[row][lane][i];
                }
            }
        }
    }
}

VECTOR_CLONES __attribute__((flatten)) static void sum_block(const Trees *trees, Table block,
                                                             float *probes, float *sums) {
    write_probes(block.values, block.rows * block.columns, probes);
    if (trees->width == 1) { /* a constant lets the compiler drop the innermost loop */
        add_leaves(trees, 1, block, probes, sums);
    } else {
        add_leaves(trees, trees->width, block, probes, sums);
    }
}

void trees_sum(const Trees *trees, Table table, float *sums) {
    if (narrowed_sum(trees, table, sums)) {
        return;
    }
    memset(sums, 0, table.rows * trees->width * sizeof *sums);
    g_autofree float *probes = g_new(float, 2 * MIN(table.rows, ROWS_AT_ONCE) * table.columns + 1);
    probes[0] = 0; /* leaves read it even if there is no column */
    for (size_t first = 0; first < table.rows; first += ROWS_AT_ONCE) {
        sum_block(trees, table_part(table, first, ROWS_AT_ONCE), probes,
                  sums + first * trees->width);
    }
}

void trees_explain(const Trees *trees, const float *row, float scale, float *contributions) {
    for (size_t tree = 0; tree < trees->roots.count; tree++) {
        for (uint32_t at = trees->roots.items[tree]; !node_is_leaf(trees, at);) {
            const Node *node = &trees->nodes.items[at];
            uint32_t next = node_next(node, row);
            contributions[node_column(node)] +=
                scale * (trees->means.items[next] - trees->means.items[at]);
            at = next;
        }
    }
}

void trees_save(const Trees *trees, const char *key, Buffer *out) {
    pack_map(out, key, 4);
    pack_array(out, "nodes", &trees->nodes);
    pack_array(out, "roots", &trees->roots);
    pack_array(out, "values", &trees->values);
    pack_array(out, "means", &trees->means);
}

static bool node_is_sound(const Trees *trees, uint32_t at, size_t columns) {
    const Node *node = &trees->nodes.items[at];
    if (node_is_leaf(trees, at)) {
        return node->probe == 0 && node->threshold == INFINITY &&
               node->leaf < trees->values.count / trees->width;
    }
    return node->left > at && node->left < trees->nodes.count - 1 && node_column(node) < columns &&
           isfinite(node->threshold);
}

bool trees_load(Trees *trees, Packed saved, size_t columns) {
    packed_array(saved, "nodes", &trees->nodes);
    packed_array(saved, "roots", &trees->roots);
    packed_array(saved, "values", &trees->values);
    packed_array(saved, "means", &trees->means);
    bool sound = trees->roots.count > 0 && trees->means.count == trees->nodes.count &&
                 all_finite(trees->values.items, trees->values.count) &&
                 all_finite(trees->means.items, trees->means.count);
    for (size_t i = 0; sound && i < trees->roots.count; i++) {
        sound = trees->roots.items[i] < trees->nodes.count;
    }
    for (uint32_t at = 0; sound && at < trees->nodes.count; at++) {
        sound = node_is_sound(trees, at, columns);
    }
    return sound;
}
