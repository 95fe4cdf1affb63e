#include "engine/tables/table_schema.h"

#include <math.h>

#include "base/csv_writer.h"
#include "base/times.h"

/* Most texts have no year in them, and trying every spelling of a date is slow. */
static bool has_year(Text text) {
    return text.length >= 8 && text.length <= 40 &&
           (memmem(text.bytes, text.length, "20", 2) || memmem(text.bytes, text.length, "19", 2));
}

CellKind cell_read(const Scalar *cell, double *number) {
    static const char *const gaps[] = {"",    "na",   "n/a", "#n/a", "<na>", "nan",
                                       "nat", "null", "?",   ".",    "-"};
    static const char *const infinities[] = {"inf", "-inf", "infinity", "-infinity"};
    DecimalMark mark = cell->notation.decimal_mark;
    if ((mark == DECIMAL_POINT && number_parse(cell->text, number)) ||
        notation_number(cell->text, mark, number)) {
        return CELL_NUMBER;
    }
    *number = NAN;
    if (text_choice(cell->text, gaps, G_N_ELEMENTS(gaps)) >= 0) {
        return CELL_EMPTY;
    }
    int infinity = text_choice(cell->text, infinities, G_N_ELEMENTS(infinities));
    if (infinity >= 0) {
        *number = infinity % 2 ? -INFINITY : INFINITY;
        return CELL_NUMBER;
    }
    Error ignored;
    if (has_year(cell->text) &&
        time_parse_in_order(cell->text, cell->notation.date_order, number, &ignored)) {
        return CELL_NUMBER;
    }
    *number = NAN;
    return CELL_TEXT;
}

static void fold_unicode(Buffer *text) {
    g_autofree char *folded = g_utf8_casefold(text->items, (gssize)text->count);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
    text->count = 0;
    buffer_add_string(text, normal);
}

Text cell_level(Text text, float number, Buffer *scratch) {
    scratch->count = 0;
    if (isfinite(number)) {
        buffer_add_short(scratch, number);
    } else if (isinf(number)) {
        buffer_add_string(scratch, number > 0 ? "inf" : "-inf");
    } else {
        bool ascii = true;
        for (size_t i = 0; i < text.length; i++) {
            array_push(scratch, g_ascii_tolower(text.bytes[i]));
            ascii &= (signed char)text.bytes[i] > 0;
        }
        if (!ascii) {
            fold_unicode(scratch);
        }
    }
    return buffer_text(scratch);
}

void cell_copy(Text cell, Buffer *out) {
    if (number_parse(cell, &(double){0})) {
        buffer_add_text(out, cell);
        array_push(out, ',');
    } else {
        csv_add_text(out, cell);
    }
}

size_t schema_width(const Schema *schema) {
    size_t width = 0;
    for (size_t column = 0; column < schema->levels.count; column++) {
        width += levels_width(&schema->levels.items[column]);
    }
    return width;
}

void write_levels(const Names *levels, bool empty, Id level, float *values) {
    bool missing = empty || (level == NO_ID && names_count(levels) == 2);
    for (size_t i = 0; i < levels_width(levels); i++) {
        values[i] = missing ? NAN : (float)(i == level);
    }
}

int header_find(CsvRow header, Text name) {
    int found = -1;
    for (size_t column = 0; column < header.count; column++) {
        Text cell = header.cells[column];
        if (text_equal(cell, name)) {
            return (int)column;
        }
        if (found < 0 && cell.length == name.length &&
            g_ascii_strncasecmp(cell.bytes, name.bytes, name.length) == 0) {
            found = (int)column;
        }
    }
    return found;
}

bool header_check_unique(CsvRow header, size_t column, Error *error) {
    for (size_t other = column + 1; other < header.count; other++) {
        if (text_equal(header.cells[other], header.cells[column])) {
            return fail(error, "two columns are named \"%.*s\"", TEXT_SHOWN(header.cells[column]));
        }
    }
    return true;
}

bool schema_bind(const Schema *schema, CsvRow header, int *positions, Error *error) {
    for (Id column = 0; column < schema->levels.count; column++) {
        Text name = names_text(&schema->names, column);
        positions[column] = header_find(header, name);
        if (positions[column] < 0) {
            return fail(error, "no column \"%.*s\", which the model needs", TEXT_SHOWN(name));
        }
        if (!header_check_unique(header, (size_t)positions[column], error)) {
            return false;
        }
    }
    return true;
}

bool schema_encode(const Schema *schema, const CsvReader *reader, const int *positions,
                   Encoding *encoding, float *values, Error *error) {
    for (Id column = 0; column < schema->levels.count; column++) {
        const Names *levels = &schema->levels.items[column];
        Scalar cell = csv_text_cell(reader, positions[column]);
        double number;
        CellKind kind = cell_read(&cell, &number);
        if (names_count(levels) > 0) {
            Id level = names_find(levels, cell_level(cell.text, (float)number, &encoding->scratch));
            if (level == NO_ID && kind != CELL_EMPTY && encoding->unknown++ == 0) {
                g_snprintf(encoding->first_unknown, sizeof encoding->first_unknown,
                           "\"%.*s\" in the column \"%.80s\"", TEXT_SHOWN(cell.text),
                           names_text(&schema->names, column).bytes);
            }
            write_levels(levels, kind == CELL_EMPTY, level, values);
        } else if (kind == CELL_TEXT && !text_is(cell.text, "none")) {
            return notation_check(cell.notation, cell.text, error) &&
                   fail(error, "\"%.*s\" is not a number, as the model's column \"%s\" is",
                        TEXT_SHOWN(cell.text), names_text(&schema->names, column).bytes);
        } else {
            *values = (float)number;
        }
        values += levels_width(levels);
    }
    return true;
}

void schema_save(const Schema *schema, const char *key, Buffer *out) {
    pack_list(out, key, schema->levels.count);
    for (Id column = 0; column < schema->levels.count; column++) {
        const Names *levels = &schema->levels.items[column];
        pack_map(out, NULL, 2);
        pack_text(out, "name", names_text(&schema->names, column));
        pack_list(out, "levels", names_count(levels));
        for (Id level = 0; level < names_count(levels); level++) {
            pack_text(out, NULL, names_text(levels, level));
        }
    }
}

bool schema_load(Schema *schema, Packed saved) {
    for (size_t column = 0; column < packed_count(saved); column++) {
        Packed entry = packed_item(saved, column), levels = packed_member(entry, "levels");
        Names *own = array_slot(&schema->levels, column, (Names){0});
        for (size_t level = 0; level < packed_count(levels); level++) {
            names_add(own, packed_scalar(packed_item(levels, level)).text);
        }
        if (names_add(&schema->names, packed_text(entry, "name")) != column) {
            return false;
        }
    }
    return schema->levels.count > 0;
}

void schema_free(Schema *schema) {
    for (size_t column = 0; column < schema->levels.count; column++) {
        names_free(&schema->levels.items[column]);
    }
    array_free(&schema->levels);
    names_free(&schema->names);
}
