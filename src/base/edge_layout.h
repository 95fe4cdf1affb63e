/* How an edge list is laid out: its separator, its header if any, and the cells of a line. */
#pragma once

#include "base/csv_reader.h"

/* What a column or an attribute of weights may be called. */
#define WEIGHT_NAMES "p probability prob activation_prob influence weight rate"

typedef struct {
    char separator;     /* a space stands for any run of spaces and tabs */
    size_t header_line; /* the last above the edges, from 1; 0 without a header or a title */
    size_t columns;     /* the most cells that a row may have */
    int first, second;  /* the columns of an edge's ends, from left to right */
    int weight;         /* a column, or -1 */
    bool named;         /* a header names both ends */
    bool named_follows; /* the header says that the first follows the second */
    bool named_flow;    /* the header says that the second follows the first */
    bool turned;        /* the header has the target before the source */
} EdgeLayout;

/* Scratch space for edge_line_split(). Starts as {0}. */
typedef struct {
    ARRAY(Text) cells;
    Buffer unquoted;
} EdgeLine;

void edge_line_free(EdgeLine *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EdgeLine, edge_line_free)

/* The cells of a line, up to the last that is not empty; none for a comment. NetworkX's {...} is
 * one cell. They last until the next call. */
bool edge_line_split(EdgeLine *line, Text text, char separator, CsvRow *row, Error *error);

/* The id in a cell, which may be empty. */
bool edge_cell_id(Text cell, Text *id, Error *error);

enum { EDGE_LAYOUT_BYTES = 64 * 1024 };

/* Works the layout out from the start of a file: that many bytes, or all. */
bool edge_layout_find(Text start, EdgeLayout *layout, Error *error);
