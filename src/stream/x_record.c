/* Reads the responses of X's API v2: a stream's single posts, pages, and twarc2's flattened posts,
 * which hold their users and originals inside. */

#include "stream/posts.h"
#include "stream/tweet.h"

/* The users or the posts that a response includes. */
typedef struct {
    Map place_of; /* by the hash of an id */
    ARRAY(JsonValue) items;
} Included;

typedef struct {
    Platforms *platforms;
    Included users, posts;
} Response;

static void include(Included *included, JsonValue list) {
    JsonValue item;
    for (JsonCursor items = json_items(list); json_next_item(&items, &item);) {
        uint64_t key = text_hash(json_text(item, "id"));
        map_add(&included->place_of, key, (uint32_t)included->items.count);
        array_push(&included->items, item);
    }
}

static JsonValue find_included(const Included *included, Text id, JsonValue otherwise) {
    uint32_t place = map_get(&included->place_of, text_hash(id));
    return id.length > 0 && place < included->items.count ? included->items.items[place]
                                                          : otherwise;
}

static void read_profile(JsonValue user, Post *post) {
    JsonValue counts = json_member(user, "public_metrics");
    Profile *profile = &post->profile.profile;
    const struct {
        JsonValue value;
        double *target;
    } numbers[] = {{json_member(counts, "followers_count"), &profile->followers},
                   {json_member(counts, "following_count"), &profile->following},
                   {json_either(counts, "tweet_count", "post_count"), &profile->posts},
                   {json_member(counts, "like_count"), &profile->likes},
                   {json_member(user, "verified"), &profile->verified},
                   {json_member(user, "protected"), &profile->protected}};
    Error ignored;
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        Scalar value = json_scalar(numbers[i].value);
        post->has_profile |=
            value.kind != SCALAR_ABSENT && scalar_number(&value, numbers[i].target, &ignored);
    }
    Scalar created = json_scalar(json_member(user, "created_at"));
    scalar_time(&created, &profile->created, &ignored);
    post->profile.text = json_text(user, "description");
}

static void read_links(Platforms *platforms, JsonValue json, Post *post) {
    JsonValue link;
    for (JsonCursor links = json_items(json_member(json_member(json, "entities"), "urls"));
         json_next_item(&links, &link);) {
        post_offer_link(platforms, post, json_text(link, "unwound_url"), json_text(link, "title"));
        post_offer_link(platforms, post, json_text(link, "expanded_url"), json_text(link, "title"));
    }
}

static JsonCursor references_of(JsonValue json) {
    return json_items(json_either(json, "referenced_tweets", "referenced_posts"));
}

/* The post that this one refers to in that way, as fully as the response has it; or absent. */
static JsonValue referenced(const Response *response, JsonValue json, const char *way) {
    JsonValue reference;
    for (JsonCursor references = references_of(json); json_next_item(&references, &reference);) {
        if (text_is(json_text(reference, "type"), way)) {
            return find_included(&response->posts, json_text(reference, "id"), reference);
        }
    }
    return (JsonValue){0};
}

static bool check_references(JsonValue json, Error *error) {
    static const char *const ways[] = {"retweeted", "reposted", "quoted", "replied_to"};
    JsonValue reference;
    for (JsonCursor references = references_of(json); json_next_item(&references, &reference);) {
        Text way = json_text(reference, "type");
        if (text_choice(way, ways, G_N_ELEMENTS(ways)) < 0) {
            return fail(error, "a post refers to another in the unknown way \"%.*s\"",
                        TEXT_SHOWN(way));
        }
    }
    return true;
}

