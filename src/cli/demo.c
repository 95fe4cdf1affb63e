/* The demo runs the other commands, and shows each command line, so that it also teaches them. */

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/times.h"
#include "cli/command.h"
#include "cli/demo_feed.h"

extern const Command demo_command, generate_command, evaluate_command, train_command,
    replay_command, simulate_command, serve_command;

#define REPORT "reshare-demo.html"
#define PRESENT "2020-02-19"

typedef struct {
    const char *purpose;
    const Command *command;
    const char *arguments;
} Step;

static const Step steps[] = {
    {"Make up a network in which news spreads for known reasons.", &generate_command,
     "-o data --layout events --users 600 --stories 240"},
    {"Predict whether and when followers reshare, beside Independent Cascade and Linear Threshold.",
     &evaluate_command, "data --report " REPORT},
    {"Learn from the first seven weeks.", &train_command, "data --until " PRESENT " -o demo.model"},
    {"Replay the rest as if it were live.", &replay_command,
     "data --model demo.model --since " PRESENT " -o predictions.ndjson"},
    {"Simulate a story that the five best-followed users start.", &simulate_command,
     "ic data --from-top 5"},
};

static bool take_step(const Step *step, const char *common_options, Error *error) {
    printf("%s# %s\n$ reshare %s %s\n", step == steps ? "" : "\n", step->purpose,
           step->command->name, step->arguments);
    fflush(stdout);
    g_autofree char *line =
        g_strjoin(" ", step->command->name, step->arguments, common_options, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", 0);
    g_autofree char **arguments = g_memdup2(words, (g_strv_length(words) + 1) * sizeof *words);
    return step->command->run((int)g_strv_length(words), arguments, error);
}

static bool go_live(const char *http, const char *common_options, Error *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        bool needed = steps[i].command == &generate_command || steps[i].command == &train_command;
        if (needed && !take_step(&steps[i], common_options, error)) {
            return false;
        }
    }
    Pacer pacer = {.speed = 900};
    time_parse(text_of(PRESENT), &pacer.since, error);
    printf("\n# Send the rest to the live monitor, a quarter of an hour each second.\n"
           "$ reshare replay data --to feed.sock --since " PRESENT " --speed 900 &\n");
    g_autoptr(DemoFeed) feed = demo_feed_new("data", "feed.sock", pacer, error);
    g_autofree char *arguments =
        g_strconcat("--model demo.model --listen feed.sock --alert-shares 30 --http ", http, NULL);
    Step step = {"Open the dashboard in a browser. Ctrl-C ends it.", &serve_command, arguments};
    return feed && take_step(&step, common_options, error);
}

/* The scratch folder goes away, so the report is copied out of it. */
static bool keep_report(const char *folder, Error *error) {
    g_autofree char *path = g_build_filename(folder, REPORT, NULL);
    g_autofree char *page = NULL;
    size_t length = 0;
    if (!g_file_get_contents(REPORT, &page, &length, NULL)) {
        return fail(error, "cannot read %s back", REPORT);
    }
    return output_write_file(path, (Text){page, length}, error);
}

static bool run(int count, char **arguments, Error *error) {
    const char *kept = NULL;
    const char *http = NULL;
    gboolean live = false;
    const GOptionEntry options[] = {
        OUTPUT_OPTION(&kept, "DIR", "Keep the data, model, report and predictions in this folder"),
        FLAG("live", &live, "Show the live monitor and its dashboard instead"),
        OPTION("http", &http, "ADDRESS", "Where that dashboard is (default: a free local port)"),
        END_OF_OPTIONS};
    g_auto(Invocation) invocation = {0};
    if (!command_parse(&demo_command, (const GOptionEntry *[]){options, NULL}, count, arguments,
                       &invocation, error)) {
        return false;
    }
    if (invocation.operand_count > 0) {
        return fail_usage(error,
                          "the demo makes its own data; for yours, try `reshare evaluate %s`",
                          invocation.operands[0]);
    }
    g_autofree char *folder = kept ? g_canonicalize_filename(kept, NULL) : NULL;
    g_autofree char *home =
        folder ? g_strdup(folder)
               : g_canonicalize_filename(access(".", W_OK) == 0 ? "." : g_get_tmp_dir(), NULL);
    g_autoptr(ScratchFolder) scratch = scratch_folder_new(folder, error);
    if (!scratch) {
        return false;
    }
    if (chdir(scratch) != 0) {
        return fail(error, "cannot enter %s: %s", scratch, g_strerror(errno));
    }
    g_autofree char *common = g_strdup_printf("--seed %zu%s", (size_t)invocation.seed,
                                              invocation.quiet ? " --quiet" : "");
    if (live || http) {
        return go_live(http ? http : "localhost:0", common, error) &&
               (!folder || folder_move_into(scratch, folder, error));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (!take_step(&steps[i], common, error)) {
            return false;
        }
    }
    if (folder ? !folder_move_into(scratch, folder, error) : !keep_report(home, error)) {
        return false;
    }
    printf("\n# Open the report in a browser: %s/" REPORT "\n", home);
    return true;
}

const Command demo_command = {"demo", "", "Show the whole job on generated data",
                              "  reshare demo\n"
                              "  reshare demo -o tour\n"
                              "  reshare demo --live\n",
                              run};
