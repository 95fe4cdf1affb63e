/* A world as FakeNewsNet's collector would have saved it. */

#include "base/folder.h"
#include "base/json_writer.h"
#include "base/notice.h"
#include "synthetic/layouts.h"

typedef struct {
    const World *world;
    const char *folder;
    Buffer json, scratch;
} Crawl;

/* Saves the JSON, and empties it. */
static bool save(Crawl *crawl, const char *subfolder, const char *name, Error *error) {
    g_autofree char *path = g_strdup_printf("%s/%s/%s.json", crawl->folder, subfolder, name);
    Text json = buffer_text(&crawl->json);
    crawl->json.count = 0;
    return folder_add_file(path, json, error);
}

static const char *user_name(const Crawl *crawl, Id user) {
    return names_text(&crawl->world->catalog.users, user).bytes;
}

static void add_id(Buffer *json, const char *key, const char *digits) {
    json_add_count(json, key, g_ascii_strtoull(digits, NULL, 10));
}

static void add_date(Buffer *json, double seconds) {
    time_t time = (time_t)seconds;
    struct tm parts;
    char date[40];
    strftime(date, sizeof date, "%a %b %d %H:%M:%S +0000 %Y", gmtime_r(&time, &parts));
    json_add_string(json, "created_at", date);
}

static void add_user(Crawl *crawl, const char *key, Id user) {
    Profile profile = fact_profile(crawl->world, user).profile;
    Buffer *json = &crawl->json;
    json_open_object(json, key);
    add_id(json, "id", user_name(crawl, user));
    json_add_string(json, "id_str", user_name(crawl, user));
    json_add_truth(json, "protected", profile.protected != 0);
    json_add_exact(json, "followers_count", profile.followers);
    json_add_exact(json, "friends_count", profile.following);
    add_date(json, profile.created);
    json_add_exact(json, "favourites_count", profile.likes);
    json_add_truth(json, "verified", profile.verified != 0);
    json_add_exact(json, "statuses_count", profile.posts);
    json_close_object(json);
}

typedef struct {
    char digits[24];
} TweetId;

/* Ids of shares rise with their places, which keeps the order of those in the same second. */
static TweetId tweet_id(EventType type, size_t number) {
    TweetId id;
    g_snprintf(id.digits, sizeof id.digits, "12%u%016zu", type, number);
    return id;
}

/* Leaves the tweet's object open. */
static void open_tweet(Crawl *crawl, const char *key, const Event *event, size_t number) {
    TweetId id = tweet_id(event->type, number);
    json_open_object(&crawl->json, key);
    add_date(&crawl->json, event->time);
    add_id(&crawl->json, "id", id.digits);
    json_add_string(&crawl->json, "id_str", id.digits);
    json_add_text(&crawl->json, "text", event->text);
    add_user(crawl, "user", event->user);
}

static void add_share(Crawl *crawl, const char *key, size_t place) {
    Event share = fact_share(crawl->world, place, &crawl->scratch);
    open_tweet(crawl, key, &share, place);
    uint32_t original = crawl->world->shares.items[place].original;
    if (original != NO_ID) {
        add_share(crawl, "retweeted_status", original);
    }
    json_close_object(&crawl->json);
}

static bool write_tweet(Crawl *crawl, const char *story_folder, size_t place,
                        const Indices *retweets, Error *error) {
    g_autofree char *tweets_folder = g_strconcat(story_folder, "/tweets", NULL);
    g_autofree char *retweets_folder = g_strconcat(story_folder, "/retweets", NULL);
    TweetId id = tweet_id(EVENT_SHARE, place);
    add_share(crawl, NULL, place);
    if (!save(crawl, tweets_folder, id.digits, error)) {
        return false;
    }
    json_open_object(&crawl->json, NULL);
    json_open_list(&crawl->json, "retweets");
    for (size_t i = 0; i < retweets->count; i++) {
        add_share(crawl, NULL, retweets->items[i]);
    }
    json_close_list(&crawl->json);
    json_close_object(&crawl->json);
    return save(crawl, retweets_folder, id.digits, error);
}

