#include "stream/event.h"

const char *const event_type_names[EVENT_TYPE_COUNT] = {"share",   "follow", "unfollow", "story",
                                                        "profile", "post",   "reply"};

const Event blank_event = {.time = NAN,
                           .known = NAN,
                           .user = NO_ID,
                           .source = NO_ID,
                           .story = NO_ID,
                           .profile = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}};

enum {
    SHARE = 1 << EVENT_SHARE,
    TIE = 1 << EVENT_FOLLOW | 1 << EVENT_UNFOLLOW,
    STORY = 1 << EVENT_STORY,
    PROFILE = 1 << EVENT_PROFILE,
    POST = 1 << EVENT_POST,
    REPLY = 1 << EVENT_REPLY,
    ACT = SHARE | POST | REPLY,
    ANY = ACT | TIE | STORY | PROFILE,
};

#define AT(member) offsetof(Event, member)

const Field event_fields[FIELD_COUNT] = {
    {"time", "time timestamp created_at datetime date_time date ts publish_date", KIND_MOMENT,
     AT(time), ANY, ACT},
    {"known", "known", KIND_MOMENT, AT(known), ANY, 0},
    {"user", "user user_id author_id uid author username screen_name", KIND_USER, AT(user),
     ACT | PROFILE, ACT | PROFILE},
    {"story", "story story_id news_id cascade cascade_id article_id", KIND_STORY, AT(story),
     SHARE | STORY | REPLY, SHARE | STORY | REPLY},
    {"via", "via via_id via_user parent parent_user retweeted_user", KIND_USER, AT(source), SHARE,
     0},
    {"follower", "follower follower_id", KIND_USER, AT(user), TIE, TIE},
    {"followee", "followee followee_id followed followed_id following friend friend_id", KIND_USER,
     AT(source), TIE, TIE},
    {"id", "id event_id tweet_id", KIND_ID, AT(id), ANY, 0},
    {"title", "title headline", KIND_TEXT, AT(title), STORY, 0},
    {"text", "text full_text body content", KIND_TEXT, AT(text), ACT | STORY, 0},
    {"url", "url news_url link", KIND_TEXT, AT(url), STORY, 0},
    {"label", "label veracity", KIND_TEXT, AT(label), STORY, 0},
    {"followers", "followers followers_count", KIND_NUMBER, AT(profile.followers), PROFILE, 0},
    {"following", "following following_count friends_count friends", KIND_NUMBER,
     AT(profile.following), PROFILE, 0},
    {"posts", "posts statuses_count tweet_count", KIND_NUMBER, AT(profile.posts), PROFILE, 0},
    {"likes", "likes favourites_count favorites_count like_count", KIND_NUMBER, AT(profile.likes),
     PROFILE, 0},
    {"verified", "verified", KIND_TRUTH, AT(profile.verified), PROFILE, 0},
    {"protected", "protected", KIND_TRUTH, AT(profile.protected), PROFILE, 0},
    {"created", "created created_at", KIND_MOMENT, AT(profile.created), PROFILE, 0},
    {"age", "age", KIND_NUMBER, AT(profile.age), PROFILE, 0},
    {"gender", "gender sex", KIND_TEXT, AT(gender), PROFILE, 0},
    {"bio", "bio description", KIND_TEXT, AT(text), PROFILE, 0},
};

/* The loops below run for every event. Unrolled, they turn the table into constants. */

int field_find(Text key) {
#pragma GCC unroll FIELD_COUNT
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (text_equal(text_of(event_fields[i].key), key)) {
            return i;
        }
    }
    return -1;
}

FieldSet fields_of_type(EventType type) {
    FieldSet fields = 0;
#pragma GCC unroll FIELD_COUNT
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        fields |= field_applies(&event_fields[i], type) ? 1U << i : 0;
    }
    return fields;
}

FieldSet fields_of_event(const Event *event) {
    FieldSet fields = 0;
#pragma GCC unroll FIELD_COUNT
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        fields |= field_is_set(&event_fields[i], event) ? 1U << i : 0;
    }
    return fields;
}

void catalog_free(Catalog *catalog) {
    names_free(&catalog->users);
    names_free(&catalog->stories);
    names_free(&catalog->columns);
}
