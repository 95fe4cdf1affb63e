/* Reads FakeNewsNet's dataset/politifact_fake.csv and its like: titles, labels and tweet ids. */

#include "base/csv_cells.h"
#include "base/csv_reader.h"
#include "base/order.h"
#include "stream/reading.h"
#include "stream/tweet.h"

enum { FIRST_LOOK = 4096 };

static bool is_header(G_GNUC_UNUSED const void *context, CsvRow row) {
    return csv_find_column(row, "id") >= 0 && csv_find_column(row, "tweet_ids") >= 0;
}

static void measure_pace(Text ids, ReadReport *report) {
    Doubles times = {0};
    double first = INFINITY;
    while (ids.length > 0) {
        uint64_t id = tweet_id_number(text_cut(&ids, "\t "));
        double time = tweet_id_time(id);
        report->listed_tweets += id > 0;
        if (!isnan(time)) {
            array_push(&times, time);
            first = fmin(first, time);
        }
    }
    if (times.count > 1) {
        g_autofree float *delays = g_new(float, times.count);
        for (size_t i = 0; i < times.count; i++) {
            delays[i] = (float)(times.items[i] - first);
        }
        array_push(&report->half_times, quantile(delays, times.count, 0.5));
    }
    array_free(&times);
}

static bool read_row(Reading *reading, const CsvReader *csv, Label label, Error *error) {
    CsvRow header = csv_header(csv);
    Text name = csv_text_cell(csv, csv_find_column(header, "id")).text;
    if (name.length == 0) {
        return fail(error, "a story has no id");
    }
    Event story = event_blank(EVENT_STORY);
    story.story = names_add(&reading->timeline->catalog.stories, name);
    story.title = csv_text_cell(csv, csv_find_column(header, "title")).text;
    story.url = csv_text_cell(csv, csv_find_column(header, "news_url")).text;
    story.label = text_of(label_name(label));
    Marks marks = {0};
    marks_add_link(&marks, story.url);
    snapshots_note_marks(reading->snapshots, &marks);
    measure_pace(csv_cell(csv, csv_find_column(header, "tweet_ids")).text,
                 &reading->timeline->report);
    return snapshots_add(reading->snapshots, story.story, &story, NULL, error);
}

static bool mentions_tweet_ids(Text start) {
    for (start.length = MIN(start.length, FIRST_LOOK); start.length > 0;) {
        Text cell = csv_unquoted(text_trim(text_cut(&start, ",;\t|\r\n")));
        if (csv_find_column((CsvRow){&cell, 1}, "tweet_ids") == 0) {
            return true;
        }
    }
    return false;
}

bool read_story_list_file(Reading *reading, const WalkedFile *file, Error *error) {
    Text start;
    if (!name_ends_with(file->name, "_fake.csv _real.csv") ||
        !input_peek(file->input, FIRST_LOOK, &start, error) || !mentions_tweet_ids(start)) {
        return false;
    }
    Label label = name_ends_with(file->name, "_fake.csv") ? LABEL_FAKE : LABEL_REAL;
    g_autoptr(CsvReader) csv =
        csv_open(file->input, is_header, NULL, "the columns id and tweet_ids", error);
    while (csv && csv_next(csv, error)) {
        if (!read_row(reading, csv, label, error)) {
            return input_blame(file->input, error);
        }
    }
    return true;
}
