/* Who follows whom, as follows stream in. Adding, removing and testing a follow take constant time.
 * A user costs 16 bytes and so does an edge, or about 28 if its follower has many. Starts as {0}.
 *
 *     Neighbours list = neighbours_of(graph, user, SIDE_FOLLOWERS);
 *     while (neighbours_next(&list, &follower)) { ... }
 */
#pragma once

#include "base/renumbering.h"
#include "base/store.h"

typedef enum { SIDE_FOLLOWERS, SIDE_FOLLOWEES } Side;

/* Lists link edges by their position plus one, so that 0 ends a list. */
typedef struct {
    uint32_t first[2], degree[2]; /* by Side */
} FollowNode;

typedef struct {
    uint32_t follower : 31, removed : 1;
    Id followee;
    uint32_t next[2]; /* among the followee's followers; among the follower's followees */
} FollowEdge;

typedef struct {
    ARRAY(FollowNode) nodes; /* by user */
    ARRAY(FollowEdge) edges;
    uint32_t *slots; /* a hash table of links, to the edges of followers with many */
    size_t slot_count, indexed;
    size_t follow_count; /* the edges not removed */
} FollowerGraph;

/* Each says whether it changed anything. */
bool follower_graph_add(FollowerGraph *graph, Id follower, Id followee);
bool follower_graph_remove(FollowerGraph *graph, Id follower, Id followee);

/* Keeps the follows between kept users, under their new numbers. O(edges), and in place. */
void follower_graph_keep(FollowerGraph *graph, const Renumbering *users);

void follower_graph_store(Store *store, FollowerGraph *graph);

/* Counts one follower more or less, without keeping who it is. */
static inline void follower_graph_tally(FollowerGraph *graph, Id followee, bool gained) {
    array_slot(&graph->nodes, followee, (FollowNode){0})->degree[SIDE_FOLLOWERS] +=
        gained ? 1 : -1U;
}

void follower_graph_free(FollowerGraph *graph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FollowerGraph, follower_graph_free)

static inline uint32_t follower_graph_degree(const FollowerGraph *graph, Id user, Side side) {
    return user < graph->nodes.count ? graph->nodes.items[user].degree[side] : 0;
}

/* A place in one user's list, which goes from the latest follow to the earliest. */
typedef struct {
    const FollowerGraph *graph;
    Side side;
    uint32_t next;
} Neighbours;

static inline Neighbours neighbours_of(const FollowerGraph *graph, Id user, Side side) {
    return (Neighbours){graph, side,
                        user < graph->nodes.count ? graph->nodes.items[user].first[side] : 0};
}

static inline bool neighbours_next(Neighbours *list, Id *neighbour) {
    while (list->next > 0) {
        const FollowEdge *edge = &list->graph->edges.items[list->next - 1];
        list->next = edge->next[list->side];
        if (!edge->removed) {
            *neighbour = list->side == SIDE_FOLLOWERS ? (Id)edge->follower : edge->followee;
            return true;
        }
    }
    return false;
}
