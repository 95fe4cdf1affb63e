/* Reads articles that are text files in folders named by label, with their titles in files of the
 * same names in <label>_titles/. */

#include "base/notice.h"
#include "engine/articles/article_files.h"

static bool read_lines(Input *input, Buffer *text, Error *error) {
    for (Text line; input_line(input, &line, error);) {
        if (memchr(line.bytes, '\0', line.length)) {
            return fail_encoding(error) || input_blame(input, error);
        }
        if (text->count + line.length > INPUT_LIMIT) {
            return fail(error, "%s is too long for one article", input_name(input));
        }
        buffer_add_text(text, line);
        array_push(text, '\n');
    }
    return !failed(error);
}

/* The path below the one that the user gave, or that one if it is the file. */
static Text id_of(const ArticleReading *reading, const WalkedFile *file) {
    Text path = text_of(input_name(file->input));
    if (!file->named && text_take(&path, reading->root)) {
        text_take(&path, "/");
    }
    return path;
}

/* Turns "fake_titles" or "Fake Title" into the name of the bodies' folder, and says if it did. */
static bool drop_title_suffix(char *folder) {
    bool found = name_ends_with(folder, "titles title");
    size_t length = strlen(folder);
    length -= found ? strlen("title") + name_ends_with(folder, "s") : 0;
    size_t apart = length;
    while (length > 0 && strchr("_-. ", folder[length - 1])) {
        length--;
    }
    if (!found || length == 0 || length == apart) {
        return false;
    }
    folder[length] = '\0';
    return true;
}

bool read_text_file(ArticleReading *reading, const WalkedFile *file, Error *error) {
    g_auto(Buffer) text = {0};
    if (!read_lines(file->input, &text, error)) {
        return false;
    }
    g_autofree char *folder = folder_above(input_name(file->input), 1);
    bool is_title = drop_title_suffix(folder);
    g_autofree char *key =
        g_strconcat(input_name(file->input), "/../../", folder, "/", file->name, NULL);
    g_autofree char *plain_key = g_canonicalize_filename(key, NULL);
    Articles *files = &reading->text_files;
    Id place = names_add(&reading->text_keys, text_of(plain_key));
    Article *article = array_slot(files, place, (Article){0});
    if (is_title) {
        article->title = articles_keep(files, buffer_text(&text));
    } else {
        article->id = articles_keep(files, id_of(reading, file));
        article->text = articles_keep(files, buffer_text(&text));
        article->label = article_label_of(reading->options, text_of(folder));
        reading->has_label_folders |= article->label != LABEL_NONE;
    }
    return true;
}

void add_text_files(ArticleReading *reading) {
    size_t lone_titles = 0;
    for (size_t i = 0; i < reading->text_files.count; i++) {
        Article article = reading->text_files.items[i];
        article.other_label = reading->has_label_folders && article.label == LABEL_NONE;
        if (article.id.length > 0) {
            articles_add(reading->articles, article);
        }
        lone_titles += article.id.length == 0;
    }
    if (lone_titles > 0) {
        notice("%s: left out %zu titles that have no article of the same name", reading->root,
               lone_titles);
    }
}
