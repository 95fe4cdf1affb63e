#include "base/notice.h"
#include "cli/forecast_options.h"
#include "engine/forecasts/next_report.h"
#include "forecast/apprentice.h"

extern const Command next_command;

static bool evaluate(const ForecastOptions *given, const Timeline *timeline, uint64_t seed,
                     Buffer *out, Error *error) {
    NextTrial trial;
    if (!next_trial_run(&trial, timeline, given->validation, seed, error)) {
        return false;
    }
    (given->json ? next_trial_add_json : next_trial_add_text)(&trial, out);
    return true;
}

/* Builds the History. Without --model, the ranker learns from it on the way. */
static bool catch_up(ForecastOptions *given, const Timeline *timeline, uint64_t seed,
                     History *history, Error *error) {
    g_auto(Apprentice) apprentice = {0};
    if (!given->model && !apprentice_start(&apprentice, timeline, given->until, seed, error)) {
        return false;
    }
    g_auto(TimelineCursor) cursor = timeline_open(timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) && event_moment(&event) <= given->until) {
        const Share *share = history_apply(history, &event);
        if (share && !given->model) {
            apprentice_see(&apprentice, history, share);
        }
    }
    if (!given->model && !failed(error)) {
        given->model = model_new();
        ranker_fit(&given->model->foresight->ranker, &apprentice.lesson);
    }
    return !failed(error);
}

static bool rank(ForecastOptions *given, const Timeline *timeline, uint64_t seed, uint32_t top,
                 Buffer *out, Error *error) {
    g_auto(Cascades) cascades = {0};
    Settings settings = given->model ? given->model->settings : settings_of_follows();
    g_auto(History) history = history_without_rows(settings, &timeline->catalog);
    Stretch places;
    if (!cascades_read(&cascades, timeline, given->until, error) ||
        !forecast_options_choose(given, &timeline->catalog, &cascades, &places, error) ||
        !catch_up(given, timeline, seed, &history, error)) {
        return false;
    }
    if (!net_is_fitted(&given->model->foresight->ranker)) {
        notice("there were too few shares to learn from, so the order is a rule of thumb");
    }
    Indices stories = {0};
    for (size_t place = places.end; place-- > places.first;) {
        array_push(&stories, cascades.list.items[place].story);
    }
    next_write(&given->model->foresight->ranker, &history, &stories, top, given->json, out);
    array_free(&stories);
    return true;
}

static bool run(int count, char **arguments, Error *error) {
    g_auto(ForecastOptions) given = {0};
    DataOptions data = {0};
    const char *top_text = NULL;
    const GOptionEntry options[] = {
        OPTION("top", &top_text, "N", "Users to list for a story (default 10)"),
        FORECAST_OPTIONS(&given), DATA_OPTIONS(&data), END_OF_OPTIONS};
    g_auto(Invocation) invocation = {0};
    uint32_t top = 10;
    if (!command_parse(&next_command, (const GOptionEntry *[]){options, NULL}, count, arguments,
                       &invocation, error) ||
        !option_count("top", top_text, 1, UINT32_MAX, &top, error) ||
        !forecast_options_read(&given, error)) {
        return false;
    }
    g_autoptr(Timeline) timeline = data_read(&data, &invocation, error);
    g_auto(Buffer) out = {0};
    return timeline &&
           (given.evaluate ? evaluate(&given, timeline, invocation.seed, &out, error)
                           : rank(&given, timeline, invocation.seed, top, &out, error)) &&
           output_write_file(given.path, buffer_text(&out), error);
}

const Command next_command = {
    "next", "DATA [--story S | --evaluate]",
    "Rank who shares a story next, followers or not\n"
    "`p` is the chance of being its very next sharer. The newest story comes first.",
    "  reshare next events.ndjson --story politifact14742 --top 20\n"
    "  reshare next events.ndjson --model news.model --at 2018-06-01T12:00 --json\n"
    "  reshare next cascades.txt edges.txt --evaluate\n",
    run};
