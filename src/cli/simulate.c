#include "cli/starter_options.h"
#include "engine/networks/sweep.h"

extern const Command simulate_command;

enum { DEFAULT_RUNS = 10000 };
enum { IC, LT, SEIR, SIR, SI };

typedef struct {
    GraphOptions graph;
    RuleOptions rule;
    StarterOptions from;
    const char *without, *runs, *precision, *until, *step, *incubation, *recovery, *trace_runs,
        *path;
    SweepFiles files;
    gboolean json, csv, per_run;
} Options;

static bool parse(int count, char **arguments, Options *given, Invocation *invocation,
                  Error *error) {
    const GOptionEntry options[] = {
        STARTER_OPTIONS(&given->from),
        OPTION("from-sets", &given->from.sets, "FILE", "Sweep over a set of starters on each line"),
        OPTION("without", &given->without, "A,B", "Remove these users first"),
        RULE_OPTIONS(&given->rule),
        OPTION("runs", &given->runs, "N", "Runs (default 10000); with --precision, the most"),
        OPTION("precision", &given->precision, "E",
               "Run until the standard error is at most E users, or E% of the mean"),
        OPTION("until", &given->until, "T", "Stop at this step, or at this time in SEIR"),
        OPTION("incubation-rate", &given->incubation, "R",
               "SEIR: exposed to infectious (default 1)"),
        OPTION("recovery-rate", &given->recovery, "R",
               "SEIR, SIR: infectious to recovered (default 1)"),
        OPTION("step", &given->step, "T", "SEIR: the time between points of the curve"),
        FLAG("per-run", &given->per_run, "Give the size of every run, as CSV or within JSON"),
        OPTION("svg", &given->files.svg, "FILE", "Draw the curve"),
        OPTION("reach", &given->files.reach, "FILE", "Write each user's chance to be reached"),
        OPTION("trace", &given->files.trace, "FILE",
               "Write who reached whom in one run, as events"),
        OPTION("trace-runs", &given->trace_runs, "N", "Trace N runs, a story each"),
        JSON_FLAG(&given->json),
        FLAG("csv", &given->csv, "Write CSV instead of a table"),
        OUTPUT_OPTION(&given->path, "FILE", "Write here; a name that ends in .csv implies --csv"),
        GRAPH_OPTIONS(&given->graph),
        END_OF_OPTIONS};
    return command_parse(&simulate_command, (const GOptionEntry *[]){options, NULL}, count,
                         arguments, invocation, error);
}

static bool read_model(const Options *given, const Invocation *invocation, Sweep *sweep,
                       Error *error) {
    static const char *const models[] = {"ic", "lt", "seir", "sir", "si", NULL};
    int model;
    if (!model_operand(invocation, models, &model, error)) {
        return false;
    }
    sweep->model = models[model];
    if ((given->incubation && model != SEIR) || (given->step && model < SEIR) ||
        (given->recovery && model != SEIR && model != SIR)) {
        return fail_usage(error, "--incubation-rate is for seir, --recovery-rate for seir and sir, "
                                 "and --step for those and si");
    }
    Diffusion *diffusion = &sweep->diffusion;
    *diffusion = (Diffusion){.kind = (DiffusionKind)MIN(model, SEIR),
                             .incubation_rate = model == SEIR ? 1 : INFINITY,
                             .recovery_rate = model == SI ? 0 : 1};
    Scenario *scenario = &sweep->scenario;
    scenario->seed = invocation->seed;
    return option_number("incubation-rate", given->incubation, 1e-12, 1e12,
                         &diffusion->incubation_rate, error) &&
           option_number("recovery-rate", given->recovery, 0, 1e12, &diffusion->recovery_rate,
                         error) &&
           option_number("until", given->until, model < SEIR ? 1 : 1e-12, 1e12, &scenario->until,
                         error) &&
           option_number("step", given->step, 1e-12, 1e12, &scenario->step, error);
}

