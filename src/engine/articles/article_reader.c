#include "base/notice.h"
#include "engine/articles/article_files.h"
#include "features/story_articles.h"

enum { SKIPS_NAMED = 5 };

static bool is_same_label(Text text, Text name) {
    double number, named_number;
    if (notation_number(text, DECIMAL_EITHER, &number) && number_parse(name, &named_number)) {
        return number == named_number;
    }
    return text.length == name.length && !g_ascii_strncasecmp(text.bytes, name.bytes, name.length);
}

Label article_label_of(const ArticleOptions *options, Text text) {
    if (options->fake.length == 0) {
        return label_of(text);
    }
    if (is_same_label(text, options->fake)) {
        return LABEL_FAKE;
    }
    return is_same_label(text, options->real) ? LABEL_REAL : LABEL_NONE;
}

char *folder_above(const char *path, int levels) {
    g_autofree char *folder = g_canonicalize_filename(path, NULL);
    for (int level = 0; level < levels && strrchr(folder, '/'); level++) {
        *strrchr(folder, '/') = '\0';
    }
    return g_path_get_basename(folder);
}

static bool read_crawled_article(ArticleReading *reading, Input *input, Error *error) {
    Text bytes;
    JsonValue json;
    if (!input_rest(input, &bytes, error)) {
        return false;
    }
    Error broken = {0};
    if (!json_parse(reading->json, bytes, &json, &broken)) {
        input_blame(input, &broken);
        if (reading->options->strict) {
            *error = broken;
        } else if (reading->skipped++ < SKIPS_NAMED) {
            notice("skipped %s", broken.message);
        }
        return !failed(error);
    }
    g_autofree char *id = folder_above(input_name(input), 1);
    g_autofree char *label = folder_above(input_name(input), 2);
    articles_add(reading->articles,
                 (Article){.id = text_of(id),
                           .title = json_text(json, "title"),
                           .text = json_text(json, "text"),
                           .url = json_text(json, "url"),
                           .label = article_label_of(reading->options, text_of(label))});
    return true;
}

static bool read_file(void *context, const WalkedFile *file, Error *error) {
    ArticleReading *reading = context;
    Text name = text_of(file->name);
    if (text_is(name, "news content.json") || text_is(name, "news_content.json")) {
        return read_crawled_article(reading, file->input, error);
    }
    if (name_ends_with(file->name, ".txt .text .md")) {
        Text start;
        return input_peek(file->input, 4096, &start, error) &&
               (starts_as_article_table(start) ? read_article_table : read_text_file)(reading, file,
                                                                                      error);
    }
    if (name_ends_with(file->name, ".ndjson .jsonl .msgpack")) {
        reading->has_events = true;
        return true;
    }
    return !(file->named || name_ends_with(file->name, ".csv .tsv")) ||
           read_article_table(reading, file, error);
}

static bool read_stories(ArticleReading *reading, Error *error) {
    ReadOptions options = {reading->options->encoding, reading->options->strict, false, 0};
    char *paths[] = {(char *)reading->root, NULL};
    g_autoptr(Timeline) timeline = timeline_read(paths, &options, error);
    reading->skipped += timeline ? timeline->report.skipped : 0;
    return timeline ? story_articles_gather(timeline, INFINITY, reading->articles, NULL, error)
                    : fail_at(error, "a table of articles must be CSV, and this is read as events");
}

bool articles_read(Articles *articles, const char *path, const ArticleOptions *options,
                   size_t *skipped, Error *error) {
    ArticleReading reading = {
        .articles = articles, .options = options, .root = path, .json = json_parser_new()};
    size_t before = articles->count;
    bool good = walk_files(path, options->encoding, read_file, &reading, error);
    if (good && reading.has_events && articles->count == before && !reading.has_label_folders) {
        good = read_stories(&reading, error);
    } else {
        add_text_files(&reading);
    }
    json_parser_free(reading.json);
    names_free(&reading.text_keys);
    articles_free(&reading.text_files);
    *skipped += reading.skipped;
    return good &&
           (articles->count > before ||
            fail(error,
                 "%s holds no articles: expected FakeNewsNet's \"news content.json\" files, "
                 "a table with title, text and label, or .txt files in folders named fake "
                 "and real",
                 path));
}
