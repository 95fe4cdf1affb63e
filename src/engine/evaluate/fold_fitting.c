#include "engine/evaluate/fold_fitting.h"

#include "base/cluster.h"
#include "learn/problem.h"

/* Up to this, a fold on each thread is quicker than threads within one, and takes little memory. */
enum { SMALL_SAMPLE = 200000 };

typedef struct {
    const Evaluation *evaluation;
    Entry *entry;
} Fitting;

typedef struct {
    RowCount trained;
    Error error;
} Fitted;

static void fit_fold(const void *context, size_t fold, void *result) {
    const Fitting *fitting = context;
    Entry *entry = fitting->entry;
    Fitted *fitted = result;
    g_auto(Lesson) lesson = {0};
    if (evaluation_lesson(fitting->evaluation, entry, fold, &lesson, &fitted->error) &&
        !predictor_fit(&entry->predictors[fold], entry->learner, &lesson.problem,
                       &fitting->evaluation->plan.parameters, &fitted->error)) {
        error_prefix(&fitted->error, "%s", entry->name);
    }
    fitted->trained = (RowCount){lesson.problem.rows.count, lesson.reshares};
}

bool fit_folds(const Evaluation *evaluation, Entry *entry, RowCount *trained, Error *error) {
    size_t count = evaluation->folds.count;
    const Rows *rows = &evaluation->sample.rows;
    Fitted fitted[FOLD_LIMIT] = {0};
    g_autofree char *task = g_strconcat("Learning ", entry->name, NULL);
    cluster_each(&(Jobs){task, count, fit_fold, &(Fitting){evaluation, entry},
                         .side_by_side = rows->count <= SMALL_SAMPLE},
                 fitted, sizeof *fitted);
    for (size_t fold = 0; fold < count && !failed(error); fold++) {
        *trained = fitted[fold].trained;
        *error = fitted[fold].error;
        Predictor *predictor = &entry->predictors[fold];
        if (count > 1 && !failed(error)) {
            *predictor =
                (Predictor){entry->learner, model_from_holder(entry->learner, predictor->model,
                                                              rows->columns, error)};
        }
    }
    return !failed(error);
}
