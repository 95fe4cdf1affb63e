#include <math.h>

#include "base/csv_cells.h"
#include "base/notice.h"
#include "base/number.h"
#include "base/walk.h"
#include "text/characters.h"
#include "text/vector_files.h"

enum { MOST_TITLE_LINES = 10 };

typedef struct {
    WordChoice choice;
    Names *words;
    Vectors *vectors;
    char separator;  /* a space, which stands for any run of spaces and tabs, or a comma */
    double promised; /* words, by the header; 0 without one */
    size_t lines, unreadable;
    Buffer written, folded;
} WordVectorFile;

static bool separates(const WordVectorFile *file, char byte) {
    return byte == file->separator || byte == '\t';
}

/* Takes the last cell off a line, unless it is the only one. GloVe has words with spaces in them,
 * so a line is read backward. */
static bool take_last(const WordVectorFile *file, Text *line, Text *cell) {
    size_t start = line->length;
    while (start > 0 && !separates(file, line->bytes[start - 1])) {
        start--;
    }
    if (start == 0) {
        return false;
    }
    *cell = text_after(*line, start);
    line->length = start - 1;
    while (line->length > 1 && g_ascii_isspace(line->bytes[line->length - 1])) {
        line->length--;
    }
    return true;
}

static size_t count_numbers(const WordVectorFile *file, Text line) {
    size_t count = 0;
    double number;
    for (Text cell; take_last(file, &line, &cell) && number_parse(cell, &number);) {
        count++;
    }
    return count;
}

/* Looks for the dimensions: in word2vec's header, "words dimensions", or else in the first vector.
 * Says whether the line is that vector. */
static bool find_dimensions(WordVectorFile *file, Text line) {
    bool spaced = memchr(line.bytes, ' ', line.length) || memchr(line.bytes, '\t', line.length);
    file->separator = spaced ? ' ' : ',';
    double dimensions = (double)count_numbers(file, line);
    Text last;
    bool is_header = dimensions == 1 && take_last(file, &line, &last) &&
                     number_parse(text_trim(line), &file->promised) &&
                     number_parse(last, &dimensions);
    if (dimensions < 2 || dimensions > DIMENSION_LIMIT) {
        return false;
    }
    *file->vectors = vectors_of((size_t)dimensions, 0);
    return !is_header;
}

/* Says whether the word is new and wanted, and adds it if so. */
static bool add_word(WordVectorFile *file, Text word) {
    if (!g_utf8_validate_len(word.bytes, word.length, NULL)) {
        file->unreadable++;
        return false;
    }
    file->written.count = 0;
    buffer_add_text(&file->written, word);
    array_push(&file->written, '\0');
    char *start = array_reserve(&file->folded, 2 * word.length);
    char *end = characters_fold(file->written.items, word.length, start);
    Text folded = {start, (size_t)(end - start)};
    size_t kept = names_count(file->words);
    WordChoice choice = file->choice;
    return (!choice.wants || kept < choice.first || choice.wants(choice.context, folded)) &&
           names_add(file->words, folded) == kept;
}

static bool read_numbers(const WordVectorFile *file, Text line, float *row) {
    for (size_t i = file->vectors->dimensions; i-- > 0;) {
        Text cell;
        double number;
        if (!take_last(file, &line, &cell) || !number_parse(cell, &number) ||
            !isfinite((float)number)) {
            return false;
        }
        row[i] = (float)number;
    }
    return true;
}

/* Most words of a large file are not wanted, and their numbers are only counted. */
static bool read_vector(WordVectorFile *file, Text line, Error *error) {
    size_t dimensions = file->vectors->dimensions, cells = 0;
    Text word = line;
    for (Text cell; cells < dimensions && take_last(file, &word, &cell);) {
        cells++;
    }
    if (count_numbers(file, word) > 0) {
        return fail(error, "the line has more numbers than the %zu of the first vector",
                    dimensions);
    }
    file->lines++;
    return (cells == dimensions && (!add_word(file, csv_unquoted(text_trim(word))) ||
                                    read_numbers(file, line, vectors_add(file->vectors, NULL)))) ||
           fail(error, "expected a word and %zu numbers", dimensions);
}

static bool read_file(void *context, const WalkedFile *walked, Error *error) {
    WordVectorFile *file = context;
    Input *input = walked->input;
    Text line;
    if (!input_peek(input, 4096, &line, error)) {
        return false;
    }
    if (name_ends_with(walked->name, ".bin") || memchr(line.bytes, 0, MIN(line.length, 4096))) {
        return fail(error, "%s is binary: save the word vectors as UTF-8 text, with binary=False",
                    input_name(input));
    }
    while ((file->vectors->dimensions > 0 || input_line_number(input) <= MOST_TITLE_LINES) &&
           input_raw_line(input, &line, error)) {
        while (line.length > 0 && g_ascii_isspace(line.bytes[line.length - 1])) {
            line.length--;
        }
        bool is_vector =
            line.length > 0 && (file->vectors->dimensions > 0 || find_dimensions(file, line));
        if (is_vector && !read_vector(file, line, error)) {
            return input_blame(input, error);
        }
    }
    return !failed(error);
}

bool word_vectors_read(const char *path, WordChoice choice, Names *words, Vectors *vectors,
                       Error *error) {
    WordVectorFile file = {.choice = choice, .words = words, .vectors = vectors};
    bool good = walk_files(path, NULL, read_file, &file, error);
    buffer_free(&file.written);
    buffer_free(&file.folded);
    if (!good) {
        return false;
    }
    if (file.lines == 0) {
        return fail(error, "%s holds no word vectors: expected lines of a word and 2 to %d numbers",
                    path, DIMENSION_LIMIT);
    }
    if (file.unreadable > 0) {
        notice("%s: left out %zu words that are not UTF-8", path, file.unreadable);
    }
    return (double)file.lines >= file.promised ||
           fail(error, "%s is cut short: it has %zu of the %.0f words that it promises", path,
                file.lines, file.promised);
}
