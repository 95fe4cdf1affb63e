/* The readers of users' files. */

#include "base/json_reader.h"
#include "base/json_repair.h"
#include "engine/articles/article_reader.h"
#include "engine/feature_table.h"
#include "engine/networks/network.h"
#include "engine/tables/table_problem.h"
#include "sim/starters.h"
#include "stream/event_parser.h"
#include "stream/event_writer.h"
#include "targets.h"
#include "text/english.h"
#include "text/lexicon_reader.h"
#include "text/politics.h"
#include "text/text_file.h"
#include "text/vector_files.h"

static Timeline *read_path(const char *path, Error *error) {
    return timeline_read((char *[]){(char *)path, NULL}, &(ReadOptions){0}, error);
}

/* Whatever was read comes in time order, and is written as JSON that we accept. */
static void read_data(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_autoptr(Timeline) timeline = read_path(path, error);
    if (!timeline) {
        return;
    }
    g_autoptr(JsonParser) parser = json_parser_new();
    g_auto(Buffer) line = {0};
    g_auto(TimelineCursor) cursor = timeline_open(timeline);
    double latest = -INFINITY;
    for (Event event; timeline_next(&cursor, &event, error); line.count = 0) {
        g_assert(event.type != EVENT_SHARE || event_moment(&event) >= latest);
        latest = event.type == EVENT_SHARE ? event_moment(&event) : latest;
        event_write_json(&line, &event, &timeline->catalog);
        JsonValue value;
        g_assert(json_parse(parser, buffer_text(&line), &value, error));
        g_auto(Buffer) repaired = {0};
        g_assert(!json_repair(buffer_text(&line), &repaired));
    }
}

static void read_encoded(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_autoptr(Timeline) wide = timeline_read((char *[]){(char *)path, NULL},
                                             &(ReadOptions){.encoding = "utf-16"}, &(Error){0});
    g_autoptr(Timeline) narrow = timeline_read((char *[]){(char *)path, NULL},
                                               &(ReadOptions){.encoding = "windows-1252"}, error);
}

static void read_crawl(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    static const char *const files[] = {
        "crawl/fake/1/news content.json", "crawl/fake/1/tweets/1.json",
        "crawl/fake/1/retweets/1.json",   "crawl/user_profiles/11.json",
        "crawl/user_followers/11.json",   "crawl/user_timeline_tweets/11.json",
        "crawl/user_following/11.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        target_write(files[i], bytes);
    }
    read_data("crawl", bytes, error);
}

/* Values that a reader lets through must not upset what is computed from them. */
static void compute_features(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_autoptr(Timeline) timeline = read_path(path, error);
    g_auto(Dataset) dataset = {
        .timeline = timeline, .settings = settings_default(), .options = &(GroupOptions){0}};
    g_autoptr(Output) output = output_open("/dev/null", error);
    if (dataset.timeline && dataset_prepare(&dataset, INFINITY, error) &&
        dataset.shares.count > 0) {
        feature_table_write(&dataset, output, error);
    }
}

static Network *read_network(const char *path, Error *error) {
    return network_read((char *[]){(char *)path, NULL}, &(NetworkOptions){0}, error);
}

static void read_graph(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_autoptr(Network) network = read_network(path, error);
    const Adjacency *flow = network ? &network->graph.flow : NULL;
    for (uint32_t edge = 0; flow && edge < flow->starts[flow->nodes]; edge++) {
        g_assert(flow->targets[edge] < flow->nodes);
    }
}

static void read_starters(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    static Network *network;
    network = network ? network : read_network("seeds/edge-list/weighted.csv", error);
    g_auto(StarterSets) sets = {0};
    starters_from_file(&sets, &network->graph, path, NULL, false, error);
}

static void read_problem(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_auto(TableProblem) table = {0};
    table_problem_read(&table, path, &(TableRoles){.event = "shared", .time = "hours"}, error);
}

static void read_articles(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    Articles articles = {0};
    articles_read(&articles, path, &(ArticleOptions){0}, &(size_t){0}, error);
    articles_free(&articles);
}

static bool measure_text(void *english, Text text, G_GNUC_UNUSED const CsvReader *table,
                         G_GNUC_UNUSED Error *error) {
    g_auto(Reading) reading = {0};
    english_read(english, text, &reading);
    english_sentiment(english, &reading);
    english_sums(english, &reading);
    english_tag(english, &reading);
    return true;
}

static void read_texts(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    static English *english;
    english = english ? english : english_load(WITH_VADER | WITH_LEXICONS, NULL, error);
    g_assert(english);
    text_file_read(path, (TextFileOptions){0}, measure_text, english, error);
}

/* Alone, since building the project's own lists beside it would take most of the time. */
static void read_lexicon(G_GNUC_UNUSED const char *path, Text bytes, Error *error) {
    LexiconFile file = {"lexicon", "", {(char *)bytes.bytes, bytes.length, bytes.length}};
    Vocabulary vocabulary = {0};
    vocabulary_add(&vocabulary, text_of("the"), 0);
    Lexicon *lexicon = g_new0(Lexicon, 1);
    lexicon->terms = terms_new();
    if (lexicon_read(&(LexiconReader){lexicon, &vocabulary, &file, FIRST_WORD_LIST, 0}, error)) {
        terms_seal(lexicon->terms, &vocabulary, lexicon->features.items);
        Tokens tokens = {0};
        Indices scratch = {0};
        g_autofree float *sums = g_new0(float, lexicon->features.count + 1);
        tokenise(&tokens, text_of("Raining on the flooded motorway: a shark in the café!"));
        vocabulary_look_up(&vocabulary, &tokens);
        terms_match(lexicon->terms, lexicon->features.items, &tokens, &scratch, sums);
        tokens_free(&tokens);
        array_free(&scratch);
    }
    lexicon_free(lexicon);
    vocabulary_free(&vocabulary);
}

static void read_word_vectors(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_auto(Names) words = {0};
    g_auto(Vectors) vectors = {0};
    word_vectors_read(path, (WordChoice){0}, &words, &vectors, error);
}

static void read_npy(const char *path, G_GNUC_UNUSED Text bytes, Error *error) {
    g_auto(Vectors) vectors = {0};
    npy_read(path, &vectors, error);
}

const Target file_targets[] = {{"events", "events.ndjson", read_data},
                               {"platforms", "feed.ndjson", read_data},
                               {"table", "table.csv", read_data},
                               {"encodings", "table.csv", read_encoded},
                               {"cascades", "cascades.txt", read_data},
                               {"cascade-edges", "edges.txt", read_data},
                               {"story-list", "politifact_fake.csv", read_data},
                               {"crawl", NULL, read_crawl},
                               {"archive", "data.tar", read_data},
                               {"features", "events.ndjson", compute_features},
                               {"edge-list", "graph.txt", read_graph},
                               {"graphml", "graph.graphml", read_graph},
                               {"starters", "starters.csv", read_starters},
                               {"fit-table", "table.csv", read_problem},
                               {"articles", "articles.csv", read_articles},
                               {"texts", "texts.txt", read_texts},
                               {"lexicon", NULL, read_lexicon},
                               {"word-vectors", "words.vec", read_word_vectors},
                               {"npy", "rows.npy", read_npy},
                               {0}};
