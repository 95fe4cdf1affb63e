/* Reads the files of a FakeNewsNet crawl. Each is one JSON value, and its path says what it is. */

#include "base/random.h"
#include "stream/reading.h"
#include "stream/tweet.h"

enum { FOLLOW_LIST_CAP = 5000, PARTS_USED = 4 };

typedef struct {
    Reading *reading;
    const Input *input;
    Text parts[PARTS_USED]; /* of the path, last first, without ".json" */
    Id story;
} CrawlFile;

static bool skip(const CrawlFile *file, const char *cause, Error *error) {
    return reading_skip(file->reading, file->input, cause, error);
}

static Names *users_of(const CrawlFile *file) {
    return &file->reading->timeline->catalog.users;
}

static bool add_snapshot(const CrawlFile *file, Id owner, const Event *event, Error *error) {
    return snapshots_add(file->reading->snapshots, owner, event, NULL, error);
}

static bool read_tweet(const CrawlFile *file, JsonValue json, Error *error) {
    Reading *reading = file->reading;
    Tweet tweet;
    if (!tweet_read(json, &tweet, error)) {
        return skip(file, "not a valid tweet", error);
    }
    if (tweet.id != 0 && !map_add(&reading->tweets_read, random_mix(tweet.id) + file->story, 0)) {
        return true;
    }
    Event profile = event_blank(EVENT_PROFILE);
    Event share = event_blank(EVENT_SHARE);
    JsonValue via = json_member(tweet.original, "user");
    char digits[NUMBER_ROOM];
    if (!twitter_id(json, digits, &share.id, error) ||
        !twitter_user(tweet.user, users_of(file), &share.user, error) ||
        !twitter_profile(tweet.user, &profile, error) ||
        (json_is_object(via) && !twitter_user(via, users_of(file), &share.source, error))) {
        return skip(file, "not a valid tweet", error);
    }
    profile.user = share.user;
    profile.known = share.time = tweet.time;
    share.story = file->story;
    share.text = tweet.text;
    Marks marks = tweet_marks(json);
    snapshots_note_marks(reading->snapshots, &marks);
    bool dated_original = json_text(tweet.original, "created_at").length > 0;
    return (!dated_original || read_tweet(file, tweet.original, error)) &&
           reading_add(reading, &profile, tweet.id, error) &&
           reading_add(reading, &share, tweet.id, error);
}

/* A failed request may leave {} or null. Anything else without its list is another kind of file. */
static bool is_list_or_empty(JsonValue file, JsonValue list) {
    JsonCursor members = json_members(file);
    Text key;
    JsonValue value;
    while (!json_is_list(list) && json_next_member(&members, &key, &value)) {
        if (json_has(value) && !text_is(key, "user_id")) {
            return false;
        }
    }
    return true;
}

static bool read_retweets(const CrawlFile *file, JsonValue json, Error *error) {
    ReadReport *report = &file->reading->timeline->report;
    JsonValue list = json_is_list(json) ? json : json_member(json, "retweets");
    if (!is_list_or_empty(json, list)) {
        return fail(error, "it has no list \"retweets\"") || skip(file, "not a list", error);
    }
    size_t count = 0;
    JsonValue retweet;
    for (JsonCursor items = json_items(list); json_next_item(&items, &retweet); count++) {
        if (!read_tweet(file, retweet, error)) {
            return false;
        }
    }
    report->retweet_files++;
    report->empty_retweet_files += count == 0;
    return true;
}

static bool read_article(const CrawlFile *file, JsonValue json, Error *error) {
    Event story = event_blank(EVENT_STORY);
    story.story = file->story;
    story.title = json_text(json, "title");
    story.text = json_text(json, "text");
    story.url = json_text(json, "url");
    Scalar published = json_scalar(json_member(json, "publish_date"));
    Error unused;
    if (!scalar_time(&published, &story.time, &unused)) {
        story.time = NAN; /* scraped from the page, and not worth losing the article for */
    }
    Marks marks = {0};
    marks_add_link(&marks, story.url);
    snapshots_note_marks(file->reading->snapshots, &marks);
    return add_snapshot(file, story.story, &story, error);
}

static bool read_profile(const CrawlFile *file, JsonValue json, Error *error) {
    Event profile = event_blank(EVENT_PROFILE);
    if (!twitter_user(json, users_of(file), &profile.user, error) ||
        !twitter_profile(json, &profile, error)) {
        return skip(file, "not a valid profile", error);
    }
    return add_snapshot(file, profile.user, &profile, error);
}

static bool read_timeline(const CrawlFile *file, JsonValue json, Error *error) {
    if (!is_list_or_empty(json, json)) {
        return fail(error, "it is no list of tweets") || skip(file, "not a list", error);
    }
    ARRAY(JsonValue) tweets = {0};
    JsonValue item;
    for (JsonCursor items = json_items(json); json_next_item(&items, &item);) {
        array_push(&tweets, item);
    }
    Event post = event_blank(EVENT_POST);
    post.user = names_add(users_of(file), file->parts[0]);
    /* Twitter lists the newest first. */
    for (size_t i = tweets.count; i-- > 0 && !failed(error);) {
        Tweet tweet;
        if (!tweet_read(tweets.items[i], &tweet, error)) {
            skip(file, "not a valid tweet", error);
            continue;
        }
        post.time = tweet.time;
        post.text = tweet.text;
        Marks marks = tweet_marks(tweets.items[i]);
        snapshots_add(file->reading->snapshots, post.user, &post, &marks, error);
    }
    array_free(&tweets);
    return !failed(error);
}

