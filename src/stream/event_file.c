/* Reads files of events: JSON lines, or the same maps in msgpack. A line may also be a record of a
 * live platform. */

#include "stream/event_writer.h"
#include "stream/reading.h"

enum { FIRST_LOOK = 4096, RECORD_LIMIT = 16 << 20 };

/* Parsed, a record can take 24 times its size. */
static bool check_size(size_t size, Error *error) {
    return size <= RECORD_LIMIT ||
           fail(error, "the record is longer than the limit of %d MiB", RECORD_LIMIT >> 20);
}

static void note_origin(Reading *reading, Text origin) {
    reading->timeline->report.from_live_platform |= text_is(origin, ORIGIN_LIVE);
}

static bool add_platform_events(Reading *reading, const Input *input, Error *error) {
    reading->timeline->report.from_live_platform = true;
    if (failed(error) && !reading_skip(reading, input, "not a valid post", error)) {
        return false;
    }
    for (size_t i = 0; i < reading->platforms.events.count; i++) {
        if (!reading_add(reading, &reading->platforms.events.items[i], 0, error)) {
            return false;
        }
    }
    return true;
}

static bool read_json_line(Reading *reading, const Input *input, Text line, Error *error) {
    JsonValue object;
    Event event;
    if (!check_size(line.length, error)) {
        return reading_skip(reading, input, "too long", error);
    }
    if (!json_parse(reading->json, line, &object, error)) {
        bool utf8 = g_utf8_validate_len(line.bytes, line.length, NULL);
        return reading_skip(reading, input, utf8 ? "broken JSON" : "not UTF-8 (see --encoding)",
                            error);
    }
    if (platforms_read(&reading->platforms, object, error)) {
        return add_platform_events(reading, input, error);
    }
    if (!event_from_json(&reading->parser, object, &event, error)) {
        return reading_skip(reading, input, "not a valid event", error);
    }
    if (input_line_number(input) == 1) {
        note_origin(reading, json_text(object, ORIGIN_KEY));
    }
    return reading_add(reading, &event, 0, error);
}

static void read_json_lines(Reading *reading, Input *input, Error *error) {
    Text line;
    while (input_raw_line(input, &line, error)) {
        line = text_trim(line);
        if (line.length > 0 && !read_json_line(reading, input, line, error)) {
            return;
        }
    }
}

static bool add_packed(Reading *reading, const Input *input, Packed map, size_t number,
                       Error *error) {
    Event event;
    if (!event_from_packed(&reading->parser, map, &event, error)) {
        error_prefix(error, "record %zu", number);
        return reading_skip(reading, input, "not a valid event", error);
    }
    if (number == 1) {
        note_origin(reading, packed_text(map, ORIGIN_KEY));
    }
    return reading_add(reading, &event, 0, error);
}

static void read_packed(Reading *reading, Input *input, Error *error) {
    g_auto(Unpacker) unpacker = {0};
    size_t number = 1;
    size_t wanted = 1;
    Text bytes;
    while (input_peek(input, wanted, &bytes, error) && bytes.length > 0) {
        Text rest = {bytes.bytes, MIN(bytes.length, RECORD_LIMIT)};
        Packed map;
        UnpackResult result = unpack_next(&unpacker, &rest, &map);
        if (result == UNPACK_NEEDS_MORE && !check_size(bytes.length, error)) {
            error_prefix(error, "%s, record %zu", input_name(input), number);
            return;
        }
        if (result == UNPACK_NEEDS_MORE && bytes.length >= wanted) {
            wanted = bytes.length * 2;
        } else if (result == UNPACK_NEEDS_MORE) {
            fail(error, "the file ends inside record %zu", number);
            reading_skip(reading, input, "cut short", error);
            return;
        } else if (result == UNPACK_BROKEN) {
            fail(error, "record %zu is not msgpack, so nothing after it can be read", number);
            input_blame(input, error);
            return;
        } else if (add_packed(reading, input, map, number++, error)) {
            input_skip(input, (size_t)(rest.bytes - bytes.bytes));
            wanted = 1;
        } else {
            return;
        }
    }
}

static bool starts_json_list(Text start) {
    bool bracket = text_take(&start, "[");
    start = text_trim(start);
    return bracket && text_take(&start, "{");
}

bool read_event_file(Reading *reading, const WalkedFile *file, Error *error) {
    bool by_name = name_ends_with(file->name, ".ndjson .jsonl .msgpack");
    Text start;
    if ((!by_name && !file->named) || !input_peek(file->input, FIRST_LOOK, &start, error)) {
        return false;
    }
    if (start.length > 0 && starts_packed_map((unsigned char)start.bytes[0])) {
        read_packed(reading, file->input, error);
        return true;
    }
    start = text_trim(start);
    if (text_take(&start, "\xFF\xFE") || text_take(&start, "\xFE\xFF")) {
        return fail_encoding(error) || input_blame(file->input, error);
    }
    if (starts_json_list(start)) {
        fail(error,
             "this is one JSON list, but events go one to a line; `jq -c '.[]'` converts it");
        return input_blame(file->input, error);
    }
    if (!by_name && start.length > 0 && start.bytes[0] != '{') {
        return false;
    }
    read_json_lines(reading, file->input, error);
    return true;
}
