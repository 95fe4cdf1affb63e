#include "sim/choice.h"

#include <math.h>

#include "base/json_writer.h"
#include "base/map.h"
#include "base/times.h"
#include "graph/centrality.h"
#include "sim/containment.h"
#include "sim/simulator.h"

enum { LEAST_RUNS = 200, MOST_RUNS = 100000 };
static const double PRECISION = 0.0025;
static const char TASK[] = "Simulating the choices";

static const char *const method_names[METHODS] = {"greedy", "degree", "pagerank"};

void choice_free(Choice *choice) {
    for (size_t method = 0; method < METHODS; method++) {
        array_free(&choice->users[method]);
    }
}

static bool is_containment(const Choice *choice) {
    return choice->starters.count > 0;
}

static void add_central_users(const Adjacency *flow, Choice *choice) {
    g_autofree bool *starts = g_new0(bool, flow->nodes);
    for (size_t i = 0; i < choice->starters.count; i++) {
        starts[choice->starters.items[i]] = true;
    }
    for (Method method = METHOD_DEGREE; method < METHODS; method++) {
        g_autofree Id *order =
            central_nodes(flow, method == METHOD_DEGREE ? BY_DEGREE : BY_PAGERANK);
        Indices *users = &choice->users[method];
        for (size_t i = 0; users->count < choice->users[METHOD_GREEDY].count; i++) {
            if (!starts[order[i]]) {
                array_push(users, order[i]);
            }
        }
    }
}

static Spread spread_of(const Indices *sizes) {
    g_auto(Tally) tally = {.runs = sizes->count};
    for (size_t run = 0; run < sizes->count; run++) {
        counts_add(&tally.sizes, sizes->items[run], 1);
    }
    return tally_spread(&tally);
}

/* Adds runs until there are `runs`, and deals their new sizes to a list for each of the extras, or
 * to the one list without any. */
static void run_up_to(Simulator *simulator, const Scenario *scenario, uint32_t runs, Tally *tally,
                      Indices *mixed, Indices *sizes) {
    size_t dealt = mixed->count;
    simulator_run_up_to(simulator, scenario, runs, tally, mixed);
    for (; dealt < mixed->count; dealt++) {
        array_push(&sizes[dealt % MAX(scenario->extra_count, 1)], mixed->items[dealt]);
    }
}

/* With 0 `runs`, it makes enough for the first of `sizes`. Returns their number. */
static uint32_t measure(Simulator *simulator, const Scenario *scenario, uint32_t runs,
                        Indices *sizes) {
    g_auto(Tally) tally = {0};
    Indices mixed = {0};
    if (runs == 0) {
        run_up_to(simulator, scenario, LEAST_RUNS, &tally, &mixed, sizes);
        Spread pilot = spread_of(sizes);
        double needed = LEAST_RUNS * pow(pilot.standard_error / (PRECISION * pilot.mean), 2);
        runs = (uint32_t)CLAMP(ceil(needed / 100) * 100, LEAST_RUNS, MOST_RUNS);
    }
    run_up_to(simulator, scenario, runs, &tally, &mixed, sizes);
    array_free(&mixed);
    return runs;
}

/* The methods mostly agree, so the spread from the users whom all chose is walked only once. */
static void measure_seeds(Simulator *simulator, uint64_t seed, Choice *choice, Indices *sizes) {
    g_auto(Map) votes = {0};
    Indices common = {0};
    NodeSet extras[METHODS];
    for (Method method = 0; method < METHODS; method++) {
        extras[method] = NODE_SET(choice->users[method]);
        for (size_t i = 0; i < extras[method].count; i++) {
            if (++map_enter(&votes, extras[method].items[i], 0)->value == METHODS) {
                array_push(&common, extras[method].items[i]);
            }
        }
    }
    Scenario scenario = {
        .starters = NODE_SET(common), .seed = seed, .extras = extras, .extra_count = METHODS};
    simulator_show_progress(simulator, (TaskPart){TASK, 0, 1});
    choice->runs = measure(simulator, &scenario, choice->runs, sizes);
    array_free(&common);
}

/* The last of `sizes` is with nobody removed. */
static void measure_removals(Simulator *simulator, uint64_t seed, Choice *choice, Indices *sizes) {
    for (Method method = 0; method <= METHODS; method++) {
        Scenario scenario = {.starters = choice->starters, .seed = seed};
        scenario.removed = method < METHODS ? NODE_SET(choice->users[method]) : (NodeSet){0};
        simulator_show_progress(simulator, (TaskPart){TASK, method, METHODS + 1});
        choice->runs = measure(simulator, &scenario, choice->runs, &sizes[method]);
    }
    choice->before = spread_of(&sizes[METHODS]);
}

/* The standard error of the mean difference between two methods' runs. */
static double paired_error(const Indices *first, const Indices *second) {
    double runs = (double)first->count;
    double sum = 0;
    double squares = 0;
    for (size_t run = 0; run < first->count; run++) {
        double difference = (double)first->items[run] - second->items[run];
        sum += difference;
        squares += difference * difference;
    }
    return sqrt(MAX(squares - sum * sum / runs, 0)) / runs;
}

