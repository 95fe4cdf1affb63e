/* One value as JSON, msgpack or a CSV cell gave it, and its readings as the types that we need. */
#pragma once

#include "base/error.h"
#include "base/notation.h"
#include "base/number.h"

typedef enum {
    SCALAR_ABSENT,
    SCALAR_TEXT,
    SCALAR_WHOLE,
    SCALAR_REAL,
    SCALAR_BOOLEAN,
    SCALAR_NESTED, /* a list or a map */
} ScalarKind;

typedef struct {
    ScalarKind kind;
    Notation notation; /* of the table that a text is from */
    Text text;
    uint64_t magnitude; /* a whole number's exact size, which a double may round */
    double number;      /* for whole, real and boolean values */
} Scalar;

static inline Scalar scalar_of_text(Text text) {
    Scalar scalar = {text.length ? SCALAR_TEXT : SCALAR_ABSENT, {0, 0}, text, 0, 0};
    return scalar;
}

static inline Scalar scalar_of_number(double number) {
    Scalar scalar = {SCALAR_REAL, {0, 0}, {NULL, 0}, 0, number};
    return scalar;
}

static inline Scalar scalar_of_truth(bool truth) {
    Scalar scalar = {SCALAR_BOOLEAN, {0, 0}, {NULL, 0}, 0, truth ? 1.0 : 0.0};
    return scalar;
}

static inline Scalar scalar_of_whole(uint64_t number) {
    Scalar scalar = {SCALAR_WHOLE, {0, 0}, {NULL, 0}, number, (double)number};
    return scalar;
}

static inline Scalar scalar_of_signed(int64_t number) {
    Scalar scalar = scalar_of_whole(number < 0 ? -(uint64_t)number : (uint64_t)number);
    scalar.number = (double)number;
    return scalar;
}

enum { ID_LENGTH_LIMIT = 2048 };

/* An opaque id, empty if absent. A number's digits go into `scratch`. An id that was rounded into
 * the form 9.06e+17 is an error. */
bool scalar_id(const Scalar *scalar, char scratch[NUMBER_ROOM], Text *id, Error *error);

/* Whether `id` is such as #NAME?. */
bool is_spreadsheet_error(Text id);

/* Whether `text` is exactly what R, pandas or a database writes for no value, such as NA. */
bool is_null_mark(Text text);

/* A number, or 1 or 0 for true or false, yes or no. NaN if absent, or a mark such as NA. */
bool scalar_number(const Scalar *scalar, double *number, Error *error);

/* A moment. NaN if absent, or a mark such as NA. */
bool scalar_time(const Scalar *scalar, double *time, Error *error);
