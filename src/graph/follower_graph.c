#include "graph/follower_graph.h"

#include "base/map.h"
#include "base/order.h"
#include "base/random.h"

/* Most followers in a crawl have one or two followees. A search of so short a list is quicker than
 * a hash table, so the index has only the edges of followers whose lists are longer than this. */
enum { SHORT_LIST = 4 };

enum { FIRST_SLOT_COUNT = 1024, PREFETCH_DISTANCE = 16 };

static FollowEdge *edge_at(const FollowerGraph *graph, uint32_t link) {
    return &graph->edges.items[link - 1];
}

static size_t home_of(const FollowerGraph *graph, const FollowEdge *edge) {
    return random_mix(pair_key(edge->follower, edge->followee)) & (graph->slot_count - 1);
}

static void put_in_slot(FollowerGraph *graph, uint32_t link) {
    size_t at = home_of(graph, edge_at(graph, link));
    while (graph->slots[at] != 0) {
        at = (at + 1) & (graph->slot_count - 1);
    }
    graph->slots[at] = link;
}

static void enlarge_index(FollowerGraph *graph) {
    size_t count = 0;
    for (size_t at = 0; at < graph->slot_count; at++) {
        graph->slots[count] = graph->slots[at];
        count += graph->slots[at] != 0;
    }
    g_autofree uint32_t *links = g_renew(uint32_t, graph->slots, count);
    sort_indices(links, count); /* so that the edges are read in order */
    graph->slot_count = MAX(graph->slot_count * 2, FIRST_SLOT_COUNT);
    graph->slots = g_new0(uint32_t, graph->slot_count);
    for (size_t i = 0; i < count; i++) {
        uint32_t ahead = links[MIN(i + PREFETCH_DISTANCE, count - 1)];
        __builtin_prefetch(&graph->slots[home_of(graph, edge_at(graph, ahead))]);
        put_in_slot(graph, links[i]);
    }
}

static void index_edge(FollowerGraph *graph, uint32_t link) {
    if (graph->indexed++ * 2 >= graph->slot_count) {
        enlarge_index(graph);
    }
    put_in_slot(graph, link);
}

static void index_followees(FollowerGraph *graph, Id follower) {
    uint32_t link = graph->nodes.items[follower].first[SIDE_FOLLOWEES];
    for (; link != 0; link = edge_at(graph, link)->next[SIDE_FOLLOWEES]) {
        index_edge(graph, link);
    }
}

static uint32_t search_index(const FollowerGraph *graph, Id follower, Id followee) {
    g_assert(graph->slots);
    size_t at = home_of(graph, &(FollowEdge){follower & INT32_MAX, .followee = followee});
    for (; graph->slots[at] != 0; at = (at + 1) & (graph->slot_count - 1)) {
        const FollowEdge *edge = edge_at(graph, graph->slots[at]);
        if (edge->follower == follower && edge->followee == followee) {
            break;
        }
    }
    return graph->slots[at];
}

typedef struct {
    uint32_t link;   /* 0 if there is no such edge, not even a removed one */
    uint32_t length; /* then the follower's edges, counted up to SHORT_LIST + 1 */
} Search;

static Search search_short_list(const FollowerGraph *graph, Id follower, Id followee) {
    const FollowNode *node = &graph->nodes.items[follower];
    if (node->degree[SIDE_FOLLOWEES] > SHORT_LIST) {
        return (Search){0, SHORT_LIST + 1};
    }
    uint32_t length = 0;
    for (uint32_t link = node->first[SIDE_FOLLOWEES]; link != 0 && length <= SHORT_LIST; length++) {
        if (edge_at(graph, link)->followee == followee) {
            return (Search){link, 0};
        }
        link = edge_at(graph, link)->next[SIDE_FOLLOWEES];
    }
    return (Search){0, length};
}

static Search search(const FollowerGraph *graph, Id follower, Id followee) {
    Search found = search_short_list(graph, follower, followee);
    if (found.length > SHORT_LIST) {
        found.link = search_index(graph, follower, followee);
    }
    return found;
}

static bool set_removed(FollowerGraph *graph, FollowEdge *edge, bool removed) {
    if (edge->removed == removed) {
        return false;
    }
    edge->removed = removed;
    int step = removed ? -1 : 1;
    graph->nodes.items[edge->followee].degree[SIDE_FOLLOWERS] += (uint32_t)step;
    graph->nodes.items[edge->follower].degree[SIDE_FOLLOWEES] += (uint32_t)step;
    graph->follow_count += (size_t)step;
    return true;
}

bool follower_graph_add(FollowerGraph *graph, Id follower, Id followee) {
    g_assert(follower <= INT32_MAX && follower != followee);
    array_slot(&graph->nodes, MAX(follower, followee), (FollowNode){0});
    Search found = search(graph, follower, followee);
    if (found.link == 0) {
        uint32_t *followers = &graph->nodes.items[followee].first[SIDE_FOLLOWERS];
        uint32_t *followees = &graph->nodes.items[follower].first[SIDE_FOLLOWEES];
        array_push(&graph->edges,
                   (FollowEdge){follower & INT32_MAX, true, followee, {*followers, *followees}});
        found.link = *followers = *followees = (uint32_t)graph->edges.count;
        if (found.length == SHORT_LIST) {
            index_followees(graph, follower);
        } else if (found.length > SHORT_LIST) {
            index_edge(graph, found.link);
        }
    }
    return set_removed(graph, edge_at(graph, found.link), false);
}

bool follower_graph_remove(FollowerGraph *graph, Id follower, Id followee) {
    uint32_t link = follower < graph->nodes.count ? search(graph, follower, followee).link : 0;
    return link != 0 && set_removed(graph, edge_at(graph, link), true);
}

static void drop_index(FollowerGraph *graph) {
    g_clear_pointer(&graph->slots, g_free);
    graph->slot_count = graph->indexed = 0;
}

void follower_graph_keep(FollowerGraph *graph, const Renumbering *users) {
    size_t count = graph->edges.count;
    array_free(&graph->nodes);
    drop_index(graph);
    graph->edges.count = graph->follow_count = 0;
    for (size_t i = 0; i < count; i++) {
        FollowEdge edge = graph->edges.items[i];
        Id follower = renumbered(users, edge.follower);
        Id followee = renumbered(users, edge.followee);
        if (!edge.removed && follower != NO_ID && followee != NO_ID) {
            follower_graph_add(graph, follower, followee);
        }
    }
    array_shrink(&graph->edges);
}

/* A stored index may hold more edges than it must, which does no harm. */
void follower_graph_store(Store *store, FollowerGraph *graph) {
    store_array(store, &graph->nodes);
    store_array(store, &graph->edges);
    store_value(store, &graph->follow_count);
    graph->slots =
        store_items(store, graph->slots, &graph->slot_count, &(size_t){0}, sizeof *graph->slots);
    for (size_t at = 0; store->restoring && at < graph->slot_count; at++) {
        graph->indexed += graph->slots[at] != 0;
    }
}

void follower_graph_free(FollowerGraph *graph) {
    array_free(&graph->nodes);
    array_free(&graph->edges);
    drop_index(graph);
}
