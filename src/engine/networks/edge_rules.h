/* The rules that give each edge of a network its probability, weight or rate. */
#pragma once

#include "base/number.h"
#include "engine/networks/network.h"
#include "sim/diffusion.h"

typedef enum {
    RULE_DEFAULT, /* a file's weights; else `bernoulli` with shares; else `weighted` */
    RULE_CONSTANT,
    RULE_COLUMN,
    RULE_WEIGHTED, /* 1 / in-degree */
    RULE_TRIVALENCY,
    RULE_BERNOULLI, /* from here on they are learnt, and in the order of LearningRule */
    RULE_JACCARD,
    RULE_PARTIAL_CREDIT,
    RULE_EM,
} RuleKind;

typedef struct {
    RuleKind kind;
    double constant;
    bool normalise;           /* LT: scale down the weights into a node if they sum past 1 */
    double smoothing, window; /* as in Learning */
    Id left_out;              /* as in Evidence */
    uint64_t seed;
} EdgeRule;

static inline EdgeRule edge_rule_default(uint64_t seed) {
    return (EdgeRule){.smoothing = DEFAULT_SMOOTHING, .left_out = NO_ID, .seed = seed};
}

/* Sets the kind of `rule` from its name, and says whether there is one of that name. */
bool edge_rule_from_name(Text name, EdgeRule *rule);

/* What network_values() made. */
typedef struct {
    float *values;          /* for each edge */
    char rule[NUMBER_ROOM]; /* the name of the rule used, or its number */
} EdgeValues;

void edge_values_free(EdgeValues *values);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EdgeValues, edge_values_free)

/* Applies a rule, and checks that its values suit the kind of diffusion. */
bool network_values(const Network *network, EdgeRule rule, DiffusionKind diffusion,
                    EdgeValues *values, Error *error);
