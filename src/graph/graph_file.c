#include "graph/graph_file.h"

#include "base/notice.h"

static bool looks_like_xml(Text start) {
    start = text_trim(start);
    return text_take(&start, "<?xml") || text_take(&start, "<graphml") || text_take(&start, "<!");
}

static void turn_edges(EdgeList *list) {
    for (size_t i = 0; i < list->edges.count; i++) {
        Edge *edge = &list->edges.items[i];
        *edge = (Edge){edge->target, edge->source};
    }
}

bool graph_file_read(Input *input, EdgeReading *reading, Graph *graph, Error *error) {
    Text start;
    g_auto(EdgeList) list = {0};
    if (!input_peek(input, 256, &start, error) ||
        !(looks_like_xml(start) ? graphml_read : edge_list_read)(input, reading, &graph->names,
                                                                 &list, error)) {
        return false;
    }
    if (names_count(&graph->names) == 0) {
        return fail(error, "%s: there are no edges in it", input_name(input));
    }
    if (reading->meaning == EDGES_FOLLOWS) {
        turn_edges(&list);
    }
    if (!graph_connect(graph, (uint32_t)names_count(&graph->names), &list, reading->undirected,
                       error)) {
        return false;
    }
    if (graph->loops + graph->repeats > 0) {
        notice("%s: left out %u repeated edges, and %u from a node to itself", input_name(input),
               graph->repeats, graph->loops);
    }
    return true;
}

const char *edge_reading_phrase(EdgeReading reading) {
    if (reading.undirected) {
        return "a b: news flows both ways";
    }
    return reading.meaning == EDGES_FOLLOWS ? "a b: a follows b, so news flows from b to a"
                                            : "a b: news flows from a to b";
}
