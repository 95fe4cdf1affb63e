/* What the text group learns: which texts the data has, the lexicons, hashtag scores and topics. */

#include "base/notice.h"
#include "base/random.h"
#include "features/text_parts.h"
#include "text/text_file.h"

enum {
    TOPIC_COUNT = 100,
    SAMPLE_BYTES = 3 << 20,  /* of stories to learn topics from, and as much of users' posts */
    CORPUS_WORDS = 10000000, /* that are read of a corpus that the user names */
};

/* A document is a story with its first share's text, or all of a sharer's posts and replies. They
 * go in the order of first shares, which is the same in whatever layout the data came. */
enum { OF_STORY, OF_AUTHOR, DOCUMENT_KINDS };

typedef struct {
    const GroupLesson *lesson;
    unsigned holdings;
    double bytes[DOCUMENT_KINDS];
    English *english; /* NULL during the survey */
    Reading reading;
    TopicCorpus corpus;
    Map documents; /* by pair_key(kind, story or user) */
} Study;

static unsigned holdings_of(const Event *event) {
    bool has_text = event->text.length > 0;
    if (event->type == EVENT_STORY) {
        return (event->title.length > 0 ? HAS_TITLES : 0) | (has_text ? HAS_BODIES : 0);
    }
    bool on_timeline = has_text && (event->type == EVENT_POST || event->type == EVENT_REPLY);
    return (has_text ? HAS_USER_TEXT : 0) | (on_timeline ? HAS_TIMELINES : 0) |
           (event->gender.length > 0 || !isnan(event->profile.age) ? HAS_AGE_OR_GENDER : 0);
}

static void add_to_sample(Study *study, uint32_t kind, Id owner, Text text) {
    const Catalog *catalog = &study->lesson->timeline->catalog;
    uint32_t document = map_get(&study->documents, pair_key(kind, owner));
    if (document == MAP_ABSENT) {
        return;
    }
    if (!study->english) {
        study->bytes[kind] += (double)text.length;
        return;
    }
    Text name = names_text(kind == OF_STORY ? &catalog->stories : &catalog->users, owner);
    Random random = random_stream(study->lesson->settings->seed, text_hash(name));
    if (text.length > 0 && random_unit(&random) * study->bytes[kind] < SAMPLE_BYTES) {
        topic_corpus_add(&study->corpus, study->english, document, text, &study->reading);
    }
}

static bool number_documents(Study *study, Error *error) {
    Map *documents = &study->documents;
    g_auto(TimelineCursor) cursor = timeline_open_without_ties(study->lesson->timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) && event_moment(&event) <= study->lesson->until) {
        if (event.type == EVENT_SHARE) {
            map_add(documents, pair_key(OF_STORY, event.story), documents->count);
            map_add(documents, pair_key(OF_AUTHOR, event.user), documents->count);
        }
    }
    return !failed(error);
}

/* The first pass surveys the texts, and the second, with English loaded, samples them. */
static bool pass_over(Study *study, Error *error) {
    g_auto(Map) told = {0}; /* the stories that have some text */
    g_auto(TimelineCursor) cursor = timeline_open_without_ties(study->lesson->timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) && event_moment(&event) <= study->lesson->until) {
        study->holdings |= holdings_of(&event);
        if (event.type == EVENT_PROFILE || event.title.length + event.text.length == 0) {
            continue;
        }
        if (event.type == EVENT_POST || event.type == EVENT_REPLY) {
            add_to_sample(study, OF_AUTHOR, event.user, event.text);
        } else if (map_add(&told, event.story, 0) || event.type == EVENT_STORY) {
            add_to_sample(study, OF_STORY, event.story, event.title);
            add_to_sample(study, OF_STORY, event.story, event.text);
        }
    }
    return !failed(error);
}

static bool add_named_text(void *context, Text text, G_GNUC_UNUSED const CsvReader *table,
                           G_GNUC_UNUSED Error *error) {
    Study *study = context;
    TopicCorpus *corpus = &study->corpus;
    if (corpus->words < CORPUS_WORDS) {
        topic_corpus_add(corpus, study->english, corpus->documents.count, text, &study->reading);
    }
    return true;
}

static bool learn_topics(Study *study, Topics *topics, Error *error) {
    const GroupOptions *options = study->lesson->options;
    const char *path = options->topic_corpus;
    TextFileOptions reading = {.encoding = options->encoding};
    LdaParameters parameters = {TOPIC_COUNT, 0, study->lesson->settings->seed};
    study->english = english_load(WITH_LEMMAS | WITH_VADER, NULL, error);
    if (!study->english || !(path ? text_file_read(path, reading, add_named_text, study, error)
                                  : pass_over(study, error))) {
        return false;
    }
    if (path && study->corpus.words >= CORPUS_WORDS) {
        notice("%s: topics are learnt from its first %d content words", path, CORPUS_WORDS);
    }
    return topics_fit(topics, &study->corpus, parameters, error) &&
           (topics->lda || !path ||
            fail(error, "%s: no topics to learn, since no two English texts share a word", path));
}

static bool learn(Study *study, Buffer *learnt, Error *error) {
    const GroupOptions *options = study->lesson->options;
    g_auto(LexiconFiles) lexicons = {0};
    g_auto(Politics) politics = {0};
    g_auto(Topics) topics = {0};
    if (!lexicon_files_read(&lexicons, options->lexicons, options->encoding, error) ||
        (options->party_tweets &&
         !politics_learn(&politics, options->party_tweets, options->encoding, error)) ||
        (study->bytes[OF_STORY] > 0 && !learn_topics(study, &topics, error))) {
        return false;
    }
    lexicon_files_save(&lexicons, learnt, "lexicons");
    politics_save(&politics, learnt, "politics");
    topics_save(&topics, learnt, "topics");
    return true;
}

bool text_group_fit(const GroupLesson *lesson, Buffer *learnt, Error *error) {
    GroupLesson with_options = *lesson;
    with_options.options = lesson->options ? lesson->options : &(GroupOptions){0};
    Study study = {.lesson = &with_options};
    bool surveyed = number_documents(&study, error) && pass_over(&study, error);
    bool has_text = study.holdings & HAS_TEXT;
    pack_map(learnt, NULL, has_text ? 4 : 1);
    pack_whole(learnt, "holdings", study.holdings);
    bool fitted = surveyed && (!has_text || learn(&study, learnt, error));
    g_clear_pointer(&study.english, english_free);
    reading_free(&study.reading);
    topic_corpus_free(&study.corpus);
    map_free(&study.documents);
    return fitted;
}
