#include "base/notice.h"
#include "cli/news_options.h"
#include "engine/articles/classifier_file.h"

extern const Command news_train_command;

static bool run(int count, char **arguments, Error *error) {
    g_auto(NewsJob) job = {0};
    const GOptionEntry options[] = {OUTPUT_OPTION(&job.path, "MODEL", "The model file to write"),
                                    CLASSIFIER_OPTIONS(&job), ARTICLE_OPTIONS(&job),
                                    END_OF_OPTIONS};
    if (!news_job_start(&job, &news_train_command, options, count, arguments, error)) {
        return false;
    }
    if (!job.path) {
        return fail_usage(error, "name the model file to write with -o");
    }
    if (job.sentence_vectors) {
        return fail_usage(error, "a saved classifier has to embed new sentences, which "
                                 "--sentence-vectors cannot; use Doc2Vec or --word-vectors");
    }
    g_auto(Selection) articles = {0};
    if (!news_job_load(&job, WITH_LEXICONS, &articles, error) ||
        !classifier_file_fits(&articles, &job.plan, error)) {
        return false;
    }
    g_autoptr(Classifier) classifier = classifier_fit(&articles, &job.plan, error);
    if (!classifier || !classifier_file_write(classifier, job.path, error)) {
        return false;
    }
    notice("wrote %s, from %zu distinct articles", job.path, classifier->firsts.count);
    return true;
}

const Command news_train_command = {
    "news train", "DATA -o MODEL", "Learn to tell fake articles from real ones, and save the model",
    "  reshare news train fakenewsnet/politifact -o fake.model\n"
    "  reshare train events.ndjson --news-model fake.model -o reshare.model\n",
    run};
