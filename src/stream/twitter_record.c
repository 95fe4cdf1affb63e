/* Reads the lines of Twitter's API v1.1: tweets, and the notices that its streams mix in. */

#include "stream/posts.h"
#include "stream/tweet.h"

static bool read_post(Platforms *platforms, JsonValue json, Post *post, Error *error) {
    *post = post_blank();
    Tweet tweet;
    JsonValue parent = json_either(json, "in_reply_to_status_id_str", "in_reply_to_status_id");
    if (!tweet_read(json, &tweet, error) ||
        !platforms_id(platforms, json_either(json, "id_str", "id"), &post->id, error) ||
        !platforms_id(platforms, json_either(tweet.user, "id_str", "id"), &post->author, error) ||
        !platforms_id(platforms, parent, &post->parent, error) ||
        !twitter_profile(tweet.user, &post->profile, error)) {
        return false;
    }
    post->time = tweet.time;
    post->text = tweet.text;
    post->has_profile = !isnan(post->profile.profile.followers);
    JsonValue extended = json_member(json, "extended_tweet");
    JsonValue entities = json_member(json_is_object(extended) ? extended : json, "entities");
    JsonValue link;
    for (JsonCursor links = json_items(json_member(entities, "urls"));
         json_next_item(&links, &link);) {
        JsonValue unwound = json_member(link, "unwound");
        post_offer_link(platforms, post, json_text(unwound, "url"), json_text(unwound, "title"));
        post_offer_link(platforms, post, json_text(link, "expanded_url"), (Text){0});
    }
    return (post->id.length > 0 && post->author.length > 0) ||
           fail(error, "a tweet needs an id, and a user with an id");
}

/* A quote without an article of its own reshares what it quotes. */
static bool quotes(JsonValue json, const Post *post) {
    return post->link.length == 0 && json_is_object(json_member(json, "quoted_status"));
}

static bool add_quote(Platforms *platforms, JsonValue json, const Post *post, Error *error) {
    Post quoted;
    if (!read_post(platforms, json_member(json, "quoted_status"), &quoted, error)) {
        return fail_at(error, "quoted_status");
    }
    posts_add_reshare(platforms, post, &quoted, (Text){0});
    return true;
}

static bool add_tweet(Platforms *platforms, JsonValue json, Error *error) {
    Post post;
    Post original;
    JsonValue retweeted = json_member(json, "retweeted_status");
    if (!read_post(platforms, json, &post, error)) {
        return false;
    }
    if (!json_is_object(retweeted) && quotes(json, &post)) {
        return add_quote(platforms, json, &post, error);
    }
    if (!json_is_object(retweeted)) {
        posts_add(platforms, &post, false);
        return true;
    }
    if (!read_post(platforms, retweeted, &original, error) ||
        (quotes(retweeted, &original) && !add_quote(platforms, retweeted, &original, error))) {
        return fail_at(error, "retweeted_status");
    }
    post.text = (Text){0};
    posts_add_reshare(platforms, &post, &original, (Text){0});
    return true;
}

bool read_twitter_record(Platforms *platforms, JsonValue record, Error *error) {
    static const char *const notices[] = {"delete",         "limit",         "scrub_geo",
                                          "warning",        "user_withheld", "disconnect",
                                          "status_withheld"};
    if (json_is_object(json_member(record, "user"))) {
        add_tweet(platforms, record, error);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(notices); i++) {
        if (json_is_object(json_member(record, notices[i]))) {
            return true;
        }
    }
    return false;
}
