#include "engine/articles/corpus.h"

#include "base/notice.h"
#include "features/story_articles.h"

bool corpus_read(Corpus *corpus, char *const *paths, const ArticleOptions *options, Error *error) {
    if (!paths || !paths[0]) {
        return fail_usage(error, "name the articles to read");
    }
    for (; *paths; paths++) {
        if (!articles_read(&corpus->articles, *paths, options, &corpus->census.broken, error)) {
            return false;
        }
    }
    return true;
}

bool corpus_read_replies(Corpus *corpus, char *const *paths, const ArticleOptions *options,
                         size_t *story_count, Error *error) {
    if (!paths || !paths[0]) {
        return fail_usage(error, "name the data to read");
    }
    ReadOptions read_options = {options->encoding, options->strict, false, 0};
    g_autoptr(Timeline) timeline = timeline_read(paths, &read_options, error);
    Articles *articles = &corpus->articles;
    g_auto(Articles) replies = {0};
    if (!timeline || !story_articles_gather(timeline, INFINITY, articles, &replies, error)) {
        return false;
    }
    *story_count = articles->count;
    for (Article *story = articles->items; story < articles->items + articles->count; story++) {
        g_autofree char *post = g_strconcat(story->title.bytes, "\n\n", story->text.bytes, NULL);
        story->text = articles_keep(articles, text_of(post));
    }
    for (size_t i = 0; i < replies.count; i++) {
        articles_add(articles, replies.items[i]);
    }
    return replies.count > 0 ||
           fail(error, "%s holds no replies: expected reply events, or a replies.csv", paths[0]);
}

bool corpus_digest(Corpus *corpus, unsigned parts, Error *error) {
    corpus->english = english_load(parts | WITH_LEMMAS, NULL, error);
    if (corpus->english) {
        corpus->gists = gists_of(corpus->english, &corpus->articles);
    }
    return corpus->english != NULL;
}

Selection corpus_select(Corpus *corpus, size_t first, size_t end, size_t min_words) {
    Selection chosen = {0};
    Census before = corpus->census, *census = &corpus->census;
    census->articles += end - first;
    for (size_t i = first; i < end; i++) {
        const Gist *gist = &corpus->gists.items[i];
        if (gist_label(gist) == LABEL_NONE) {
            ++*(gist->article->other_label ? &census->other_labels : &census->unlabelled);
        } else if (gist->word_count < min_words) {
            census->too_short++;
        } else {
            ++*(gist_label(gist) == LABEL_FAKE ? &census->fake : &census->real);
            array_push(&chosen, gist);
        }
    }
    notice("%zu fake and %zu real articles; left out: %zu under %zu words, %zu with other labels, "
           "%zu with none",
           census->fake - before.fake, census->real - before.real,
           census->too_short - before.too_short, min_words,
           census->other_labels - before.other_labels, census->unlabelled - before.unlabelled);
    if (chosen.count == 0 && census->too_short == before.too_short) {
        notice("a label is fake or real, or as --labels says. It comes from the column label, from "
               "a table's name such as Fake.csv, or from the folder that holds a text file");
    }
    return chosen;
}

void corpus_free(Corpus *corpus) {
    embedder_release(corpus->embedder);
    gists_free(&corpus->gists);
    if (corpus->english) {
        english_free(corpus->english);
    }
    articles_free(&corpus->articles);
}
