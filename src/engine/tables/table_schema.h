/* How the columns of a user's table become numbers for a learner. A column of numbers or dates
 * stays one column. A column of text becomes one for each of its common values, holding 1 or 0. */
#pragma once

#include "base/csv_reader.h"
#include "base/names.h"
#include "base/pack.h"

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_TEXT } CellKind;

/* Fills `number`, which is NaN unless the cell is one. A mark such as NA is an empty cell. */
CellKind cell_read(const Scalar *cell, double *number);

/* A cell as a column of text knows it, so that Yes is yes and 1.0 is 1. `number` is from
 * cell_read(). The result lies in `scratch`. */
Text cell_level(Text text, float number, Buffer *scratch);

/* Copies a cell into CSV. A number is no formula, and stays a number. */
void cell_copy(Text cell, Buffer *out);

/* Starts as {0}. */
typedef struct {
    Names names;
    ARRAY(Names) levels; /* for each column; none if it holds numbers */
} Schema;

/* Of two levels, the second says no more than the first. */
static inline size_t levels_width(const Names *levels) {
    return names_count(levels) > 2 ? names_count(levels) : 1;
}

/* The numbers in a row. */
size_t schema_width(const Schema *schema);

/* Writes a text cell's numbers: NaN if it is empty. A `level` of NO_ID is none of the others, or
 * missing if there are just two. */
void write_levels(const Names *levels, bool empty, Id level, float *values);

/* The position of the column so named, in that letter case or else in any; -1 if there is none. */
int header_find(CsvRow header, Text name);

/* Fails if `column`'s name appears again in the header. */
bool header_check_unique(CsvRow header, size_t column, Error *error);

/* Finds where each of the schema's columns lies in a header. */
bool schema_bind(const Schema *schema, CsvRow header, int *positions, Error *error);

/* What encoding a table keeps from row to row. Starts as {0}. */
typedef struct {
    Buffer scratch;
    size_t unknown;          /* cells with a text that the schema lacks */
    char first_unknown[200]; /* in words */
} Encoding;

/* Turns the reader's row into schema_width() numbers. */
bool schema_encode(const Schema *schema, const CsvReader *reader, const int *positions,
                   Encoding *encoding, float *values, Error *error);

void schema_save(const Schema *schema, const char *key, Buffer *out);
bool schema_load(Schema *schema, Packed saved);
void schema_free(Schema *schema);
