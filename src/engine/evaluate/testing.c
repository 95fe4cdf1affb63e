#include "engine/evaluate/testing.h"

#include "base/cluster.h"
#include "base/csv_writer.h"

enum { DIGEST_ROWS = 100000 };

typedef struct {
    Evaluation *evaluation;
    size_t expected; /* rows in all */
    Thinner thinner;
    size_t taken;                  /* of the sample, where its rows are the test rows */
    ARRAY(Row) batch;              /* of all ranks */
    ARRAY(Prediction) predictions; /* for each of those rows, one for each entry */
    /* This rank's rows of the batch, with their features. */
    size_t own_count;
    Rows parts[FOLD_LIMIT];     /* by fold */
    Indices places[FOLD_LIMIT]; /* among this rank's rows */
    Rows digested;              /* those that go into the digest */
} Testing;

/* NULL at the end, and on failure. */
static const Row *next_row(Testing *testing, Error *error) {
    Evaluation *evaluation = testing->evaluation;
    if (evaluation->tests_sample) {
        const Rows *rows = &evaluation->sample.rows;
        return testing->taken < rows->count ? &rows->items[testing->taken++] : NULL;
    }
    while (row_walk_next(&evaluation->walk, evaluation->folds.last, error)) {
        if (evaluation->walk.row.time > evaluation->folds.first) {
            return &evaluation->walk.row;
        }
    }
    return NULL;
}

/* Gives the latest row its features, and returns the rows that it is now the last of. */
static const Rows *describe_row(Testing *testing, const Row *row) {
    Evaluation *evaluation = testing->evaluation;
    size_t fold = fold_of(&evaluation->folds, row);
    if (evaluation->tests_sample) {
        rows_copy(&testing->parts[fold], &evaluation->sample.rows, testing->taken - 1);
    } else {
        row_walk_keep(&evaluation->walk, &testing->parts[fold]);
    }
    array_push(&testing->places[fold], (uint32_t)testing->own_count++);
    return &testing->parts[fold];
}

static void take_row(Testing *testing, const Row *row, bool is_own) {
    TestRows *test = &testing->evaluation->test;
    const Rows *part = is_own ? describe_row(testing, row) : NULL;
    float weight = row->weight;
    if (thinner_keeps(&testing->thinner, row->shared, &weight)) {
        array_push(&testing->evaluation->digest_places, (uint32_t)test->stories.count);
        if (part) {
            rows_copy(&testing->digested, part, part->count - 1);
            testing->digested.items[testing->digested.count - 1].weight = weight;
        }
    }
    array_push(&testing->batch, *row);
    array_push(&test->stories, row->story);
    array_push(&test->shared, row->shared);
    array_push(&test->durations, row->duration);
    array_push(&test->weights, row->weight);
}

static bool gather_batch(Testing *testing, Error *error) {
    testing->batch.count = testing->own_count = 0;
    rows_clear(&testing->digested);
    for (size_t fold = 0; fold < FOLD_LIMIT; fold++) {
        rows_clear(&testing->parts[fold]);
        testing->places[fold].count = 0;
    }
    /* Each fold's model should meet enough rows to repay its fetching from memory. */
    size_t wanted = BATCH_ROWS * testing->evaluation->folds.count;
    size_t seen = testing->evaluation->test.stories.count;
    wanted = seen < testing->expected ? MIN(wanted, testing->expected - seen) : wanted;
    Span own = cluster_share(0, wanted);
    const Row *row = NULL;
    for (size_t i = 0; i < wanted && (row = next_row(testing, error)); i++) {
        take_row(testing, row, own.first <= i && i < own.end);
    }
    return !failed(error) && testing->batch.count > 0;
}

static void predict(const Entry *entry, size_t fold, const Rows *rows, Prediction *predictions) {
    if (entry->learner) {
        predictor_predict(&entry->predictors[fold], rows_table(rows), predictions);
        return;
    }
    for (size_t i = 0; i < rows->count; i++) {
        predictions[i] = prediction_of_chance(rows->items[i].baselines[entry->baseline]);
    }
}

