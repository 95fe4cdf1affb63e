#include "learn/classifiers.h"

#include <linear.h>

#include "base/meter.h"
#include "base/vector.h"
#include "learn/calibration.h"
#include "learn/design.h"

/* LIBLINEAR penalises the intercept like any coefficient. A large constant column makes that
 * penalty slight. */
static const double BIAS = 10;
static const double TOLERANCE = 1e-3;

/* LIBLINEAR has a message for each round, and seldom more than this many. */
enum { USUAL_MESSAGES = 100 };
static _Thread_local Meter *rounds;

static void count_round(const char *message G_GNUC_UNUSED) {
    meter_step(rounds);
}

static struct model *train_with_bar(const struct problem *problem,
                                    const struct parameter *parameter) {
    rounds = meter_new("Fitting a line", USUAL_MESSAGES);
    set_print_string_function(count_round);
    struct model *model = train(problem, parameter);
    g_clear_pointer(&rounds, meter_free);
    return model;
}

static void solve(Linear *linear, const Design *design, const uint8_t *event, int solver) {
    size_t width = design->width, terms = design->terms;
    g_autofree struct feature_node *nodes = g_new(struct feature_node, design->count * width);
    g_autofree struct feature_node **rows = g_new(struct feature_node *, design->count);
    g_autofree double *labels = g_new(double, design->count);
    double weights[2] = {1, 1};
    for (size_t i = 0; i < design->count; i++) {
        struct feature_node *node = rows[i] = nodes + i * width;
        for (size_t term = 0; term < terms; term++) {
            *node++ = (struct feature_node){(int)term + 1, design_row(design, i)[term]};
        }
        *node++ = (struct feature_node){(int)terms + 1, BIAS};
        *node = (struct feature_node){-1, 0};
        labels[i] = event[design->rows[i]];
        weights[event[design->rows[i]]] = design->weights[i];
    }
    struct problem problem = {
        .l = (int)design->count, .n = (int)terms + 1, .y = labels, .x = rows, .bias = BIAS};
    struct parameter parameter = {.solver_type = solver,
                                  .eps = TOLERANCE,
                                  .C = 1,
                                  .nr_weight = 2,
                                  .weight_label = (int[]){0, 1},
                                  .weight = weights};
    struct model *model = train_with_bar(&problem, &parameter);
    model->w[terms] *= BIAS;
    linear_set(linear, model->w, model->label[0] == 1 ? 1 : -1);
    free_and_destroy_model(&model);
}

static void scale_to_log_odds(Linear *linear, const Design *design, const Problem *problem) {
    g_autofree float *margin = g_new(float, design->count);
    g_autofree float *weight = g_new(float, design->count);
    g_autofree uint8_t *event = g_new(uint8_t, design->count);
    for (size_t i = 0; i < design->count; i++) {
        margin[i] = (float)linear_sum(linear, table_row(problem->table, design->rows[i]));
        weight[i] = (float)design->weights[i];
        event[i] = problem->event[design->rows[i]];
    }
    /* Near the boundary, the squared hinge's margin is half the log odds. */
    Calibration line =
        calibrate((Scored){margin, event, weight, design->count}, (Calibration){2, 0}, true, NULL);
    for (size_t i = 0; i < linear->terms.count; i++) {
        linear->terms.items[i].coefficient *= (float)line.slope;
    }
    linear->intercept = line.slope * linear->intercept + line.shift;
}

static Linear *fit(const Problem *problem, int solver) {
    Linear *linear = g_new(Linear, 1);
    *linear = linear_of(problem);
    g_auto(Design) design = design_of(problem, linear);
    solve(linear, &design, problem->event, solver);
    if (solver != L2R_LR) {
        scale_to_log_odds(linear, &design, problem);
    }
    return linear;
}

static void *fit_logistic(const Problem *problem, const Parameters *parameters G_GNUC_UNUSED,
                          Error *error G_GNUC_UNUSED) {
    return fit(problem, L2R_LR);
}

static void *fit_svm(const Problem *problem, const Parameters *parameters G_GNUC_UNUSED,
                     Error *error G_GNUC_UNUSED) {
    return fit(problem, L2R_L2LOSS_SVC);
}

static void score(const void *model, Table table, Prediction *predictions) {
    for (size_t row = 0; row < table.rows; row++) {
        float odds = (float)linear_sum(model, table_row(table, row));
        predictions[row] = prediction_of_chance(vector_logistic(odds));
    }
}

static void explain(const void *model, const float *row, float *contributions) {
    linear_explain(model, row, 1, contributions);
}

static void save(const void *model, Buffer *out) {
    linear_save(model, NULL, out);
}

static void release(void *model) {
    linear_free(model);
    g_free(model);
}

static void *load(Packed saved, size_t columns, Error *error) {
    Linear *linear = g_new0(Linear, 1);
    return keep_if_sound(linear, linear_load(linear, saved, columns), release, error);
}

#define CLASSIFIER(called, fit_function)                                                           \
    {                                                                                              \
        .name = (called), .question = QUESTION_WHETHER, .fit = (fit_function), .predict = score,   \
        .save = save, .load = load, .free = release, .explain = explain                            \
    }

const Learner logistic_learner = CLASSIFIER("logistic", fit_logistic);
const Learner svm_learner = CLASSIFIER("svm", fit_svm);
