#include "engine/tables/text_table.h"

#include <math.h>

#include "base/csv_writer.h"
#include "engine/tables/table_schema.h"
#include "text/politics.h"
#include "text/style.h"

const char *const measure_names[] = {"vader", "lexicons", "style", NULL};

/* Texts wait until a batch is full. Threads then take its parts, which are written in order. */
enum { BATCH_BYTES = 1 << 20, BATCH_TEXTS = 4096, PARTS = 16 };

typedef struct {
    size_t kept_end, text_end; /* in the batch's bytes: its copied cells as CSV, then its text */
} Waiting;

typedef struct {
    const TextJob *job;
    const English *english;
    const Politics *politics;
    Output *output;
    size_t written; /* rows */
    Buffer bytes;
    ARRAY(Waiting) waiting;
    Buffer parts[PARTS];
} Batch;

static void add_header(const Batch *batch, Buffer *out) {
    csv_add_names(out, "row");
    for (char *const *name = batch->job->kept; name && *name; name++) {
        csv_add_text(out, text_of(*name));
    }
    if (batch->job->measures & MEASURE_VADER) {
        csv_add_names(out, "vader_compound,vader_positive,vader_negative,vader_neutral");
    }
    const Lexicon *lexicon = batch->english->lexicon;
    for (Id i = 0; lexicon && i < lexicon->features.count; i++) {
        csv_add_text(out, names_text(&lexicon->names, i));
    }
    if (batch->job->party_tweets) {
        csv_add_names(out, "politics");
    }
    for (size_t i = 0; batch->job->measures & MEASURE_STYLE && i < STYLE_OWN_COUNT; i++) {
        csv_add_names(out, style_features[i].name);
    }
    csv_end_row(out);
}

static void add_lexicon_scores(const English *english, Reading *reading, Floats *scores,
                               Buffer *out) {
    const Lexicon *lexicon = english->lexicon;
    const float *sums = english_sums(english, reading);
    float words = reading_is_english(reading) ? (float)reading->words : NAN;
    array_reserve(scores, lexicon->features.count);
    for (size_t i = 0; i < lexicon->features.count; i++) {
        scores->items[i] = lexicon_score(&lexicon->features.items[i], sums[i], words);
    }
    csv_add_floats(out, scores->items, lexicon->features.count);
}

static void add_measures(const Batch *batch, Reading *reading, Floats *scores, Buffer *out) {
    const English *english = batch->english;
    if (batch->job->measures & MEASURE_VADER) {
        Sentiment felt = english_sentiment(english, reading);
        csv_add_floats(out, (float[]){felt.compound, felt.positive, felt.negative, felt.neutral},
                       4);
    }
    if (english->lexicon) {
        add_lexicon_scores(english, reading, scores, out);
    }
    if (batch->job->party_tweets) {
        Leaning leaning = {0};
        politics_add(batch->politics, &reading->tokens, &leaning);
        csv_add_floats(out, &(float){leaning.hashtags > 0 ? leaning.sum : NAN}, 1);
    }
    if (batch->job->measures & MEASURE_STYLE) {
        float style[STYLE_OWN_COUNT];
        english_tag(english, reading);
        style_measure_own(reading, style);
        csv_add_floats(out, style, STYLE_OWN_COUNT);
    }
}

static void format_part(Batch *batch, size_t part) {
    g_auto(Reading) reading = {0};
    Floats scores = {0};
    Buffer out = batch->parts[part]; /* a copy, since its neighbours share a cache line */
    size_t count = batch->waiting.count;
    for (size_t i = count * part / PARTS; i < count * (part + 1) / PARTS; i++) {
        Waiting text = batch->waiting.items[i];
        size_t start = i > 0 ? batch->waiting.items[i - 1].text_end : 0;
        csv_add_exact(&out, (double)(batch->written + i + 1));
        buffer_add(&out, batch->bytes.items + start, text.kept_end - start);
        english_read(batch->english,
                     (Text){batch->bytes.items + text.kept_end, text.text_end - text.kept_end},
                     &reading);
        add_measures(batch, &reading, &scores, &out);
        csv_end_row(&out);
    }
    batch->parts[part] = out;
    array_free(&scores);
}

