#include "news/search.h"

#include <sqlite3.h>

#include "base/grid.h"
#include "base/json_writer.h"
#include "base/notice.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

struct SearchIndex {
    const Articles *articles;
    sqlite3 *database;
};

static bool fail_database(const SearchIndex *index, Error *error) {
    return fail(error, "the search failed: %s", sqlite3_errmsg(index->database));
}

/* NULL on failure, which makes each later step fail too. */
static sqlite3_stmt *prepare(const SearchIndex *index, const char *sql) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(index->database, sql, -1, &statement, NULL);
    return statement;
}

static void bind_text(sqlite3_stmt *statement, int place, Text text) {
    sqlite3_bind_text64(statement, place, text.bytes, text.length, SQLITE_STATIC, SQLITE_UTF8);
}

static bool add_articles(const SearchIndex *index) {
    g_autoptr(sqlite3_stmt) insert =
        prepare(index, "INSERT INTO articles(rowid, title, body) VALUES (?, ?, ?)");
    bool good = insert != NULL;
    for (size_t i = 0; good && i < index->articles->count; i++) {
        sqlite3_bind_int64(insert, 1, (sqlite3_int64)i);
        bind_text(insert, 2, index->articles->items[i].title);
        bind_text(insert, 3, index->articles->items[i].text);
        good = sqlite3_step(insert) == SQLITE_DONE && sqlite3_reset(insert) == SQLITE_OK;
        progress_step("Indexing", i + 1, index->articles->count);
    }
    return good;
}

SearchIndex *search_index_new(const Articles *articles, Error *error) {
    static const char *const create =
        "CREATE VIRTUAL TABLE articles USING fts5(title, body,"
        " tokenize = 'porter unicode61 remove_diacritics 2');"
        "INSERT INTO articles(articles, rank) VALUES ('rank', 'bm25(3, 1)');"
        "BEGIN";
    g_autoptr(SearchIndex) index = g_new0(SearchIndex, 1);
    index->articles = articles;
    if (sqlite3_open(":memory:", &index->database) != SQLITE_OK ||
        sqlite3_exec(index->database, create, NULL, NULL, NULL) != SQLITE_OK ||
        !add_articles(index) ||
        sqlite3_exec(index->database, "COMMIT", NULL, NULL, NULL) != SQLITE_OK) {
        fail_database(index, error);
        return NULL;
    }
    return g_steal_pointer(&index);
}

void search_index_free(SearchIndex *index) {
    if (index) {
        sqlite3_close(index->database);
        g_free(index);
    }
}

/* Puts each word or phrase between quotes, inside which FTS5 has no syntax but the quote itself. */
static void quote_query(Text query, Buffer *quoted) {
    for (bool in_phrase = false; query.length > 0; in_phrase = !in_phrase) {
        for (Text part = text_cut(&query, "\""); part.length > 0;) {
            array_push(quoted, '"');
            buffer_add_text(quoted, text_cut(&part, in_phrase ? "\"" : " \t\n"));
            buffer_add_string(quoted, "\" ");
        }
    }
    buffer_add_string(quoted, "\"\"");
}

bool search_find(SearchIndex *index, Text query, size_t limit, Hits *hits, Error *error) {
    if (query.length > QUERY_LIMIT || !g_utf8_validate_len(query.bytes, query.length, NULL)) {
        return fail_usage(error, "a query is at most %d bytes of UTF-8", QUERY_LIMIT);
    }
    g_auto(Buffer) quoted = {0};
    quote_query(query, &quoted);
    g_autoptr(sqlite3_stmt) count =
        prepare(index, "SELECT count(*) FROM articles WHERE articles MATCH ?");
    g_autoptr(sqlite3_stmt) best =
        prepare(index, "SELECT rowid, -rank, snippet(articles, 1, '', '', '…', 24) FROM articles"
                       " WHERE articles MATCH ? ORDER BY rank LIMIT ?");
    bind_text(count, 1, buffer_text(&quoted));
    bind_text(best, 1, buffer_text(&quoted));
    sqlite3_bind_int64(best, 2, (sqlite3_int64)limit);
    if (sqlite3_step(count) != SQLITE_ROW) {
        return fail_database(index, error);
    }
    hits->total = (size_t)sqlite3_column_int64(count, 0);
    int status;
    while ((status = sqlite3_step(best)) == SQLITE_ROW) {
        size_t position = (size_t)sqlite3_column_int64(best, 0);
        const char *excerpt = (const char *)sqlite3_column_text(best, 2);
        array_push(&hits->best, (Hit){&index->articles->items[position], position,
                                      sqlite3_column_double(best, 1),
                                      g_utf8_make_valid(excerpt ? excerpt : "", -1)});
    }
    return status == SQLITE_DONE || fail_database(index, error);
}

void hits_free(Hits *hits) {
    for (size_t i = 0; i < hits->best.count; i++) {
        g_free(hits->best.items[i].excerpt);
    }
    array_free(&hits->best);
}

void hits_write_json(const Hits *hits, Buffer *out) {
    json_open_object(out, NULL);
    json_add_count(out, "total", hits->total);
    json_open_list(out, "hits");
    for (size_t i = 0; i < hits->best.count; i++) {
        const Hit *hit = &hits->best.items[i];
        json_open_object(out, NULL);
        article_add_json(hit->article, out);
        json_add_count(out, "position", hit->position);
        json_add_short(out, "score", hit->score);
        json_add_string(out, "excerpt", hit->excerpt);
        json_close_object(out);
    }
    json_close_list(out);
    json_close_line(out);
}

void hits_write_text(const Hits *hits, Buffer *out) {
    for (size_t i = 0; i < hits->best.count; i++) {
        article_add_heading(hits->best.items[i].article, out);
        buffer_add_string(out, "    ");
        buffer_add_printable(out, text_of(hits->best.items[i].excerpt));
        buffer_add_string(out, "\n\n");
    }
    buffer_printf(out, "Showing %zu of %zu matching articles\n", hits->best.count, hits->total);
}
