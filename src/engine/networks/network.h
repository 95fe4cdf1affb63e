/* The GRAPH of a command: a graph file, or the follower graph of DATA with the cascades on it. */
#pragma once

#include "graph/graph_file.h"
#include "graph/graph_writer.h"
#include "sim/edge_learning.h"
#include "stream/timeline.h"

/* Starts as {0}. */
typedef struct {
    ReadOptions read;
    EdgeReading edges;
    /* Which ties of DATA become edges. With neither: its follows if it has any, else inferred. */
    bool follows, inferred;
    const double *until; /* unless NULL, events of DATA after this moment are left out */
} NetworkOptions;

typedef struct {
    Graph graph;          /* its `since` is as in Evidence */
    const char *reading;  /* how the input became edges, in words */
    bool from_data;       /* the rest is filled only then */
    StatedCounts *stated; /* for each node */
    Names story_names;
    ARRAY(Sharers) stories;
} Network;

/* `paths` ends with NULL. */
Network *network_read(char *const *paths, const NetworkOptions *options, Error *error);

/* The graph as it stands at the end of the events: follows without those undone, and an inferred
 * tie from each sharer to `via`, or else to the story's previous sharer. */
Network *network_from_timeline(const Timeline *timeline, const NetworkOptions *options,
                               Error *error);

void network_free(Network *network);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)

/* The number of the story with this name. */
bool network_find_story(const Network *network, const char *name, Id *story, Error *error);

/* Adds a story's `first` sharers to `users`. With 0 it adds those who were first in their part of
 * the graph: they follow no earlier sharer, so the story came to them from outside. */
void network_first_sharers(const Network *network, Id story, size_t first, Indices *users);
