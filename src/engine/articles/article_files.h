/* What the readers of each kind of article file share while articles_read() runs. */
#pragma once

#include "base/json_reader.h"
#include "base/names.h"
#include "base/walk.h"
#include "engine/articles/article_reader.h"

typedef struct {
    Articles *articles;
    const ArticleOptions *options;
    const char *root; /* the path that the user gave */
    JsonParser *json;
    size_t skipped;
    bool has_events;
    /* Text files, which meet their titles only at the end. A key is a body's whole path. */
    Names text_keys;
    Articles text_files; /* by key */
    bool has_label_folders;
} ArticleReading;

Label article_label_of(const ArticleOptions *options, Text text);

/* The name of the folder that holds a file, `levels` up. The caller frees it. */
char *folder_above(const char *path, int levels);

/* Whether a file that is named as plain text starts as a table of articles does. */
bool starts_as_article_table(Text start);

bool read_article_table(ArticleReading *reading, const WalkedFile *file, Error *error);

bool read_text_file(ArticleReading *reading, const WalkedFile *file, Error *error);

/* Adds the text files that were read to the articles. */
void add_text_files(ArticleReading *reading);
