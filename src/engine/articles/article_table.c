/* Reads a table with an article in each row. */

#include "base/csv_reader.h"
#include "base/notice.h"
#include "engine/articles/article_files.h"
#include "text/text_file.h"

static const char TEXT_HEADERS[] = "text body content full_text article";

static const char LABEL_HEADERS[] = "label veracity class type";
static const char TITLE_HEADERS[] = "title headline";

typedef struct {
    int id, title, text, url, label;
} Columns;

static Columns columns_of(CsvRow header) {
    return (Columns){.id = csv_find_column(header, "id article_id story story_id news_id"),
                     .title = csv_find_column(header, TITLE_HEADERS),
                     .text = csv_find_column(header, TEXT_HEADERS),
                     .url = csv_find_column(header, "url news_url link domain"),
                     .label = csv_find_column(header, LABEL_HEADERS)};
}

bool starts_as_article_table(Text start) {
    return starts_with_header(start, TEXT_HEADERS) &&
           (starts_with_header(start, TITLE_HEADERS) || starts_with_header(start, LABEL_HEADERS));
}

/* A folder may hold tables of other things, whose headers have to be read to pass them over. */
static bool is_header(const void *file, CsvRow row) {
    size_t filled = 0;
    for (size_t i = 0; i < row.count; i++) {
        filled += row.cells[i].length > 0;
    }
    return csv_find_column(row, TEXT_HEADERS) >= 0 ||
           (!((const WalkedFile *)file)->named && filled > 1);
}

/* Without a column of labels, a table may be named for one, as Fake.csv and True.csv are. */
static Label label_of_table(const ArticleReading *reading, const WalkedFile *file) {
    Text name = text_of(file->name);
    Text stem = text_cut(&name, ".");
    bool one_word = !memchr(stem.bytes, '_', stem.length) &&
                    !memchr(stem.bytes, '-', stem.length) && !memchr(stem.bytes, ' ', stem.length);
    return one_word ? article_label_of(reading->options, stem) : LABEL_NONE;
}

static bool read_label(const ArticleReading *reading, Text cell, Article *article, Error *error) {
    double number;
    if (reading->options->fake.length == 0 && !reading->options->labels_optional &&
        notation_number(cell, DECIMAL_EITHER, &number)) {
        return fail(error,
                    "the label %.*s could mean fake or real: say which with --labels FAKE,REAL, "
                    "such as --labels 1,0",
                    TEXT_SHOWN(cell));
    }
    article->label = article_label_of(reading->options, cell);
    article->other_label = article->label == LABEL_NONE && cell.length > 0;
    return true;
}

/* Empty where R or a database wrote that there is no value. */
static Text text_in(const CsvReader *csv, int column) {
    Text text = csv_text_cell(csv, column).text;
    return is_null_mark(text) ? text_of("") : text;
}

static bool read_rows(ArticleReading *reading, const WalkedFile *file, CsvReader *csv,
                      Error *error) {
    Columns columns = columns_of(csv_header(csv));
    Label of_table = label_of_table(reading, file);
    g_auto(Buffer) id = {0};
    for (size_t row = 1; csv_next(csv, error); row++) {
        id.count = 0;
        buffer_printf(&id, "%s:%zu", file->name, row);
        Article article = {.id = csv_text_cell(csv, columns.id).text,
                           .title = text_in(csv, columns.title),
                           .text = text_in(csv, columns.text),
                           .url = text_in(csv, columns.url),
                           .label = of_table};
        article.id = article.id.length > 0 ? article.id : buffer_text(&id);
        if (columns.label >= 0 &&
            !read_label(reading, text_in(csv, columns.label), &article, error)) {
            return input_blame(file->input, error);
        }
        articles_add(reading->articles, article);
    }
    return !failed(error);
}

bool read_article_table(ArticleReading *reading, const WalkedFile *file, Error *error) {
    g_autoptr(CsvReader) csv =
        csv_open(file->input, is_header, file, "the columns title, text and label", error);
    if (!csv) {
        return false;
    }
    Columns columns = columns_of(csv_header(csv));
    bool of_users = csv_find_column(csv_header(csv), "user user_id") >= 0;
    if (file->named || (columns.text >= 0 && !of_users)) {
        return read_rows(reading, file, csv, error);
    }
    notice("%s is not read: it is no table of articles, with title, text and label",
           input_name(file->input));
    return true;
}
