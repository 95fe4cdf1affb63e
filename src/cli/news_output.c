#include "cli/news_output.h"

#include "base/json_writer.h"
#include "base/notice.h"
#include "web/html.h"

enum { ARTICLES_AT_ONCE = 128 };

static void print_table(const char *caption, Grid *grid, Buffer *out) {
    buffer_printf(out, "%s%s\n\n", out->count > 0 ? "\n" : "", caption);
    grid_print(grid, out);
}

static void add_html_table(const char *caption, Grid *grid, Buffer *page) {
    html_add(page, "p", "%s", caption);
    html_add_grid(page, grid);
}

static void add_census(const Census *census, Buffer *out) {
    json_open_object(out, "articles");
    json_add_count(out, "read", census->articles);
    json_add_count(out, "fake", census->fake);
    json_add_count(out, "real", census->real);
    json_add_count(out, "too_short", census->too_short);
    json_add_count(out, "other_labels", census->other_labels);
    json_add_count(out, "unlabelled", census->unlabelled);
    json_add_count(out, "broken", census->broken);
    json_close_object(out);
}

static bool write_report(const NewsJob *job, const StudyWriter *writer, const void *study,
                         const char *path, Error *error) {
    g_auto(Buffer) page = {0};
    g_autofree char *sources = g_strjoinv(", ", job->invocation.operands);
    html_open(&page, writer->title, NULL);
    html_add(&page, "p class=note", "%s", sources);
    writer->add_tables(study, add_html_table, &page);
    html_open_charts(&page);
    writer->add_charts(study, &page);
    html_close_charts(&page);
    html_close(&page);
    return output_write_file(path, buffer_text(&page), error);
}

bool news_job_write(const NewsJob *job, const StudyWriter *writer, const void *study,
                    const char *report, Error *error) {
    g_auto(Buffer) out = {0};
    if (job->json) {
        json_open_object(&out, NULL);
        if (job->corpus.census.articles > 0) {
            add_census(&job->corpus.census, &out);
        }
        writer->add_json(study, &out);
        json_close_line(&out);
    } else {
        writer->add_tables(study, print_table, &out);
    }
    return output_write_file(job->path, buffer_text(&out), error) &&
           (!report || write_report(job, writer, study, report, error));
}

bool news_job_write_each(const NewsJob *job, const char *header, ArticleWriter write,
                         const Classifier *classifier, const Selection *articles, Error *error) {
    g_autoptr(Output) output = output_open(job->path, error);
    if (!output) {
        return false;
    }
    buffer_add_string(output_buffer(output), header);
    for (size_t first = 0; first < articles->count; first += ARTICLES_AT_ONCE) {
        size_t count = MIN(ARTICLES_AT_ONCE, articles->count - first);
        Buffer parts[ARTICLES_AT_ONCE] = {0};
#pragma omp parallel for schedule(dynamic) if (count > 1)
        for (size_t i = 0; i < count; i++) {
            write(classifier, articles->items[first + i], &parts[i]);
        }
        for (size_t i = 0; i < count; i++) {
            buffer_add_text(output_buffer(output), buffer_text(&parts[i]));
            buffer_free(&parts[i]);
        }
        progress("Writing the articles", first + count, articles->count);
        if (!output_drain(output, error)) {
            return false;
        }
    }
    return output_finish(output, error);
}

bool news_job_write_all(const NewsJob *job, const char *header, ArticleWriter write,
                        const Classifier *classifier, Error *error) {
    g_auto(Selection) all = gists_select_all(&job->corpus.gists);
    return news_job_write_each(job, header, write, classifier, &all, error);
}