static bool add_follows(const CrawlFile *file, NameQueue *others, bool of_followers, Error *error) {
    Id owner = names_add(users_of(file), file->parts[0]);
    names_add_queued(users_of(file), others);
    Event follow = event_blank(EVENT_FOLLOW);
    for (size_t i = 0; i < others->count; i++) {
        Id other = others->items[i].id;
        follow.user = of_followers ? other : owner;
        follow.source = of_followers ? owner : other;
        if (other != owner && !add_snapshot(file, owner, &follow, error)) {
            return false;
        }
    }
    return true;
}

static bool read_follow_list(const CrawlFile *file, JsonValue json, bool of_followers,
                             Error *error) {
    const char *key = of_followers ? "followers" : "following";
    JsonValue list = json_is_list(json) ? json : json_member(json, key);
    if (!is_list_or_empty(json, list)) {
        return fail(error, "it has no list \"%s\"", key) || skip(file, "not a list", error);
    }
    g_auto(NameQueue) others = {0};
    size_t count = 0;
    JsonValue item;
    for (JsonCursor items = json_items(list); json_next_item(&items, &item); count++) {
        Scalar value = json_scalar(item);
        char digits[NUMBER_ROOM];
        Text name;
        if (!scalar_id(&value, digits, &name, error)) {
            if (!skip(file, "not a valid user id", error)) {
                return false;
            }
        } else if (name.length > 0) {
            names_queue(users_of(file), &others, name);
        }
    }
    file->reading->timeline->report.follow_lists++;
    file->reading->timeline->report.capped_follow_lists += count == FOLLOW_LIST_CAP;
    return add_follows(file, &others, of_followers, error);
}

static bool read_followers(const CrawlFile *file, JsonValue json, Error *error) {
    return read_follow_list(file, json, true, error);
}

static bool read_following(const CrawlFile *file, JsonValue json, Error *error) {
    return read_follow_list(file, json, false, error);
}

typedef struct {
    const char *name;
    size_t name_part;  /* which part of the path has that name */
    size_t story_part; /* which names the story; 0 if none */
    bool (*read)(const CrawlFile *file, JsonValue json, Error *error);
} FileKind;

static const FileKind kinds[] = {
    {"tweets", 1, 2, read_tweet},
    {"retweets", 1, 2, read_retweets},
    {"news content", 0, 1, read_article},
    {"news_content", 0, 1, read_article},
    {"user_profiles", 1, 0, read_profile},
    {"user_timeline_tweets", 1, 0, read_timeline},
    {"user_followers", 1, 0, read_followers},
    {"user_following", 1, 0, read_following},
};

static void split_path(Text path, Text parts[PARTS_USED]) {
    for (size_t i = 0; i < PARTS_USED; i++) {
        const char *slash = memrchr(path.bytes, '/', path.length);
        size_t start = slash ? (size_t)(slash - path.bytes) + 1 : 0;
        parts[i] = text_after(path, start);
        path.length = slash ? start - 1 : 0;
    }
}

static bool enter_story(CrawlFile *file, size_t story_part, Error *error) {
    Reading *reading = file->reading;
    file->story = names_add(&reading->timeline->catalog.stories, file->parts[story_part]);
    if (!map_add(&reading->stories_labelled, file->story, 0)) {
        return true;
    }
    Event story = event_blank(EVENT_STORY);
    story.story = file->story;
    Label label = label_of(file->parts[story_part + 1]);
    story.label = label != LABEL_NONE ? text_of(label_name(label)) : (Text){0};
    return add_snapshot(file, story.story, &story, error);
}

static bool read_contents(CrawlFile *file, const FileKind *kind, Input *input, Error *error) {
    Text bytes;
    JsonValue json;
    Text owner = file->parts[kind->story_part];
    if (owner.length == 0 || !g_utf8_validate_len(owner.bytes, owner.length, NULL)) {
        return fail(error, "the id in its path is empty or not UTF-8") ||
               skip(file, "not a valid path", error);
    }
    if (kind->story_part > 0 && !enter_story(file, kind->story_part, error)) {
        return false;
    }
    if (!input_rest(input, &bytes, error)) {
        return reading_skip(file->reading, NULL, "unreadable file", error);
    }
    if (text_trim(bytes).length == 0) {
        ReadReport *report = &file->reading->timeline->report;
        report->retweet_files += kind->read == read_retweets;
        report->empty_retweet_files += kind->read == read_retweets;
        return fail(error, "the file is empty") || skip(file, "empty file", error);
    }
    if (!json_parse(file->reading->json, bytes, &json, error)) {
        return skip(file, "broken JSON", error);
    }
    return kind->read(file, json, error);
}

/* Such as tweets/monday.json, where a crawl would have a tweet's id for the name. */
static bool is_feed(const WalkedFile *walked, const FileKind *kind, Text stem) {
    return walked->named && kind->story_part > 1 && tweet_id_number(stem) == 0;
}

bool read_fakenewsnet_file(Reading *reading, const WalkedFile *walked, Error *error) {
    if (!name_ends_with(walked->name, ".json")) {
        return false;
    }
    g_autofree char *path =
        g_canonicalize_filename(input_name(walked->input), reading->working_folder);
    CrawlFile file = {.reading = reading, .input = walked->input};
    split_path(text_of(path), file.parts);
    file.parts[0].length = strlen(walked->name) - strlen(".json");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (text_is(file.parts[kinds[i].name_part], kinds[i].name) &&
            !is_feed(walked, &kinds[i], file.parts[0])) {
            read_contents(&file, &kinds[i], walked->input, error);
            return true;
        }
    }
    return false;
}
