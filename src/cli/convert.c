#include "cli/data_options.h"
#include "stream/event_writer.h"

extern const Command convert_command;

static bool write_events(const Timeline *timeline, const char *path, Error *error) {
    bool packed = path && strstr(strrchr(path, '/') ? strrchr(path, '/') : path, ".msgpack");
    g_autoptr(Output) output = output_open(path, error);
    g_auto(TimelineCursor) cursor = timeline_open(timeline);
    cursor.task = "Writing";
    const char *origin = timeline->report.from_live_platform ? ORIGIN_LIVE : NULL;
    Event event;
    while (output && timeline_next(&cursor, &event, error)) {
        event_write(output_buffer(output), &event, &timeline->catalog, packed, origin);
        origin = NULL;
        if (!output_drain(output, error)) {
            return false;
        }
    }
    return !failed(error) && output_finish(output, error);
}

static bool run(int count, char **arguments, Error *error) {
    const char *path = NULL;
    DataOptions data = {0};
    const GOptionEntry options[] = {
        OUTPUT_OPTION(&path, "FILE", "A .ndjson or .msgpack file; add .gz or .zst to compress"),
        DATA_OPTIONS(&data), END_OF_OPTIONS};
    g_auto(Invocation) invocation = {0};
    if (!command_parse(&convert_command, (const GOptionEntry *[]){options, NULL}, count, arguments,
                       &invocation, error)) {
        return false;
    }
    g_autoptr(Timeline) timeline = data_read(&data, &invocation, error);
    return timeline && write_events(timeline, path, error);
}

const Command convert_command = {"convert", "DATA -o FILE",
                                 "Write any DATA as one file of time-ordered events",
                                 "  reshare convert fakenewsnet_dataset -o events.msgpack.zst\n"
                                 "  reshare convert shares.csv follows.csv | head\n",
                                 run};
