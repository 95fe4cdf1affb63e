#include "engine/replay.h"

#include "base/json_writer.h"
#include "base/notice.h"
#include "base/times.h"
#include "cli/console.h"
#include "cli/data_options.h"
#include "cli/text_options.h"
#include "stream/live/sender.h"

extern const Command replay_command;

enum { REASONS = 5 };

typedef struct {
    DataOptions data;
    GroupOptions groups;
    const char *model, *since, *min_p, *path, *speed, *order, *to, *token_file;
    gboolean explain, json;
} Options;

static void show_scorecard(const Scorecard *card, const Model *model, bool json) {
    g_auto(Buffer) text = {0};
    if (json) {
        buffer_add_string(&text, "{\"type\":\"scorecard\"");
        scorecard_add_json(card, model, &text);
        json_close_line(&text);
    } else {
        scorecard_add_text(card, model, &text);
    }
    console_show(buffer_text(&text));
}

static bool send_to_server(const Options *given, const Invocation *invocation, Pacer pacer,
                           Error *error) {
    if (given->model || given->min_p || given->explain || given->path) {
        return fail_usage(error, "with --to the server predicts, so leave out --model, --min-p, "
                                 "--explain and -o");
    }
    Address address;
    g_autofree char *token = NULL;
    if (!address_parse(given->to, &address, error) ||
        !token_read(given->token_file, &token, error)) {
        return false;
    }
    g_autoptr(Timeline) timeline = data_read(&given->data, invocation, error);
    if (!timeline) {
        return false;
    }
    g_auto(TimelineCursor) events = timeline_open(timeline);
    events.task = "Sending";
    return sender_run(&events, &address, token, pacer, error);
}

static void say_why_no_rows(const Tracker *tracker, const Model *model) {
    const History *history = tracker_history(tracker);
    if (tracker->clock.latest < tracker->options.since) {
        notice("no predictions: the shares end at %s, before --since",
               time_phrase(tracker->clock.latest).text);
    } else if (model->settings.ties == TIES_FOLLOWS && history->graph.follow_count == 0) {
        notice("no predictions: the model needs follows, and the data has none; add them, or train "
               "with --ties inferred");
    } else {
        notice("no predictions: no share reached a follower who had shared %u other stories",
               model->settings.min_history);
    }
}

static bool predict(const Options *given, const Invocation *invocation, Replay replay,
                    Error *error) {
    if (!given->model) {
        return fail_usage(error, "name a model with --model; `reshare train` makes one");
    }
    g_autoptr(Model) model = model_load(given->model, error);
    g_autoptr(Timeline) timeline = model ? data_read(&given->data, invocation, error) : NULL;
    g_autoptr(Output) output = timeline ? output_open(given->path, error) : NULL;
    replay.model = model;
    replay.output = output;
    g_autoptr(Tracker) tracker = output ? replay_run(replay, timeline, error) : NULL;
    if (tracker && history_share_count(tracker_history(tracker)) == 0) {
        return fail(error, "%s has no shares to replay", invocation->operands[0]);
    }
    if (!tracker || !output_finish(output, error)) {
        return false;
    }
    if (tracker->counts.predictions == 0) {
        say_why_no_rows(tracker, model);
    }
    show_scorecard(tracker->scorecard, model, given->json);
    return true;
}

static bool read_options(Options *given, Replay *replay, Error *error) {
    static const char *const orders[] = {"time", "arrival", NULL};
    int order = 0;
    TrackerOptions *tracking = &replay->tracking;
    tracking->since = -INFINITY;
    if (!option_time("since", given->since, &tracking->since, error) ||
        !option_number("min-p", given->min_p, 0, 1, &replay->min_p, error) ||
        !option_number("speed", given->speed, 1e-3, 1e12, &replay->pacer.speed, error) ||
        !option_choice("order", given->order, orders, &order, error) ||
        !data_memory(&given->data, &tracking->memory, error)) {
        return false;
    }
    given->data.arrival_order = order == 1;
    given->groups.encoding = given->data.encoding;
    tracking->groups = given->groups;
    tracking->sorted = !given->data.arrival_order;
    replay->pacer.since = tracking->since;
    replay->reasons = given->explain ? REASONS : 0;
    return true;
}

static bool run(int count, char **arguments, Error *error) {
    Options given = {0};
    const GOptionEntry options[] = {
        OPTION("model", &given.model, "MODEL", "A model from `reshare train`"),
        OPTION("since", &given.since, "TIME", "Predict from then on; earlier events are history"),
        OPTION("min-p", &given.min_p, "P", "Write only predictions with at least this chance"),
        OPTION("speed", &given.speed, "X", "Go X times as fast as it happened (default: flat out)"),
        OPTION("order", &given.order, "ORDER", "time (default), or arrival: as read, like `serve`"),
        OPTION("to", &given.to, "ADDRESS", "Feed the events to `reshare serve` instead"),
        OPTION("token-file", &given.token_file, "FILE", "That server's token (or RESHARE_TOKEN)"),
        FLAG("explain", &given.explain, "Name the features that moved each prediction most"),
        FLAG("json", &given.json, "Write the scorecard as JSON too"),
        OUTPUT_OPTION(&given.path, "FILE", "Write the predictions here"),
        LEXICON_OPTION(&given.groups.lexicons),
        DATA_OPTIONS(&given.data),
        END_OF_OPTIONS};
    g_auto(Invocation) invocation = {0};
    Replay replay = {0};
    if (!command_parse(&replay_command, (const GOptionEntry *[]){options, NULL}, count, arguments,
                       &invocation, error) ||
        !read_options(&given, &replay, error)) {
        return false;
    }
    return given.to ? send_to_server(&given, &invocation, replay.pacer, error)
                    : predict(&given, &invocation, replay, error);
}

const Command replay_command = {
    "replay", "DATA --model MODEL",
    "Predict each exposure as it happened, as JSON lines\n"
    "A closing scorecard, over rows after the model's training period, goes to standard error.",
    "  reshare replay fakenewsnet/ --model news.model --min-p 0.2\n"
    "  reshare replay events.ndjson --model early.model --since 2018-06-01 --explain\n"
    "  reshare replay events.ndjson --to localhost:7070 --speed 600\n",
    run};
