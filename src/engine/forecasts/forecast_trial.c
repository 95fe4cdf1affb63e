#include "engine/forecasts/forecast_trial.h"

#include <gsl/gsl_fit.h>

#include "base/notice.h"
#include "base/times.h"
#include "engine/networks/edge_rules.h"
#include "sim/simulator.h"

enum { MIN_STORIES = 10, BASELINE_RUNS = 100 };

const char *const way_names[WAY_COUNT] = {"model", "pace", "log-linear", "ic", "lt"};

static void add_error(ForecastTrial *trial, Way way, const Answer *answer, double bits) {
    double miss = bits_of(answer->actual) - (bits < 0 ? 0 : bits);
    trial->msle[way] += miss * miss / (double)trial->answers.count;
}

/* A line from the logarithm of the observed size to the growth (Szabo and Huberman 2010). */
static void judge_log_linear(ForecastTrial *trial, Period period) {
    g_autofree double *sizes = g_new(double, trial->learnt);
    g_autofree double *growths = g_new0(double, trial->learnt);
    size_t count = 0;
    for (size_t i = 0; i < trial->learnt; i++) {
        const Cascade *cascade = &trial->cascades.list.items[i];
        double start = cascade_start(cascade);
        double seen = (double)cascade_size_at(cascade, start + period.observe);
        sizes[count] = log2(seen);
        growths[count] = bits_of((double)cascade_size_at(cascade, start + period.until) - seen);
        count += start + period.until <= trial->cut;
    }
    double intercept = NAN, slope = NAN, unused;
    gsl_fit_linear(sizes, 1, growths, 1, count, &intercept, &slope, &unused, &unused, &unused,
                   &unused);
    if (!isfinite(slope)) { /* all had one size */
        slope = 0;
        intercept = 0;
        for (size_t i = 0; i < count; i++) {
            intercept += growths[i] / (double)count;
        }
    }
    for (size_t i = 0; i < trial->answers.count; i++) {
        const Answer *answer = &trial->answers.items[i];
        add_error(trial, WAY_LOG_LINEAR, answer,
                  count > 0 ? intercept + slope * log2((double)answer->forecast.seen) : NAN);
    }
}

/* The mean growth of runs that start from the observed sharers. */
static double diffuse(Simulator *simulator, const Network *network, const Dataset *dataset,
                      const Answer *answer) {
    Indices starters = {0};
    for (size_t i = 0; i < answer->forecast.seen; i++) {
        Text name =
            names_text(&dataset->timeline->catalog.users, answer->cascade->turns.items[i].user);
        Id node = names_find(&network->graph.names, name);
        if (node != NO_ID) {
            array_push(&starters, node);
        }
    }
    double bits = 0;
    if (starters.count > 0) {
        g_auto(Tally) tally = {0};
        uint32_t sizes[BASELINE_RUNS];
        Scenario scenario = {.starters = NODE_SET(starters), .seed = dataset->settings.seed};
        simulator_run(simulator, &scenario, 0, BASELINE_RUNS, &tally, sizes);
        for (size_t run = 0; run < BASELINE_RUNS; run++) {
            bits += bits_of((double)(sizes[run] - starters.count)) / BASELINE_RUNS;
        }
    }
    array_free(&starters);
    return bits;
}

/* Both take the probabilities of `em`. LT scales down those into a user that sum past 1. */
static bool judge_diffusions(ForecastTrial *trial, const Dataset *dataset, Period period,
                             Error *error) {
    Ties ties = dataset->settings.ties;
    NetworkOptions options = {
        .follows = ties != TIES_INFERRED, .inferred = ties != TIES_FOLLOWS, .until = &trial->cut};
    g_autoptr(Network) network = network_from_timeline(dataset->timeline, &options, error);
    EdgeRule rule = edge_rule_default(dataset->settings.seed);
    rule.kind = RULE_EM;
    rule.normalise = true;
    rule.window = period.until;
    for (Way way = WAY_IC; network && way <= WAY_LT; way++) {
        g_auto(EdgeValues) values = {0};
        Diffusion diffusion = {.kind = way == WAY_IC ? DIFFUSION_IC : DIFFUSION_LT,
                               .flow = &network->graph.flow};
        if (!network_values(network, rule, diffusion.kind, &values, error)) {
            return false;
        }
        diffusion.values = values.values;
        g_autoptr(Simulator) simulator = simulator_new(&diffusion);
        for (size_t i = 0; i < trial->answers.count; i++) {
            const Answer *answer = &trial->answers.items[i];
            add_error(trial, way, answer, diffuse(simulator, network, dataset, answer));
            progress(way == WAY_IC ? "Simulating IC" : "Simulating LT", i + 1,
                     trial->answers.count);
        }
    }
    return network != NULL;
}

static void judge_forecasts(ForecastTrial *trial) {
    for (size_t i = 0; i < trial->answers.count; i++) {
        const Answer *answer = &trial->answers.items[i];
        const Forecast *forecast = &answer->forecast;
        add_error(trial, WAY_MODEL, answer, bits_of(forecast->shares));
        add_error(trial, WAY_PACE, answer, bits_of(forecast->by_pace));
        bool covered = answer->actual >= forecast->low && answer->actual <= forecast->high;
        trial->coverage += isnan(forecast->low) ? NAN : (double)covered;
    }
    trial->coverage /= (double)trial->answers.count;
}

static bool divide(ForecastTrial *trial, Period period, bool validation, Error *error) {
    const Cascades *cascades = &trial->cascades;
    size_t count = 0;
    while (count < cascades->list.count &&
           cascade_start(&cascades->list.items[count]) + period.until <= cascades->end) {
        count++;
    }
    if (count < MIN_STORIES) {
        return fail(error,
                    "an evaluation needs %d stories that began %s or more before the data's end; "
                    "it has %zu. Try a shorter --until",
                    MIN_STORIES, duration_phrase(period.until).text, count);
    }
    count = validation ? count * 4 / 5 : count;
    trial->learnt = count * 4 / 5;
    trial->cut = nextafter(cascade_start(&cascades->list.items[trial->learnt]), -INFINITY);
    if (cascade_start(&cascades->list.items[0]) + period.until > trial->cut) {
        return fail(error,
                    "no story was %s old when the first test story began, so there is nothing to "
                    "learn from. Try a shorter --until",
                    duration_phrase(period.until).text);
    }
    for (size_t place = trial->learnt; place < count; place++) {
        answers_add(&trial->answers, cascades, place, period);
    }
    return true;
}

bool forecast_trial_run(ForecastTrial *trial, Dataset *dataset, Period period, Rehearsal rehearsal,
                        bool validation, Error *error) {
    if (!cascades_read(&trial->cascades, dataset->timeline, INFINITY, error) ||
        !divide(trial, period, validation, error) || !dataset_prepare(dataset, trial->cut, error)) {
        return false;
    }
    g_autoptr(Model) model =
        forecast_model_train(dataset, trial->cut, scope_of_question(period.observe, period.until),
                             rehearsal.runs == 0, error);
    if (!model || !answers_forecast(&trial->answers, dataset, model, rehearsal, error)) {
        return false;
    }
    judge_forecasts(trial);
    judge_log_linear(trial, period);
    return judge_diffusions(trial, dataset, period, error);
}

void forecast_trial_free(ForecastTrial *trial) {
    cascades_free(&trial->cascades);
    array_free(&trial->answers);
}
