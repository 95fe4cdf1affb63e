#include "base/scalar.h"

#include <math.h>

/* True for 9.06e+17 and 9,06E+17, but not for a hexadecimal id such as 906e17. */
static bool looks_rounded(Text id) {
    const char *plus = memchr(id.bytes, '+', id.length);
    return plus && plus - id.bytes >= 2 && g_ascii_tolower(plus[-1]) == 'e' &&
           g_ascii_isdigit(id.bytes[0]) && g_ascii_isdigit(plus[-2]) &&
           (plus - id.bytes == 2 || id.bytes[1] == '.' || id.bytes[1] == ',');
}

static bool fail_rounded(Text id, Error *error) {
    return fail(error,
                "the id %.*s has lost digits, as when a spreadsheet takes ids for numbers; "
                "export the data again with ids as text",
                TEXT_SHOWN(id));
}

bool is_spreadsheet_error(Text id) {
    static const char *const errors[] = {"#name?", "#ref!", "#value!", "#div/0!", "#num!", "#n/a"};
    return id.length > 0 && id.bytes[0] == '#' &&
           text_choice(id, errors, G_N_ELEMENTS(errors)) >= 0;
}

/* pandas writes the id 42 as 42.0 when its column has gaps, and is exact up to 15 digits. */
static bool drop_point_zero(Text *id, Error *error) {
    if (id->length < 3 || memcmp(id->bytes + id->length - 2, ".0", 2) != 0) {
        return true;
    }
    for (size_t i = 0; i < id->length - 2; i++) {
        if (!g_ascii_isdigit(id->bytes[i])) {
            return true;
        }
    }
    id->length -= 2;
    return id->length <= 15 || fail_rounded(*id, error);
}

bool scalar_id(const Scalar *scalar, char scratch[NUMBER_ROOM], Text *id, Error *error) {
    *id = (Text){scratch, 0};
    switch (scalar->kind) {
    case SCALAR_ABSENT:
        return true;
    case SCALAR_WHOLE:
        scratch[0] = '-';
        char *end = number_write_whole(scratch + (scalar->number < 0), scalar->magnitude);
        id->length = (size_t)(end - scratch);
        return true;
    case SCALAR_REAL:
        if (!isfinite(scalar->number)) {
            return true;
        }
        id->length = (size_t)(number_write_exact(scratch, scalar->number) - scratch);
        return fabs(scalar->number) < 1e15 || fail_rounded(*id, error);
    case SCALAR_TEXT:
        *id = text_trim(scalar->text);
        if (id->length > ID_LENGTH_LIMIT) {
            return fail(error, "an id is longer than the limit of %d bytes", ID_LENGTH_LIMIT);
        }
        if (is_spreadsheet_error(*id)) {
            return fail(error,
                        "%.*s is a spreadsheet's error, not an id; export the data again with "
                        "ids as text",
                        TEXT_SHOWN(*id));
        }
        return looks_rounded(*id) ? fail_rounded(*id, error) : drop_point_zero(id, error);
    default:
        return fail(error, "an id must be a text or a whole number");
    }
}

bool is_null_mark(Text text) {
    static const char *const marks[] = {"NA",  "N/A",  "#N/A", "<NA>", "NaN", "nan",
                                        "NaT", "NULL", "null", "None", "\\N"};
    for (size_t i = 0; text.length <= 4 && i < G_N_ELEMENTS(marks); i++) {
        if (text_equal(text, text_of(marks[i]))) {
            return true;
        }
    }
    return false;
}

/* Where a number or a time belongs, more spellings can only mean that there is none. */
static bool is_missing_mark(Text text) {
    static const char *const marks[] = {"", "na", "n/a", "nan", "null", "none", "-"};
    return is_null_mark(text) || text_choice(text, marks, G_N_ELEMENTS(marks)) >= 0;
}

bool scalar_number(const Scalar *scalar, double *number, Error *error) {
    if (scalar->kind == SCALAR_NESTED) {
        return fail(error, "a list or a map is not a number");
    }
    if (scalar->kind != SCALAR_TEXT) {
        *number = scalar->kind != SCALAR_ABSENT && isfinite(scalar->number) ? scalar->number : NAN;
        return true;
    }
    Text text = text_trim(scalar->text);
    if (notation_number(text, scalar->notation.decimal_mark, number)) {
        return true;
    }
    static const char *const truths[] = {"false", "true", "no", "yes", "f", "t", "n", "y"};
    int truth = text_choice(text, truths, G_N_ELEMENTS(truths));
    *number = truth >= 0 ? (double)(truth % 2) : NAN;
    return truth >= 0 || is_missing_mark(text) ||
           (notation_check(scalar->notation, text, error) &&
            fail(error, "\"%.*s\" is not a number", TEXT_SHOWN(text)));
}

/* A spreadsheet saves a number of twelve digits or more as 1.58314E+12. */
static bool is_rounded_time(Text text, double count) {
    return count >= 1e11 && text.length <= strlen("1.58314E+12") &&
           memmem(text.bytes, text.length, "E+", 2);
}

bool scalar_time(const Scalar *scalar, double *time, Error *error) {
    *time = NAN;
    if (scalar->kind == SCALAR_WHOLE || scalar->kind == SCALAR_REAL) {
        return isnan(scalar->number) || time_from_epoch(scalar->number, time, error);
    }
    if (scalar->kind != SCALAR_TEXT) {
        return scalar->kind == SCALAR_ABSENT || fail(error, "a time must be a number or a text");
    }
    Text text = text_trim(scalar->text);
    double count;
    if (!notation_number(text, scalar->notation.decimal_mark, &count)) {
        return is_missing_mark(text) ||
               (notation_check(scalar->notation, text, error) &&
                time_parse_in_order(text, scalar->notation.date_order, time, error));
    }
    if (is_rounded_time(text, count)) {
        return fail(
            error,
            "%.*s has lost digits in a spreadsheet; export the data again with times as text",
            TEXT_SHOWN(text));
    }
    return time_from_epoch(count, time, error);
}