static bool read_effort(const Options *given, Effort *effort, Error *error) {
    *effort = (Effort){.runs = given->precision ? 0 : DEFAULT_RUNS};
    effort->relative = given->precision && g_str_has_suffix(given->precision, "%");
    g_autofree char *amount =
        given->precision ? g_strndup(given->precision, strlen(given->precision) - effort->relative)
                         : NULL;
    if (!option_number("precision", amount, 1e-9, 1e9, &effort->precision, error)) {
        return false;
    }
    effort->precision /= effort->relative ? 100 : 1;
    return option_count("runs", given->runs, 1, RUN_LIMIT, &effort->runs, error);
}

static bool read_output(const Options *given, bool several, Sweep *sweep, Error *error) {
    sweep->files = given->files;
    sweep->per_run = given->per_run;
    if (several && (given->files.svg || given->files.reach || given->files.trace)) {
        return fail_usage(error,
                          "--svg, --reach and --trace need a single --p and one set of starters");
    }
    if (given->json) {
        sweep->format = SWEEP_JSON;
    } else if (given->csv || given->per_run ||
               (given->path && g_str_has_suffix(given->path, ".csv"))) {
        sweep->format = SWEEP_CSV;
    } else {
        sweep->format = several ? SWEEP_TABLE : SWEEP_TEXT;
    }
    return option_count("trace-runs", given->trace_runs, 1, RUN_LIMIT, &sweep->files.trace_runs,
                        error);
}

/* A story that is to be simulated teaches its own edges nothing. */
static bool run_rules(const Options *given, const EdgeRules *rules, Id story, Sweep *sweep,
                      Error *error) {
    g_autoptr(Output) output = output_open(given->path, error);
    if (!output) {
        return false;
    }
    sweep->output = output;
    sweep->rules = rules->count;
    sweep->actual = story == NO_ID ? 0 : sweep->network->stories.items[story].count;
    for (size_t i = 0; i < rules->count && !failed(error); i++) {
        EdgeRule rule = rules->items[i];
        rule.left_out = story;
        g_auto(EdgeValues) values = {0};
        if (rule_options_apply(&given->rule, sweep->network, rule, sweep->diffusion.kind, &values,
                               error)) {
            sweep_run(sweep, &values, error);
        }
    }
    sweep_end(sweep);
    return !failed(error) && output_finish(output, error);
}

static bool run(int count, char **arguments, Error *error) {
    Options given = {0};
    Sweep sweep = {0};
    g_auto(Invocation) invocation = {0};
    g_auto(EdgeRules) rules = {0};
    if (!parse(count, arguments, &given, &invocation, error) ||
        !read_model(&given, &invocation, &sweep, error) ||
        !read_effort(&given, &sweep.effort, error) || !starter_options_check(&given.from, error) ||
        !rule_options_read(&given.rule, invocation.seed, &rules, error)) {
        return false;
    }
    g_autoptr(Network) network = graph_options_read(&given.graph, invocation.operands + 1, error);
    g_auto(StarterSets) sets = {0};
    sweep.network = network;
    sweep.sets = &sets;
    g_auto(StarterSets) removed = {0};
    if (!network ||
        (given.without && !starters_from_list(&removed, &network->graph, given.without, error))) {
        return false;
    }
    sweep.scenario.removed = given.without ? NODE_SET(removed.items[0].users) : (NodeSet){0};
    Id story;
    return starter_options_read(&given.from, network, given.graph.data.encoding, invocation.seed,
                                &sets, &story, error) &&
           read_output(&given, rules.count * sets.count > 1 || given.from.sets, &sweep, error) &&
           run_rules(&given, &rules, story, &sweep, error);
}

const Command simulate_command = {
    "simulate", "ic|lt|seir|sir|si GRAPH",
    "Simulate spread by Independent Cascade, Linear Threshold or SEIR\n"
    "GRAPH is an edge list, GraphML or DATA. Sizes count the starters.\n"
    "--p, --from-top and --from-random take lists and ranges, for a row per combination.",
    "  reshare simulate ic edges.txt --from alice,bob --p 0.1\n"
    "  reshare simulate lt edges.txt --from-top 50 --precision 1% --svg curve.svg\n"
    "  reshare simulate ic edges.txt --from-top 1,10,100 --p 0.01:0.1:0.01 --csv\n"
    "  reshare simulate ic fakenewsnet/ --story politifact15014 --p em\n"
    "  reshare simulate seir edges.txt --from-random 5 --p 0.3 --recovery-rate 0.5\n",
    run};
