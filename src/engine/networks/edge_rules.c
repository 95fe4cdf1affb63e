#include "engine/networks/edge_rules.h"

#include "base/notice.h"
#include "base/order.h"
#include "base/random.h"

/* How far past 1 the weights into a node may sum, as when a file gives 1/6 as 0.167. */
static const double ROUNDING = 0.005;

static const char *const rule_names[] = {[RULE_COLUMN] = "column",
                                         [RULE_WEIGHTED] = "weighted",
                                         [RULE_TRIVALENCY] = "trivalency",
                                         [RULE_BERNOULLI] = "bernoulli",
                                         [RULE_JACCARD] = "jaccard",
                                         [RULE_PARTIAL_CREDIT] = "partial-credit",
                                         [RULE_EM] = "em"};

bool edge_rule_from_name(Text name, EdgeRule *rule) {
    int kind = text_choice(name, rule_names, G_N_ELEMENTS(rule_names));
    rule->kind = kind >= 0 ? (RuleKind)kind : rule->kind;
    return kind >= 0;
}

void edge_values_free(EdgeValues *values) {
    g_clear_pointer(&values->values, g_free);
}

/* Of the profiles that state it; 0 without any. */
static float median_following(const Network *network) {
    Floats counts = {0};
    for (Id node = 0; network->stated && node < network->graph.flow.nodes; node++) {
        if (!isnan(network->stated[node].following)) {
            array_push(&counts, network->stated[node].following);
        }
    }
    float median = counts.count > 0 ? quantile(counts.items, counts.count, 0.5) : 0;
    array_free(&counts);
    return median;
}

/* A crawl sees few of a user's followees, often one, so the profile's count is a floor. */
static void fill_weighted(const Network *network, float *values) {
    const Adjacency *flow = &network->graph.flow;
    g_autofree uint32_t *degrees = adjacency_in_degrees(flow);
    float median = median_following(network);
    for (uint32_t edge = 0; edge < flow->edges; edge++) {
        Id follower = flow->targets[edge];
        float stated = network->stated ? network->stated[follower].following : 0;
        values[edge] = 1 / MAX((float)degrees[follower], isnan(stated) ? median : stated);
    }
}

static float *fixed_values(const Network *network, EdgeRule rule) {
    static const float levels[] = {0.1F, 0.01F, 0.001F};
    uint32_t edges = network->graph.flow.edges;
    float *values = g_new0(float, edges + 1);
    if (rule.kind == RULE_WEIGHTED) {
        fill_weighted(network, values);
        return values;
    }
    Random random = random_stream(rule.seed, STREAM_OF_TRIVALENCY);
    for (uint32_t edge = 0; edge < edges; edge++) {
        if (rule.kind == RULE_TRIVALENCY) {
            values[edge] = levels[random_below(&random, G_N_ELEMENTS(levels))];
        } else {
            values[edge] =
                rule.kind == RULE_COLUMN ? network->graph.weights[edge] : (float)rule.constant;
        }
    }
    return values;
}

static float *learnt_values(const Network *network, EdgeRule rule) {
    Evidence evidence = {network->stories.items, network->stories.count, rule.left_out,
                         network->graph.since};
    Learning learning = {(LearningRule)(rule.kind - RULE_BERNOULLI), rule.smoothing, rule.window};
    return learn_edges(&network->graph.flow, &evidence, learning);
}

static bool check_rule(const Network *network, EdgeRule rule, DiffusionKind diffusion,
                       Error *error) {
    const Graph *graph = &network->graph;
    if (rule.kind == RULE_CONSTANT && rule.constant > 1 && diffusion != DIFFUSION_SEIR) {
        return fail_usage(error, "--p %g is no probability; it must be from 0 to 1", rule.constant);
    }
    if (rule.kind >= RULE_BERNOULLI && network->stories.count == 0) {
        return fail(error, "--p %s is learnt from cascades, so it needs DATA with shares",
                    rule_names[rule.kind]);
    }
    if (rule.kind == RULE_COLUMN && !graph->weights) {
        return fail(error, "--p column needs a graph file with weights");
    }
    if (rule.kind == RULE_COLUMN && graph->weights_clash) {
        fail(error, "it is listed twice, with different weights; keep one, or set them with --p");
        return graph_blame_edge(graph, graph->clash_source, graph->clash_target, error);
    }
    return true;
}

static bool check_range(const Graph *graph, const float *values, float most, Error *error) {
    for (uint32_t edge = 0; edge < graph->flow.edges; edge++) {
        if (!(values[edge] >= 0 && values[edge] <= most)) {
            fail(error, "its weight %g is %s; --p sets the weights aside, as in --p weighted",
                 values[edge], values[edge] < 0 ? "negative" : "too large for a probability");
            return graph_blame_edge(graph, adjacency_source(&graph->flow, edge),
                                    graph->flow.targets[edge], error);
        }
    }
    return true;
}

static bool limit_sums(const Graph *graph, float *values, bool normalise, Error *error) {
    const Adjacency *flow = &graph->flow;
    g_autofree double *sums = g_new0(double, flow->nodes + 1);
    for (uint32_t edge = 0; edge < flow->edges; edge++) {
        sums[flow->targets[edge]] += values[edge];
    }
    uint32_t scaled = 0;
    for (Id node = 0; node < flow->nodes; node++) {
        if (sums[node] > 1 + ROUNDING && !normalise) {
            return fail(error,
                        "the weights into %.*s sum to %g, and Linear Threshold allows at most 1; "
                        "--normalise scales them down",
                        TEXT_SHOWN(names_text(&graph->names, node)), sums[node]);
        }
        scaled += sums[node] > 1 + ROUNDING;
    }
    for (uint32_t edge = 0; edge < flow->edges; edge++) {
        values[edge] = (float)(values[edge] / MAX(1, sums[flow->targets[edge]]));
    }
    if (scaled > 0) {
        notice("scaled down the weights into %u user%s, to sum to 1", scaled,
               scaled > 1 ? "s" : "");
    }
    return true;
}

bool network_values(const Network *network, EdgeRule rule, DiffusionKind diffusion,
                    EdgeValues *values, Error *error) {
    const Graph *graph = &network->graph;
    if (rule.kind == RULE_DEFAULT && network->stories.count > 0) {
        rule.kind = RULE_BERNOULLI;
        rule.normalise = true; /* the user chose no weights, so there are none to refuse */
    } else if (rule.kind == RULE_DEFAULT) {
        rule.kind = graph->weights ? RULE_COLUMN : RULE_WEIGHTED;
    }
    if (!check_rule(network, rule, diffusion, error)) {
        return false;
    }
    if (rule.kind == RULE_CONSTANT) {
        *number_write_exact(values->rule, rule.constant) = '\0';
    } else {
        g_strlcpy(values->rule, rule_names[rule.kind], sizeof values->rule);
    }
    values->values =
        rule.kind >= RULE_BERNOULLI ? learnt_values(network, rule) : fixed_values(network, rule);
    return check_range(graph, values->values, diffusion == DIFFUSION_IC ? 1 : FLT_MAX, error) &&
           (diffusion != DIFFUSION_LT || limit_sums(graph, values->values, rule.normalise, error));
}