static void score_batch(Testing *testing) {
    const Evaluation *evaluation = testing->evaluation;
    size_t entries = evaluation->entries.count;
    testing->predictions.count = testing->own_count * entries;
    Prediction *all = array_reserve(&testing->predictions, testing->predictions.count);
    g_autofree Prediction *made = g_new(Prediction, testing->own_count);
    for (size_t fold = 0; fold < evaluation->folds.count; fold++) {
        const Indices *places = &testing->places[fold];
        for (size_t e = 0; e < entries && places->count > 0; e++) {
            predict(&evaluation->entries.items[e], fold, &testing->parts[fold], made);
            for (size_t i = 0; i < places->count; i++) {
                all[places->items[i] * entries + e] = made[i];
            }
        }
    }
    cluster_join(&testing->predictions);
}

static void keep_results(Testing *testing) {
    Evaluation *evaluation = testing->evaluation;
    const Prediction *made = testing->predictions.items;
    for (size_t i = 0; i < testing->batch.count; i++) {
        for (size_t e = 0; e < evaluation->entries.count; e++, made++) {
            Entry *entry = &evaluation->entries.items[e];
            array_push(&entry->risks, made->p);
            if (testing->batch.items[i].shared && entry_predicts(entry, QUESTION_WHEN)) {
                array_push(&entry->delays, *made);
            }
        }
    }
    Rows *digested = &testing->digested;
    cluster_join(digested);
    cluster_join(&digested->values);
    digested->columns = evaluation->sample.features.count;
    for (size_t i = 0; i < digested->count; i++) {
        rows_copy(&evaluation->digest, digested, i);
    }
}

static void add_header(const Evaluation *evaluation, Buffer *out) {
    csv_add_names(out, ROW_ID_COLUMNS "," ROW_OUTCOME_COLUMNS ",weight");
    for (size_t e = 0; e < evaluation->entries.count; e++) {
        const Entry *entry = &evaluation->entries.items[e];
        if (entry_predicts(entry, QUESTION_WHEN)) {
            buffer_printf(out, "%s_risk,%s_median_s,%s_q10_s,%s_q90_s,", entry->name, entry->name,
                          entry->name, entry->name);
        } else {
            csv_add_text(out, text_of(entry->name));
        }
    }
    csv_end_row(out);
}

static void format_rows(const void *context, size_t first, size_t end, Buffer *out) {
    const Testing *testing = context;
    const Evaluation *evaluation = testing->evaluation;
    for (size_t i = first; i < end; i++) {
        row_add_csv(&testing->batch.items[i], &evaluation->dataset->timeline->catalog, out);
        csv_add_floats(out, &testing->batch.items[i].weight, 1);
        for (size_t e = 0; e < evaluation->entries.count; e++) {
            Prediction made = testing->predictions.items[i * evaluation->entries.count + e];
            csv_add_floats(out, (float[]){made.p, made.median, made.q10, made.q90},
                           entry_predicts(&evaluation->entries.items[e], QUESTION_WHEN) ? 4 : 1);
        }
        csv_end_row(out);
    }
}

static RowCount count_test_rows(const Evaluation *evaluation) {
    if (!evaluation->tests_sample) {
        return survey_count(evaluation->dataset, evaluation->folds.first, evaluation->folds.last);
    }
    RowCount count = {evaluation->sample.rows.count, 0};
    for (size_t i = 0; i < count.rows; i++) {
        count.reshares += evaluation->sample.rows.items[i].shared;
    }
    return count;
}

static void testing_free(Testing *testing) {
    array_free(&testing->batch);
    array_free(&testing->predictions);
    rows_free(&testing->digested);
    for (size_t fold = 0; fold < FOLD_LIMIT; fold++) {
        rows_free(&testing->parts[fold]);
        array_free(&testing->places[fold]);
    }
}

bool score_test_rows(Evaluation *evaluation, Error *error) {
    RowCount count = count_test_rows(evaluation);
    Testing testing = {.evaluation = evaluation,
                       .expected = count.rows,
                       .thinner =
                           thinner_for(count, DIGEST_ROWS, evaluation->dataset->settings.seed)};
    Output *output = evaluation->plan.predictions;
    if (output) {
        add_header(evaluation, output_buffer(output));
    }
    while (!failed(error) && gather_batch(&testing, error)) {
        score_batch(&testing);
        keep_results(&testing);
        if (output && cluster_rank() == 0) {
            rows_write(testing.batch.count, format_rows, &testing, output, error);
        }
    }
    testing_free(&testing);
    return !failed(error);
}
