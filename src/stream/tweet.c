#include "stream/tweet.h"

bool twitter_id(JsonValue json, char digits[NUMBER_ROOM], Text *id, Error *error) {
    Scalar value = json_scalar(json_either(json, "id_str", "id"));
    return scalar_id(&value, digits, id, error);
}

bool twitter_user(JsonValue user, Names *users, Id *id, Error *error) {
    char digits[NUMBER_ROOM];
    Text name;
    if (!twitter_id(user, digits, &name, error)) {
        return false;
    }
    if (name.length == 0) {
        return fail(error, "a user has no id");
    }
    *id = names_add(users, name);
    return true;
}

uint64_t tweet_id_number(Text id) {
    uint64_t number = 0;
    for (size_t i = 0; i < id.length; i++) {
        if (!g_ascii_isdigit(id.bytes[i])) {
            return 0;
        }
        number = number * 10 + (uint8_t)(id.bytes[i] - '0');
    }
    return number;
}

static uint64_t id_number(JsonValue tweet) {
    char digits[NUMBER_ROOM];
    Text id;
    Error ignored;
    return twitter_id(tweet, digits, &id, &ignored) ? tweet_id_number(id) : 0;
}

static Text whole_text(JsonValue tweet) {
    Text text = json_text(json_member(tweet, "extended_tweet"), "full_text");
    text = text.length > 0 ? text : json_text(tweet, "full_text");
    return text.length > 0 ? text : json_text(tweet, "text");
}

bool tweet_read(JsonValue json, Tweet *tweet, Error *error) {
    *tweet = (Tweet){.id = id_number(json),
                     .user = json_member(json, "user"),
                     .original = json_member(json, "retweeted_status")};
    tweet->text = whole_text(tweet->original);
    tweet->text = tweet->text.length > 0 ? tweet->text : whole_text(json);
    Scalar time = json_scalar(json_member(json, "created_at"));
    if (!scalar_time(&time, &tweet->time, error)) {
        return fail_at(error, "created_at");
    }
    return !isnan(tweet->time) || fail(error, "a tweet has no created_at");
}

bool twitter_profile(JsonValue user, Event *profile, Error *error) {
    Profile *counts = &profile->profile;
    const struct {
        const char *key;
        double *target;
    } numbers[] = {{"followers_count", &counts->followers}, {"friends_count", &counts->following},
                   {"statuses_count", &counts->posts},      {"favourites_count", &counts->likes},
                   {"verified", &counts->verified},         {"protected", &counts->protected}};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        Scalar value = json_scalar(json_member(user, numbers[i].key));
        if (!scalar_number(&value, numbers[i].target, error)) {
            return fail_at(error, "%s", numbers[i].key);
        }
    }
    profile->text = json_text(user, "description");
    Scalar created = json_scalar(json_member(user, "created_at"));
    return scalar_time(&created, &counts->created, error) || fail_at(error, "a user's created_at");
}

static void add_mark(Marks *marks, uint64_t mark) {
    if (mark != 0 && marks->count < MARK_LIMIT) {
        marks->items[marks->count++] = mark;
    }
}

void marks_add_link(Marks *marks, Text link) {
    text_take(&link, "https://");
    text_take(&link, "http://");
    text_take(&link, "www.");
    link = text_cut(&link, "#");
    const char *tracking = link.length ? memmem(link.bytes, link.length, "?utm_", 5) : NULL;
    link.length = tracking ? (size_t)(tracking - link.bytes) : link.length;
    link.length -= link.length > 0 && link.bytes[link.length - 1] == '/';
    if (link.length > 0) {
        add_mark(marks, text_hash(link));
    }
}

Marks tweet_marks(JsonValue json) {
    JsonValue original = json_member(json, "retweeted_status");
    Marks marks = {0};
    add_mark(&marks, id_number(json));
    add_mark(&marks, id_number(original));
    add_mark(&marks, id_number(json_member(json, "quoted_status")));
    JsonValue entities = json_member(json_is_object(original) ? original : json, "entities");
    JsonValue link;
    for (JsonCursor links = json_items(json_member(entities, "urls"));
         json_next_item(&links, &link);) {
        marks_add_link(&marks, json_text(link, "expanded_url"));
    }
    return marks;
}

double tweet_id_time(uint64_t id) {
    static const uint64_t LAST_SEQUENTIAL_ID = 29700859247;
    static const uint64_t EPOCH_MILLISECONDS = 1288834974657;
    return id > LAST_SEQUENTIAL_ID ? (double)((id >> 22) + EPOCH_MILLISECONDS) / 1000 : NAN;
}
