/* The model files. A checksum would stop nearly every change at the door, so most targets make it
 * right again, as a forger could. */

#include "engine/articles/classifier_file.h"
#include "engine/replay.h"
#include "engine/tables/table_model.h"
#include "targets.h"

#define MODEL "changed.model"

static void write_with_right_checksum(Text bytes) {
    g_auto(Buffer) file = {0};
    buffer_add_text(&file, bytes);
    if (bytes.length >= MODEL_HEADER_SIZE) {
        Text value = text_after(bytes, MODEL_HEADER_SIZE);
        uint64_t words[] = {value.length, text_hash(value)};
        memcpy(file.items + MODEL_LENGTH_AT, words, sizeof words);
    }
    target_write(MODEL, buffer_text(&file));
}

static void predict(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_auto(TableModel) model = {0};
    g_autoptr(Output) output = output_open("/dev/null", error);
    if (table_model_read(&model, path, error)) {
        TableToScore table = {.path = "seeds/fit-table/accounts.csv"};
        table_model_predict(&model, table, output, error);
    }
}

static void predict_by_forgery(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    write_with_right_checksum(bytes);
    predict(MODEL, bytes, error);
}

static void replay_by_forgery(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    static Timeline *timeline;
    if (!timeline) {
        timeline = timeline_read((char *[]){"tables", NULL}, &(ReadOptions){0}, error);
    }
    write_with_right_checksum(bytes);
    g_autoptr(Model) model = model_load(MODEL, error);
    g_autoptr(Output) output = output_open("/dev/null", error);
    Replay replay = {.model = model, .tracking = {.sorted = true}, .output = output};
    g_autoptr(Tracker) tracker = model ? replay_run(replay, timeline, error) : NULL;
}

static void load_classifier(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    write_with_right_checksum(bytes);
    g_autoptr(Classifier) classifier = classifier_file_read(MODEL, error);
}

const Target model_targets[] = {{"model-file", MODEL, predict},
                                {"table-model", NULL, predict_by_forgery},
                                {"sharing-model", NULL, replay_by_forgery},
                                {"text-model", NULL, replay_by_forgery},
                                {"news-model", NULL, load_classifier},
                                {0}};
