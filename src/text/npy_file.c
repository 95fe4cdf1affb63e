/* NumPy's format: "\x93NUMPY", a version, the length of a header that is a Python dict, the header,
 * and the numbers. */

#include <math.h>

#include "base/walk.h"
#include "text/vector_files.h"

typedef struct {
    size_t rows, columns;
    size_t width; /* of a number, in bytes */
    bool by_column;
} Shape;

static double half_value(uint16_t bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction + 1024, exponent - 25);
    return exponent == 31 ? NAN : bits >> 15 ? -size : size;
}

static float value_at(const char *numbers, size_t index, size_t width) {
    union {
        uint16_t half;
        float single;
        double full;
    } value = {0};
    memcpy(&value, numbers + index * width, width);
    return width == 4 ? value.single : (float)(width == 2 ? half_value(value.half) : value.full);
}

static bool parse_header(const char *header, Shape *shape, Error *error) {
    g_auto(GStrv) type = g_regex_split_simple("'descr': *'<f([248])'", header, 0, 0);
    g_auto(GStrv) sizes =
        g_regex_split_simple("'shape': *\\((\\d{1,12}), *(\\d{1,6}),?\\)", header, 0, 0);
    if (g_strv_length(type) < 2) {
        return fail(error, "the array must hold float16, float32 or float64 numbers");
    }
    if (g_strv_length(sizes) < 3) {
        return fail(error, "the array must have two dimensions: a row for each sentence");
    }
    *shape = (Shape){g_ascii_strtoull(sizes[1], NULL, 10), g_ascii_strtoull(sizes[2], NULL, 10),
                     (size_t)(type[1][0] - '0'), strstr(header, "True") != NULL};
    return (shape->columns >= 1 && shape->columns <= DIMENSION_LIMIT) ||
           fail(error, "a vector must have from 1 to %d numbers", DIMENSION_LIMIT);
}

/* Leaves the numbers in `bytes`. */
static bool read_header(Text *bytes, Shape *shape, Error *error) {
    if (!text_take(bytes, "\x93NUMPY") || bytes->length < 6) {
        return fail(error, "it is not a .npy file, as numpy.save() writes");
    }
    size_t start = bytes->bytes[0] == 1 ? 4 : 6;
    uint32_t length = 0;
    memcpy(&length, bytes->bytes + 2, start - 2);
    if (length > bytes->length - start) {
        return fail(error, "the file is cut short");
    }
    g_autofree char *header = g_utf8_make_valid(bytes->bytes + start, length);
    *bytes = text_after(*bytes, start + length);
    return parse_header(header, shape, error) &&
           (bytes->length / shape->width / shape->columns >= shape->rows ||
            fail(error, "the file is cut short"));
}

static bool read_rows(Text bytes, Shape shape, Vectors *vectors, Error *error) {
    *vectors = vectors_of(shape.columns, shape.rows);
    for (size_t row = 0; row < shape.rows; row++) {
        float *values = vectors_row(vectors, row);
        for (size_t column = 0; column < shape.columns; column++) {
            size_t at = shape.by_column ? column * shape.rows + row : row * shape.columns + column;
            values[column] = value_at(bytes.bytes, at, shape.width);
            if (!isfinite(values[column])) {
                return fail(error, "row %zu has a number that is not finite", row);
            }
        }
        vector_normalise(values, shape.columns);
    }
    return true;
}

/* The numbers may well pass the limit on a file that is read whole. */
static bool gather_bytes(void *context, const WalkedFile *file, Error *error) {
    Buffer *bytes = context;
    if (bytes->count > 0) {
        return fail(error, "%s: expected one array, and this is a second", input_name(file->input));
    }
    for (Text part; input_peek(file->input, 1, &part, error) && part.length > 0;) {
        buffer_add_text(bytes, part);
        input_skip(file->input, part.length);
    }
    return !failed(error);
}

bool npy_read(const char *path, Vectors *vectors, Error *error) {
    g_auto(Buffer) file = {0};
    if (!walk_files(path, NULL, gather_bytes, &file, error)) {
        return false;
    }
    Text bytes = buffer_text(&file);
    Shape shape;
    return (read_header(&bytes, &shape, error) && read_rows(bytes, shape, vectors, error)) ||
           fail_at(error, "%s", path);
}
