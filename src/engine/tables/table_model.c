#include "engine/tables/table_model.h"

#include "base/csv_writer.h"
#include "base/notice.h"
#include "engine/learners.h"
#include "engine/model_file.h"

enum { VALUES_AT_ONCE = 1 << 19 };

static const ModelKind KIND = {"table", 1, "fit"};

bool table_model_fit(TableModel *model, TableProblem *table, const Learner *learner,
                     Parameters parameters, Error *error) {
    model->schema = table->schema;
    table->schema = (Schema){0};
    parameters.mean_risk = !table->of_exposures;
    return predictor_fit(&model->predictor, learner, &table->problem, &parameters, error);
}

bool table_model_write(const TableModel *model, const char *path, Error *error) {
    g_auto(Buffer) value = {0};
    pack_map(&value, NULL, 2);
    schema_save(&model->schema, "columns", &value);
    predictor_save(&model->predictor, "predictor", &value);
    return model_file_write(path, &KIND, buffer_text(&value), error);
}

bool table_model_read(TableModel *model, const char *path, Error *error) {
    g_auto(ModelFile) file = {0};
    if (!model_file_read(&file, path, &KIND, error)) {
        return false;
    }
    if (!schema_load(&model->schema, packed_member(file.root, "columns"))) {
        return fail(error, "%s: the model's list of columns is damaged", path);
    }
    return predictor_load(&model->predictor, packed_member(file.root, "predictor"),
                          schema_width(&model->schema), error) ||
           fail_at(error, "%s", path);
}

void table_model_free(TableModel *model) {
    schema_free(&model->schema);
    predictor_free(&model->predictor);
}

typedef struct {
    const TableModel *model;
    const char *keep;
    Output *output;
    Indices kept; /* positions in the header */
    /* The rows that wait to be scored. */
    Floats values;
    Buffer kept_cells;
    Indices kept_ends;
    Encoding encoding;
} Scoring;

static bool names_a_column(const void *context, CsvRow header) {
    const Schema *schema = context;
    for (Id column = 0; column < names_count(&schema->names); column++) {
        if (header_find(header, names_text(&schema->names, column)) >= 0) {
            return true;
        }
    }
    return false;
}

static bool is_about_time(const TableModel *model) {
    return model->predictor.learner->question == QUESTION_WHEN;
}

static bool write_header(Scoring *scoring, CsvRow header, Error *error) {
    Buffer *out = output_buffer(scoring->output);
    for (Text rest = text_of(scoring->keep ? scoring->keep : ""); rest.length > 0;) {
        Text name = text_trim(text_cut(&rest, ","));
        int position = header_find(header, name);
        if (position < 0) {
            return fail(error, "no column \"%.*s\" to keep", TEXT_SHOWN(name));
        }
        array_push(&scoring->kept, (uint32_t)position);
        csv_add_text(out, header.cells[position]);
    }
    csv_add_names(out, is_about_time(scoring->model) ? "risk,median_s" : "p");
    csv_end_row(out);
    return true;
}

static void keep_cells(Scoring *scoring, const CsvReader *reader) {
    for (size_t i = 0; i < scoring->kept.count; i++) {
        cell_copy(csv_text_cell(reader, (int)scoring->kept.items[i]).text, &scoring->kept_cells);
    }
    array_push(&scoring->kept_ends, (uint32_t)scoring->kept_cells.count);
}

static bool score_waiting(Scoring *scoring, size_t width, Error *error) {
    Table table = {scoring->values.items, scoring->kept_ends.count, width};
    g_autofree Prediction *predictions = g_new(Prediction, table.rows);
    predictor_predict(&scoring->model->predictor, table, predictions);
    Buffer *out = output_buffer(scoring->output);
    const char *cells = buffer_room(&scoring->kept_cells, 1) - scoring->kept_cells.count;
    for (size_t row = 0, start = 0; row < table.rows; start = scoring->kept_ends.items[row++]) {
        buffer_add(out, cells + start, scoring->kept_ends.items[row] - start);
        csv_add_floats(out, (float[]){predictions[row].p, predictions[row].median},
                       is_about_time(scoring->model) ? 2 : 1);
        csv_end_row(out);
    }
    scoring->values.count = scoring->kept_cells.count = scoring->kept_ends.count = 0;
    return output_drain(scoring->output, error);
}

static bool score_table(void *context, Input *input, Error *error) {
    Scoring *scoring = context;
    const Schema *schema = &scoring->model->schema;
    g_autofree char *wanted =
        g_strdup_printf("the model's columns, such as \"%s\"", names_text(&schema->names, 0).bytes);
    g_autoptr(CsvReader) reader = csv_open(input, names_a_column, schema, wanted, error);
    if (!reader) {
        return false;
    }
    g_autofree int *positions = g_new(int, schema->levels.count);
    if (!schema_bind(schema, csv_header(reader), positions, error) ||
        !write_header(scoring, csv_header(reader), error)) {
        return fail_at(error, "%s", input_name(input));
    }
    size_t width = schema_width(schema);
    Floats *values = &scoring->values;
    while (csv_next(reader, error)) {
        array_reserve(values, values->count + width);
        if (!schema_encode(schema, reader, positions, &scoring->encoding,
                           values->items + values->count, error)) {
            return input_blame(input, error);
        }
        values->count += width;
        keep_cells(scoring, reader);
        if (MAX(values->count, scoring->kept_cells.count / 16) >= VALUES_AT_ONCE &&
            !score_waiting(scoring, width, error)) {
            return false;
        }
    }
    return !failed(error) && (values->count == 0 || score_waiting(scoring, width, error));
}

bool table_model_predict(const TableModel *model, TableToScore table, Output *output,
                         Error *error) {
    Scoring scoring = {.model = model, .keep = table.keep, .output = output};
    bool scored = walk_one_table(table.path, table.encoding, score_table, &scoring, error);
    if (scored && scoring.encoding.unknown > 0) {
        notice("%zu cells hold a text that the model has not learnt, such as %s",
               scoring.encoding.unknown, scoring.encoding.first_unknown);
    }
    array_free(&scoring.kept);
    array_free(&scoring.values);
    array_free(&scoring.kept_cells);
    array_free(&scoring.kept_ends);
    array_free(&scoring.encoding.scratch);
    return scored;
}
