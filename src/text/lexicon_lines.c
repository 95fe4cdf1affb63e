/* The lexicons without a header, whose lines hold cells. */

#include "base/csv_cells.h"
#include "text/lexicon_reader.h"

/* One odd line does not decide the format: so many bytes do. */
enum { SAMPLE_BYTES = 2048, MOST_TITLE_LINES = 10 };

typedef bool (*LineReader)(LexiconReader *reader, Text line, Error *error);

/* Spreadsheets and R put quotation marks around the cells. */
static Text take_cell(Text *line, const char *separator) {
    return csv_unquoted(text_trim(text_cut(line, separator)));
}

/* A line read as a word, a number and perhaps a name. The last two come in either order. */
typedef struct {
    Text word, name;
    double number;
    bool has_number, has_more;
} Rating;

static Rating rating_of(Text line) {
    const char *separator = memchr(line.bytes, ';', line.length) ? ";" : ",";
    separator = memchr(line.bytes, '\t', line.length) ? "\t" : separator;
    Rating rating = {.word = take_cell(&line, separator)};
    Text second = take_cell(&line, separator);
    Text third = take_cell(&line, separator);
    bool number_first = notation_number(second, DECIMAL_EITHER, &rating.number);
    rating.name = number_first ? third : second;
    rating.has_more = take_cell(&line, separator).length + line.length > 0;
    rating.has_number = number_first || (!rating.has_more &&
                                         notation_number(third, DECIMAL_EITHER, &rating.number));
    return rating;
}

static bool is_emotion(Rating rating) {
    return rating.has_number && !rating.has_more && rating.name.length > 0 &&
           g_ascii_isalpha(rating.name.bytes[0]);
}

static bool add_rating(LexiconReader *reader, Rating rating, const char *prefix, Matching matching,
                       Error *error) {
    uint16_t feature;
    float weight;
    if (!reader_weight(scalar_of_number(rating.number), &weight, error) ||
        !reader_declare(reader, prefix, rating.name, matching, &feature, error)) {
        return false;
    }
    reader_add(reader, rating.word, feature, weight);
    return true;
}

/* NRC's. */
static bool read_emotion(LexiconReader *reader, Text line, Error *error) {
    Rating rating = rating_of(line);
    return is_emotion(rating) ? add_rating(reader, rating, "emotion", MATCH_ONCE, error)
                              : fail(error, "expected a word, an emotion and a number");
}

/* A word and its weight, as in AFINN. */
static bool read_weighted(LexiconReader *reader, Text line, Error *error) {
    Rating rating = rating_of(line);
    rating.name = reader_own_name(reader);
    return rating.has_number ? add_rating(reader, rating, "", MATCH_ALL, error)
                             : fail(error, "expected a word and its weight");
}

static bool fail_format(Error *error) {
    return fail(error, "this is no lexicon that reshare knows: expected LIWC's .dic or .dicx, a "
                       "table with the columns term and weight, or lines with tabs that hold a "
                       "category and its words, or a word, an emotion and a number");
}

/* Empath's: a category and its words. */
static bool read_category(LexiconReader *reader, Text line, Error *error) {
    uint16_t feature;
    Text name = take_cell(&line, "\t");
    if (line.length == 0) {
        return fail_format(error);
    }
    if (!reader_declare(reader, "words", name, MATCH_ONCE, &feature, error)) {
        return false;
    }
    while (line.length > 0) {
        reader_add(reader, take_cell(&line, "\t"), feature, 1);
    }
    return true;
}

static bool has_tab(Text text) {
    return memchr(text.bytes, '\t', text.length) != NULL;
}

/* Whether a line above the entries has no number and one cell. Among tabs, commas part no cells. */
static bool is_title(Text line, bool among_tabs) {
    Rating rating = rating_of(line);
    return !rating.has_number && !has_tab(line) && (among_tabs || rating.name.length == 0);
}

/* Lines with a number for their second or last cell make a list of weights or of emotions. */
static LineReader reader_for(Text sample, bool among_tabs) {
    size_t lines = 0, weighted = 0, emotions = 0;
    while (sample.length > 0) {
        Text line = text_trim(text_cut(&sample, "\r\n"));
        if (line.length > 0 && line.bytes[0] != '#' && !is_title(line, among_tabs)) {
            Rating rating = rating_of(line);
            lines++;
            emotions += is_emotion(rating);
            weighted += rating.has_number && !is_emotion(rating);
        }
    }
    if (emotions + weighted == 0 || 2 * (emotions + weighted) < lines) {
        return read_category;
    }
    return emotions >= weighted ? read_emotion : read_weighted;
}

/* A spreadsheet writes a blank row as its separators. */
static bool is_blank(Text line) {
    while (text_take(&line, ",") || text_take(&line, ";")) {
    }
    return line.length == 0;
}

bool lexicon_read_lines(LexiconReader *reader, Input *input, Error *error) {
    Text sample;
    if (!input_peek(input, SAMPLE_BYTES, &sample, error)) {
        return false;
    }
    sample.length = MIN(sample.length, SAMPLE_BYTES);
    bool among_tabs = has_tab(sample);
    LineReader read_line = reader_for(sample, among_tabs);
    size_t titles = 0;
    for (Text line; input_line(input, &line, error);) {
        line = text_trim(line);
        bool is_hashtag = read_line != read_category && has_tab(line);
        if (is_blank(line) || (line.bytes[0] == '#' && !is_hashtag)) {
            continue;
        }
        if (reader->entries == 0 && text_is(line, "%")) {
            return liwc_read(reader, input, error);
        }
        if (reader->entries == 0 && titles < MOST_TITLE_LINES && is_title(line, among_tabs)) {
            titles++;
        } else if (!read_line(reader, line, error)) {
            return input_blame(input, error);
        }
    }
    return !failed(error) && (reader->entries > 0 || titles == 0 || fail_format(error) ||
                              fail_at(error, "%s", input_name(input)));
}