/* The story's shares are those from `first` up to `end`. */
static bool write_story(Crawl *crawl, size_t first, size_t end, Error *error) {
    const Retelling *shares = crawl->world->shares.items;
    Event story = fact_story(crawl->world, shares[first].story, &crawl->scratch);
    g_autofree char *folder =
        g_strdup_printf("synthetic/%.*s/%s", TEXT_SHOWN(story.label),
                        names_text(&crawl->world->catalog.stories, story.story).bytes);
    json_open_object(&crawl->json, NULL);
    json_add_text(&crawl->json, "title", story.title);
    json_add_text(&crawl->json, "text", story.text);
    json_add_exact(&crawl->json, "publish_date", story.time);
    json_close_object(&crawl->json);
    save(crawl, folder, "news content", error);
    g_autofree Indices *retweets = g_new0(Indices, end - first);
    for (size_t place = first; place < end; place++) {
        if (shares[place].original != NO_ID) {
            array_push(&retweets[shares[place].original - first], (uint32_t)place);
        }
    }
    for (size_t place = first; place < end; place++) {
        if (shares[place].original == NO_ID && !failed(error)) {
            write_tweet(crawl, folder, place, &retweets[place - first], error);
        }
        array_free(&retweets[place - first]);
    }
    return !failed(error);
}

static bool write_follow_list(Crawl *crawl, Id user, const char *key, const Indices *others,
                              Error *error) {
    json_open_object(&crawl->json, NULL);
    add_id(&crawl->json, "user_id", user_name(crawl, user));
    json_open_list(&crawl->json, key);
    for (size_t i = 0; i < others->count; i++) {
        add_id(&crawl->json, NULL, user_name(crawl, others->items[i]));
    }
    json_close_list(&crawl->json);
    json_close_object(&crawl->json);
    g_autofree char *folder = g_strconcat("user_", key, NULL);
    return save(crawl, folder, user_name(crawl, user), error);
}

static bool write_timeline(Crawl *crawl, Id user, Error *error) {
    json_open_list(&crawl->json, NULL);
    for (uint32_t number = POSTS_EACH; number-- > 0;) {
        Event post = fact_post(crawl->world, user, number, &crawl->scratch);
        open_tweet(crawl, NULL, &post, (size_t)user * POSTS_EACH + number);
        json_close_object(&crawl->json);
    }
    json_close_list(&crawl->json);
    return save(crawl, "user_timeline_tweets", user_name(crawl, user), error);
}

static bool write_user(Crawl *crawl, Id user, Error *error) {
    Indices followers = {0};
    world_followers(crawl->world, user, &followers);
    add_user(crawl, NULL, user);
    bool good =
        save(crawl, "user_profiles", user_name(crawl, user), error) &&
        write_timeline(crawl, user, error) &&
        write_follow_list(crawl, user, "followers", &followers, error) &&
        write_follow_list(crawl, user, "following", &crawl->world->citizens[user].followees, error);
    array_free(&followers);
    return good;
}

bool write_crawl(const World *world, const char *folder, Error *error) {
    Crawl crawl = {.world = world, .folder = folder};
    const Retelling *shares = world->shares.items;
    for (size_t first = 0, end = 0; first < world->shares.count && !failed(error); first = end) {
        while (end < world->shares.count && shares[end].story == shares[first].story) {
            end++;
        }
        write_story(&crawl, first, end, error);
        progress("Writing stories", end, world->shares.count);
    }
    for (Id user = 0; user < world->recipe.users && !failed(error); user++) {
        if (world->citizens[user].shares) {
            write_user(&crawl, user, error);
        }
        progress_step("Writing users", user + 1, world->recipe.users);
    }
    buffer_free(&crawl.json);
    buffer_free(&crawl.scratch);
    return !failed(error);
}