static bool read_post(const Response *response, JsonValue json, Post *post, Error *error) {
    Platforms *platforms = response->platforms;
    *post = post_blank();
    JsonValue author = json_member(json, "author");
    JsonValue author_id = json_member(json, "author_id");
    Scalar time = json_scalar(json_member(json, "created_at"));
    if (!platforms_id(platforms, json_member(json, "id"), &post->id, error) ||
        !platforms_id(platforms, json_has(author_id) ? author_id : json_member(author, "id"),
                      &post->author, error) ||
        !(scalar_time(&time, &post->time, error) || fail_at(error, "created_at"))) {
        return false;
    }
    post->time = isnan(post->time) ? tweet_id_time(tweet_id_number(post->id)) : post->time;
    JsonValue note = json_either(json, "note_tweet", "note_post");
    post->text = json_text(json_is_object(note) ? note : json, "text");
    post->parent = json_text(referenced(response, json, "replied_to"), "id");
    post->root = post->parent.length > 0 ? json_text(json, "conversation_id") : (Text){0};
    read_links(platforms, note, post);
    read_links(platforms, json, post);
    read_profile(find_included(&response->users, post->author, author), post);
    return post->id.length > 0 || fail(error, "a post has no id");
}

static bool add_quote(const Response *response, JsonValue json, const Post *post, Error *error) {
    Post quoted;
    if (!read_post(response, referenced(response, json, "quoted"), &quoted, error)) {
        return false;
    }
    posts_add_reshare(response->platforms, post, &quoted, (Text){0});
    return true;
}

/* A quote without an article of its own reshares what it quotes. */
static bool quotes(const Response *response, JsonValue json, const Post *post) {
    return post->link.length == 0 && post->author.length > 0 && !isnan(post->time) &&
           json_has(referenced(response, json, "quoted"));
}

static bool add_post(const Response *response, JsonValue json, Error *error) {
    Post post;
    if (!check_references(json, error) || !read_post(response, json, &post, error)) {
        return false;
    }
    if (post.author.length == 0 || isnan(post.time)) {
        return fail(error, "a post has no %s; ask for that field in the request",
                    isnan(post.time) ? "created_at" : "author_id");
    }
    JsonValue retweeted = referenced(response, json, "retweeted");
    retweeted = json_has(retweeted) ? retweeted : referenced(response, json, "reposted");
    if (!json_has(retweeted) && quotes(response, json, &post)) {
        return add_quote(response, json, &post, error);
    }
    if (!json_has(retweeted)) {
        posts_add(response->platforms, &post, false);
        return true;
    }
    Post original;
    if (!read_post(response, retweeted, &original, error) ||
        (quotes(response, retweeted, &original) &&
         !add_quote(response, retweeted, &original, error))) {
        return false;
    }
    post_offer_link(response->platforms, &original, post.link, post.title);
    post.text = (Text){0};
    posts_add_reshare(response->platforms, &post, &original, (Text){0});
    return true;
}

/* A page lists the latest post first. A broken post costs that one alone. */
static void add_page(const Response *response, JsonValue list, Error *error) {
    Included page = {0};
    include(&page, list);
    for (size_t i = page.items.count; i-- > 0;) {
        Error problem = {0};
        if (!add_post(response, page.items.items[i], &problem)) {
            fail(error, "post %zu of the page: %s", i + 1, problem.message);
        }
    }
    map_free(&page.place_of);
    array_free(&page.items);
}

bool read_x_record(Platforms *platforms, JsonValue record, Error *error) {
    JsonValue data = json_member(record, "data");
    if (!json_has(data) && json_has(json_either(record, "author_id", "author"))) {
        data = record;
    }
    if (!json_is_list(data) && !json_is_object(data)) {
        return json_is_list(json_member(record, "errors")) ||
               json_has(json_member(json_member(record, "meta"), "result_count"));
    }
    Response response = {.platforms = platforms};
    JsonValue includes = json_member(record, "includes");
    include(&response.users, json_member(includes, "users"));
    include(&response.posts, json_either(includes, "tweets", "posts"));
    if (json_is_list(data)) {
        include(&response.posts, data);
        add_page(&response, data, error);
    } else {
        add_post(&response, data, error);
    }
    map_free(&response.users.place_of);
    map_free(&response.posts.place_of);
    array_free(&response.users.items);
    array_free(&response.posts.items);
    return true;
}