/* The method that did best, where any but degree must beat degree by two standard errors. */
static Method best_method(const Choice *choice, const Indices *sizes) {
    Method best = METHOD_GREEDY;
    double best_lead = -INFINITY;
    for (Method method = 0; method < METHODS; method++) {
        double lead = choice->spreads[method].mean - choice->spreads[METHOD_DEGREE].mean;
        lead = is_containment(choice) ? -lead : lead;
        if (lead > best_lead && lead >= 2 * paired_error(&sizes[method], &sizes[METHOD_DEGREE])) {
            best = method;
            best_lead = lead;
        }
    }
    return best;
}

static void compare_methods(const Diffusion *diffusion, uint64_t seed, uint32_t runs,
                            Choice *choice) {
    add_central_users(diffusion->flow, choice);
    g_autoptr(Simulator) simulator = simulator_new(diffusion);
    Indices sizes[METHODS + 1] = {0};
    choice->runs = runs;
    (is_containment(choice) ? measure_removals : measure_seeds)(simulator, seed, choice, sizes);
    for (Method method = 0; method < METHODS; method++) {
        choice->spreads[method] = spread_of(&sizes[method]);
    }
    choice->best = best_method(choice, sizes);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        array_free(&sizes[i]);
    }
}

bool choice_of_seeds(const Diffusion *diffusion, SeedGoal goal, uint32_t runs, Choice *choice,
                     Error *error) {
    if (goal.k > diffusion->flow->nodes) {
        return fail(error, "cannot choose %u users: the graph has %u", goal.k,
                    diffusion->flow->nodes);
    }
    double start = stopwatch_seconds();
    choice->proof = choose_seeds(diffusion, goal, &choice->users[METHOD_GREEDY]);
    choice->seconds = stopwatch_seconds() - start;
    compare_methods(diffusion, goal.seed, runs, choice);
    return true;
}

bool choice_of_removals(const Diffusion *diffusion, const Scenario *scenario, uint32_t k,
                        uint32_t samples, uint32_t runs, Choice *choice, Error *error) {
    size_t others = diffusion->flow->nodes - scenario->starters.count;
    if (k > others) {
        return fail(error, "cannot remove %u users: the graph has %zu besides the starters", k,
                    others);
    }
    choice->starters = scenario->starters;
    double start = stopwatch_seconds();
    choose_removals(diffusion, scenario, k, samples, &choice->users[METHOD_GREEDY]);
    choice->seconds = stopwatch_seconds() - start;
    compare_methods(diffusion, scenario->seed, runs, choice);
    return true;
}

static void add_spread_row(Grid *grid, const char *name, Spread spread) {
    grid_add_text(grid, text_of(name));
    grid_add_number(grid, spread.mean, 2);
    grid_add_number(grid, spread.standard_error, 3);
    grid_end_row(grid);
}

void choice_add_text(const Choice *choice, const Setting *setting, Buffer *out) {
    setting_add_text(setting, out);
    const Indices *users = &choice->users[choice->best];
    if (is_containment(choice)) {
        buffer_printf(out, "Starters  %zu\nRemove    ", choice->starters.count);
    } else {
        buffer_printf(
            out, "Proven    greedy reaches at least %.1f%% of the best possible spread\nSeeds     ",
            floor(choice->proof.guarantee * 1000) / 10);
    }
    for (size_t i = 0; i < users->count; i++) {
        buffer_add_string(out, i > 0 ? "," : "");
        buffer_add_printable(out, names_text(&setting->graph->names, users->items[i]));
    }
    buffer_printf(out, "\nMethod    %s\n\n", method_names[choice->best]);
    Grid grid = {0};
    grid_add(&grid, "spread in %u runs", choice->runs);
    grid_add_names(&grid, "mean,stderr");
    if (is_containment(choice)) {
        add_spread_row(&grid, "nobody removed", choice->before);
    }
    for (size_t method = 0; method < METHODS; method++) {
        add_spread_row(&grid, method_names[method], choice->spreads[method]);
    }
    grid_print(&grid, out);
}

static void add_json_method(const Choice *choice, const Graph *graph, Method method, Buffer *json) {
    users_add_json(graph, "users", NODE_SET(choice->users[method]), json);
    json_add_exact(json, "mean", choice->spreads[method].mean);
    json_add_short(json, "stderr", choice->spreads[method].standard_error);
}

void choice_add_json(const Choice *choice, const Setting *setting, Buffer *out) {
    json_open_object(out, NULL);
    setting_add_json(setting, out);
    json_add_string(out, "method", method_names[choice->best]);
    add_json_method(choice, setting->graph, choice->best, out);
    json_add_count(out, "runs", choice->runs);
    if (is_containment(choice)) {
        users_add_json(setting->graph, "starters", choice->starters, out);
        json_add_exact(out, "mean_before", choice->before.mean);
        json_add_short(out, "stderr_before", choice->before.standard_error);
    } else {
        json_add_short(out, "guarantee", choice->proof.guarantee);
        json_add_count(out, "sets", choice->proof.sets);
    }
    for (Method method = 0; method < METHODS; method++) {
        json_open_object(out, method_names[method]);
        add_json_method(choice, setting->graph, method, out);
        json_close_object(out);
    }
    json_add_short(out, "run_s", choice->seconds);
    json_close_line(out);
}