static bool write_batch(Batch *batch, Error *error) {
#pragma omp parallel for schedule(dynamic) if (batch->bytes.count > 20000)
    for (size_t part = 0; part < PARTS; part++) {
        format_part(batch, part);
    }
    batch->written += batch->waiting.count;
    batch->waiting.count = batch->bytes.count = 0;
    for (size_t part = 0; part < PARTS && output_drain(batch->output, error); part++) {
        buffer_add_text(output_buffer(batch->output), buffer_text(&batch->parts[part]));
        batch->parts[part].count = 0;
    }
    return !failed(error);
}

static bool add_text(void *context, Text text, const CsvReader *table, Error *error) {
    Batch *batch = context;
    for (char *const *name = batch->job->kept; name && *name; name++) {
        int column = table ? text_file_column(csv_header(table), *name) : -1;
        if (column < 0) {
            return fail(error, "there is no column %s to keep", *name);
        }
        cell_copy(csv_text_cell(table, column).text, &batch->bytes);
    }
    size_t kept_end = batch->bytes.count;
    buffer_add_text(&batch->bytes, text);
    array_push(&batch->waiting, (Waiting){kept_end, batch->bytes.count});
    return (batch->waiting.count < BATCH_TEXTS && batch->bytes.count < BATCH_BYTES) ||
           write_batch(batch, error);
}

static bool read_all(const TextJob *job, TextVisitor visit, void *context, Error *error) {
    for (char *const *path = job->paths; *path; path++) {
        if (!text_file_read(*path, job->reading, visit, context, error)) {
            return false;
        }
    }
    return true;
}

bool text_table_write(const TextJob *job, Output *output, Error *error) {
    const char *encoding = job->reading.encoding;
    /* VADER's words also help to tell English, so that is the same for any measures. */
    unsigned parts = WITH_VADER | (job->measures & MEASURE_LEXICONS ? WITH_LEXICONS : 0);
    g_auto(LexiconFiles) lexicons = {0};
    g_auto(Politics) politics = {0};
    if ((parts & WITH_LEXICONS && !lexicon_files_read(&lexicons, job->lexicons, encoding, error)) ||
        (job->party_tweets && !politics_learn(&politics, job->party_tweets, encoding, error))) {
        return false;
    }
    g_autoptr(English) english = english_load(parts, &lexicons, error);
    if (!english) {
        return false;
    }
    Batch batch = {.job = job, .english = english, .politics = &politics, .output = output};
    array_reserve(&batch.bytes, 1);
    add_header(&batch, output_buffer(output));
    bool written = read_all(job, add_text, &batch, error) && write_batch(&batch, error);
    for (size_t part = 0; part < PARTS; part++) {
        buffer_free(&batch.parts[part]);
    }
    buffer_free(&batch.bytes);
    array_free(&batch.waiting);
    return written;
}

typedef struct {
    const English *english;
    Tokens tokens;
    Output *output;
} Tagging;

static bool add_tags(void *context, Text text, G_GNUC_UNUSED const CsvReader *table, Error *error) {
    Tagging *tagging = context;
    Tokens *tokens = &tagging->tokens;
    Buffer *out = output_buffer(tagging->output);
    tokenise_at_spaces(tokens, text);
    vocabulary_look_up(&tagging->english->vocabulary, tokens);
    sentences_mark(tokens);
    tagger_tag(tagging->english->tagger, tokens);
    for (size_t i = 0; i < tokens->count; i++) {
        buffer_add_text(out, tokens->items[i].text);
        array_push(out, '\t');
        buffer_add_string(out, tag_name(tokens->items[i].tag));
        array_push(out, '\n');
    }
    array_push(out, '\n');
    return output_drain(tagging->output, error);
}

bool text_tags_write(const TextJob *job, Output *output, Error *error) {
    g_autoptr(English) english = english_load(0, NULL, error);
    Tagging tagging = {.english = english, .output = output};
    bool written = english && read_all(job, add_tags, &tagging, error);
    tokens_free(&tagging.tokens);
    return written;
}
