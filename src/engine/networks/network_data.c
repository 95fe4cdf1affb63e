/* Builds a network from events. A crawl's follows are many, so they are only listed as they come,
 * and graph_connect() drops the repeats. */

#include "base/notice.h"
#include "engine/networks/network.h"

typedef struct {
    Id node;
    StatedCounts counts;
} Statement;

typedef struct {
    const Catalog *catalog;
    Network *network;
    Indices nodes, stories; /* by the catalog's ids, whose values no result may depend on */
    Indices users;          /* by node */
    ARRAY(Statement) statements;
    EdgeList follows, inferred;
    Map unfollowed; /* pair_key(followee, follower) to the follows listed before its last unfollow
                     */
    Map shared;     /* pair_key(story, user) */
    uint32_t shares;
} Builder;

static void builder_free(Builder *builder) {
    array_free(&builder->nodes);
    array_free(&builder->stories);
    array_free(&builder->users);
    array_free(&builder->statements);
    edge_list_free(&builder->follows);
    edge_list_free(&builder->inferred);
    map_free(&builder->unfollowed);
    map_free(&builder->shared);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, builder_free)

static Id node_of(Builder *builder, Id user) {
    Id *node = array_slot(&builder->nodes, user, NO_ID);
    if (*node == NO_ID) {
        *node = (Id)builder->users.count;
        array_push(&builder->users, user);
    }
    return *node;
}

static void add_tie(EdgeList *ties, Edge edge, uint32_t since) {
    array_push(&ties->edges, edge);
    array_push(&ties->since, since);
}

static void take_follow(Builder *builder, const Event *event) {
    Id follower = node_of(builder, event->user);
    Edge edge = {node_of(builder, event->source), follower};
    if (event->type == EVENT_FOLLOW) {
        /* A crawled follow enters the stream late, but counts from the start if it is undated. */
        add_tie(&builder->follows, edge, isnan(event->time) ? 0 : builder->shares);
    } else {
        map_enter(&builder->unfollowed, pair_key(edge.source, edge.target), 0)->value =
            (uint32_t)builder->follows.edges.count;
    }
}

static void take_share(Builder *builder, const Event *event) {
    Network *network = builder->network;
    Id *story = array_slot(&builder->stories, event->story, NO_ID);
    if (*story == NO_ID) {
        *story =
            names_add(&network->story_names, names_text(&builder->catalog->stories, event->story));
        array_push(&network->stories, (Sharers){0});
    }
    Id user = node_of(builder, event->user);
    if (!map_add(&builder->shared, pair_key(*story, user), 0)) {
        return;
    }
    Sharers *sharers = &network->stories.items[*story];
    Id previous = sharers->count > 0 ? sharers->items[sharers->count - 1].user : NO_ID;
    Id source = event->source != NO_ID ? node_of(builder, event->source) : previous;
    array_push(sharers, (Sharer){user, builder->shares++, event->time});
    if (source != NO_ID) {
        add_tie(&builder->inferred, (Edge){source, user}, builder->shares);
    }
}

static void take_profile(Builder *builder, const Event *event) {
    StatedCounts counts = {(float)event->profile.followers, (float)event->profile.following};
    Statement statement = {node_of(builder, event->user), counts};
    array_push(&builder->statements, statement);
}

static void drop_undone(EdgeList *follows, const Map *unfollowed) {
    size_t kept = 0;
    for (size_t i = 0; i < follows->edges.count; i++) {
        Edge edge = follows->edges.items[i];
        uint32_t undone = map_get(unfollowed, pair_key(edge.source, edge.target));
        follows->edges.items[kept] = edge;
        follows->since.items[kept] = follows->since.items[i];
        kept += undone == MAP_ABSENT || i >= undone;
    }
    follows->edges.count = follows->since.count = kept;
}

static bool connect_ties(Builder *builder, const NetworkOptions *options, Error *error) {
    Network *network = builder->network;
    bool has_follows = builder->follows.edges.count > 0;
    bool chosen = options->follows || options->inferred;
    bool follows = chosen ? options->follows : has_follows;
    bool inferred = chosen ? options->inferred : !follows;
    if (builder->users.count == 0) {
        return fail(error, "the data has no users: it needs shares or follows");
    }
    if (!inferred && !has_follows) {
        return fail(error, "the data has no follows; --ties inferred makes ties from its shares");
    }
    static const char *const readings[] = {"its follows", "ties inferred from its shares",
                                           "its follows, and ties inferred from its shares"};
    network->reading = readings[inferred + (follows && inferred)];
    array_free(&builder->nodes);
    drop_undone(&builder->follows, &builder->unfollowed);
    const EdgeList *more = &builder->inferred;
    for (size_t i = 0; follows && inferred && i < more->edges.count; i++) {
        add_tie(&builder->follows, more->edges.items[i], more->since.items[i]);
    }
    g_auto(EdgeList) listed = builder->follows;
    builder->follows = (EdgeList){0};
    return graph_connect(&network->graph, (uint32_t)builder->users.count, follows ? &listed : more,
                         options->edges.undirected, error);
}

/* Comes last, so that a second copy of the names and the list of follows never take memory at once.
 */
static void describe_users(const Builder *builder) {
    Network *network = builder->network;
    size_t count = builder->users.count;
    network->stated = g_new(StatedCounts, count);
    for (size_t node = 0; node < count; node++) {
        names_add(&network->graph.names,
                  names_text(&builder->catalog->users, builder->users.items[node]));
        network->stated[node] = (StatedCounts){NAN, NAN};
        progress_step("Naming users", node + 1, count);
    }
    for (size_t i = 0; i < builder->statements.count; i++) {
        StatedCounts later = builder->statements.items[i].counts;
        StatedCounts *stated = &network->stated[builder->statements.items[i].node];
        stated->followers = isnan(later.followers) ? stated->followers : later.followers;
        stated->following = isnan(later.following) ? stated->following : later.following;
    }
}

Network *network_from_timeline(const Timeline *timeline, const NetworkOptions *options,
                               Error *error) {
    g_autoptr(Network) network = g_new0(Network, 1);
    network->from_data = true;
    g_auto(Builder) builder = {.catalog = &timeline->catalog, .network = network};
    g_auto(TimelineCursor) cursor = timeline_open(timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) &&
           !(options->until && event_moment(&event) > *options->until)) {
        if (event.type == EVENT_SHARE) {
            take_share(&builder, &event);
        } else if (is_tie(event.type)) {
            take_follow(&builder, &event);
        } else if (event.type == EVENT_PROFILE) {
            take_profile(&builder, &event);
        }
    }
    if (failed(error) || !connect_ties(&builder, options, error)) {
        return NULL;
    }
    describe_users(&builder);
    return g_steal_pointer(&network);
}
