#include "engine/tables/table_column.h"

#include <math.h>

#include "base/notice.h"
#include "base/order.h"

enum {
    MAX_LEVELS = 64,  /* the commonest values of a column of text */
    MANY_VALUES = 20, /* more distinct numbers than this are measurements, not codes */
};

void column_add(Column *column, const Scalar *cell, size_t line, Buffer *scratch) {
    double number;
    CellKind kind = cell_read(cell, &number);
    if (kind == CELL_TEXT) {
        Id level = names_add(&column->names, cell_level(cell->text, NAN, scratch));
        *array_slot(&column->levels, column->numbers.count, NO_ID) = level;
        if (!text_is(cell->text, "none") && column->text_count++ == 0) {
            column->first_text_line = line;
            column->first_text = level;
        }
    }
    column->number_count += kind == CELL_NUMBER;
    array_push(&column->numbers, (float)number);
}

void column_number_levels(Column *column) {
    g_auto(Buffer) scratch = {0};
    for (size_t row = 0; row < column->numbers.count; row++) {
        if (!isnan(column->numbers.items[row])) {
            Text level = cell_level((Text){0}, column->numbers.items[row], &scratch);
            *array_slot(&column->levels, row, NO_ID) = names_add(&column->names, level);
        }
    }
}

static void keep_common_levels(const Column *column, Names *kept) {
    size_t count = names_count(&column->names);
    g_autofree float *rarity = g_new0(float, count + 1);
    for (size_t row = 0; row < column->levels.count; row++) {
        rarity[MIN(column->levels.items[row], count)]--;
    }
    g_autofree uint32_t *order = sorted_order(rarity, count);
    for (size_t i = 0; i < MIN(count, MAX_LEVELS) && rarity[order[i]] < -1; i++) {
        names_add(kept, names_text(&column->names, order[i]));
    }
}

bool column_settle(Column *column, Text name, Names *kept, bool *usable, Error *error) {
    *usable = column->number_count > 0;
    size_t words = names_count(&column->names);
    if (column->text_count == 0 && (*usable || words == 0)) {
        return true;
    }
    column_number_levels(column);
    if (names_count(&column->names) - words > MANY_VALUES &&
        column->number_count > 4 * column->text_count) {
        return fail(error,
                    "line %zu has \"%.*s\" among the numbers of the column \"%.*s\"; correct it, "
                    "empty it, or --ignore the column",
                    column->first_text_line,
                    TEXT_SHOWN(names_text(&column->names, column->first_text)), TEXT_SHOWN(name));
    }
    keep_common_levels(column, kept);
    *usable = names_count(kept) > 0;
    if (!*usable) {
        notice("left out the column \"%.*s\", in which no text appears twice", TEXT_SHOWN(name));
    }
    return true;
}

void column_write(const Column *column, const Names *kept, size_t row, float *values) {
    if (names_count(kept) == 0) {
        *values = column->numbers.items[row];
        return;
    }
    Id level = column_level(column, row);
    write_levels(kept, level == NO_ID,
                 level == NO_ID ? NO_ID : names_find(kept, names_text(&column->names, level)),
                 values);
}

/* 1 or 0 for a value that plainly says that the event happened or did not, and otherwise -1. */
static int meaning_of(Text level) {
    static const char *const happened[] = {"1",        "true",   "t",     "yes",      "y",
                                           "dead",     "died",   "death", "deceased", "event",
                                           "positive", "shared", "fake"};
    static const char *const did_not[] = {"0",        "-1",       "false",    "f",
                                          "no",       "n",        "alive",    "living",
                                          "censored", "survived", "negative", "real"};
    if (text_choice(level, happened, G_N_ELEMENTS(happened)) >= 0) {
        return 1;
    }
    return text_choice(level, did_not, G_N_ELEMENTS(did_not)) >= 0 ? 0 : -1;
}

static bool find_meanings(const Names *levels, Text name, const char *positive, int *meanings,
                          Error *error) {
    Id count = (Id)names_count(levels), chosen = NO_ID;
    if (positive) {
        g_auto(Buffer) scratch = {0};
        Scalar cell = scalar_of_text(text_of(positive));
        double number;
        cell_read(&cell, &number);
        chosen = names_find(levels, cell_level(cell.text, (float)number, &scratch));
        if (chosen == NO_ID) {
            return fail(error, "the column \"%.*s\" never holds \"%s\"", TEXT_SHOWN(name),
                        positive);
        }
    }
    for (Id level = 0; level < count; level++) {
        meanings[level] = positive ? level == chosen : meaning_of(names_text(levels, level));
        bool third_code = count > 2 && text_is(names_text(levels, level), "-1") && !positive;
        if (meanings[level] < 0 || third_code) {
            return fail(error,
                        "the column \"%.*s\" holds \"%.*s\", which is neither 1 nor 0; name the "
                        "event's value with --positive",
                        TEXT_SHOWN(name), TEXT_SHOWN(names_text(levels, level)));
        }
    }
    return true;
}

bool column_to_events(Column *column, Text name, const char *positive, Error *error) {
    column_number_levels(column);
    g_autofree int *meanings = g_new0(int, names_count(&column->names) + 1);
    if (!find_meanings(&column->names, name, positive, meanings, error)) {
        return false;
    }
    for (size_t row = 0; row < column->numbers.count; row++) {
        Id level = column_level(column, row);
        column->numbers.items[row] = level == NO_ID ? NAN : (float)meanings[level];
    }
    return true;
}

void column_free(Column *column) {
    array_free(&column->numbers);
    array_free(&column->levels);
    names_free(&column->names);
}
