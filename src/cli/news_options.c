#include "cli/news_options.h"

#include "base/order.h"

static bool read_labels(NewsJob *job, Error *error) {
    job->reading = (ArticleOptions){.encoding = job->encoding, .strict = job->strict};
    if (!job->labels) {
        return true;
    }
    Text rest = text_of(job->labels);
    job->reading.fake = text_trim(text_cut(&rest, ","));
    job->reading.real = text_trim(text_cut(&rest, ","));
    return (job->reading.fake.length > 0 && job->reading.real.length > 0 && rest.length == 0 &&
            !text_equal(job->reading.fake, job->reading.real)) ||
           fail_usage(error, "--labels takes the fake label and then the real one, such as 1,0");
}

bool news_job_start(NewsJob *job, const Command *command, const GOptionEntry *options, int count,
                    char **arguments, Error *error) {
    if (!command_parse(command, (const GOptionEntry *[]){options, NULL}, count, arguments,
                       &job->invocation, error)) {
        return false;
    }
    if (!!job->word_vectors + !!job->sentence_vectors + !!job->dimensions > 1) {
        return fail_usage(error, "give only one of --dimensions, --word-vectors and "
                                 "--sentence-vectors");
    }
    double threshold = NAN;
    job->min_words = DEFAULT_MIN_WORDS;
    job->plan = (ClassifierPlan){
        .methods = ALL_METHODS, .other_sites = job->other_sites, .seed = job->invocation.seed};
    bool good =
        read_labels(job, error) &&
        option_set("methods", job->methods, method_names, METHOD_COUNT, &job->plan.methods,
                   error) &&
        option_count("min-words", job->min_words_text, 0, 100000, &job->min_words, error) &&
        option_count("dimensions", job->dimensions, 2, 1024, &job->plan.dimensions, error) &&
        option_number("threshold", job->threshold, -1, 1, &threshold, error);
    job->plan.threshold = (float)threshold;
    return good;
}

bool news_job_read(NewsJob *job, Error *error) {
    return corpus_read(&job->corpus, job->invocation.operands, &job->reading, error);
}

bool news_job_digest(NewsJob *job, unsigned parts, Error *error) {
    Corpus *corpus = &job->corpus;
    if (!corpus_digest(corpus, parts, error)) {
        return false;
    }
    if (job->word_vectors) {
        corpus->embedder = embedder_of_words(job->word_vectors, &corpus->gists, error);
    } else if (job->sentence_vectors) {
        corpus->embedder = embedder_of_sentences(job->sentence_vectors, &corpus->gists, error);
    }
    job->plan.embedder = corpus->embedder;
    return !failed(error);
}

bool news_job_load(NewsJob *job, unsigned parts, Selection *labelled, Error *error) {
    if (!news_job_read(job, error) || !news_job_digest(job, parts, error)) {
        return false;
    }
    *labelled = corpus_select(&job->corpus, 0, job->corpus.articles.count, job->min_words);
    return true;
}

void news_job_free(NewsJob *job) {
    corpus_free(&job->corpus);
    invocation_free(&job->invocation);
}

bool option_set(const char *name, const char *text, const char *const *words, size_t count,
                unsigned *set, Error *error) {
    if (!text) {
        return true;
    }
    g_autofree const char **choices = g_new0(const char *, count + 1);
    memcpy(choices, words, count * sizeof *words);
    /* To option_choices() a lone "none" is an empty list, but here it may be one of the words. */
    int only = 0;
    if (!strchr(text, ',')) {
        bool known = option_choice(name, text, choices, &only, error);
        *set = 1U << only;
        return known;
    }
    return option_choices(name, text, choices, set, error);
}

static bool read_topics(const char *text, ThemePlan *plan, Error *error) {
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    if (!items[0] || g_strv_length(items) > THEME_MODEL_LIMIT) {
        return fail_usage(error, "--topics takes from 1 to %d numbers", THEME_MODEL_LIMIT);
    }
    memset(plan->topics, 0, sizeof plan->topics);
    for (size_t i = 0; items[i]; i++) {
        if (!option_count("topics", items[i], 2, LDA_TOPIC_LIMIT, &plan->topics[i], error)) {
            return false;
        }
    }
    sort_indices(plan->topics, g_strv_length(items));
    return true;
}

bool theme_options_read(const ThemeOptions *options, ThemePlan *plan, Error *error) {
    return (!options->topics || read_topics(options->topics, plan, error)) &&
           option_count("opening", options->opening, 1, 1000, &plan->opening, error) &&
           option_count("sweeps", options->sweeps, 1, 100000, &plan->sweeps, error);
}
