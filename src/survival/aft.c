#include "survival/aft.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_erf.h>

#include "base/meter.h"
#include "learn/design.h"

enum { MAX_STEPS = 60, MAX_HALVINGS = 30 };

static const double RIDGE = 1;     /* on each coefficient, in units of the spread */
static const double SLIGHT = 1e-6; /* on the other two unknowns, for data that cannot fix them */
static const double SMALL_GAIN = 1e-7; /* as a share of the loss */
static const double MAX_DEVIATE = 12;  /* a chance further out than this is 0 as a float */

typedef struct {
    Linear linear; /* gives the mean of log(1 + delay) */
    double spread, horizon;
} Aft;

/* The unknowns are the coefficients and the intercept over the spread, then 1 over the spread. In
 * those terms the loss is convex (Olsen 1978). A design row ends with -log(1 + duration). */
typedef struct {
    const Design *design;
    const uint8_t *event;
    double events;      /* their weight */
    double *gradient;   /* by unknown */
    double *curvatures; /* by row */
} Likelihood;

static double log_normal_cdf(double deviate) {
    return gsl_sf_log_erfc(-deviate / M_SQRT2) - M_LN2;
}

static double penalty_of(const Design *design, size_t unknown) {
    return unknown < design->terms ? RIDGE : SLIGHT;
}

/* Returns the loss, and fills in its derivatives. */
static double measure(const Likelihood *likelihood, const double *unknowns) {
    const Design *design = likelihood->design;
    size_t width = design->width;
    double loss = -likelihood->events * log(unknowns[width - 1]);
    for (size_t i = 0; i < width; i++) {
        likelihood->gradient[i] = penalty_of(design, i) * unknowns[i];
        loss += likelihood->gradient[i] * unknowns[i] / 2;
    }
    likelihood->gradient[width - 1] -= likelihood->events / unknowns[width - 1];
    for (size_t row = 0; row < design->count; row++) {
        const float *values = design_row(design, row);
        double deviate = 0;
        for (size_t i = 0; i < width; i++) {
            deviate += unknowns[i] * values[i];
        }
        double cost = deviate * deviate / 2, slope = deviate, curvature = 1;
        if (!likelihood->event[design->rows[row]]) {
            double log_survival = log_normal_cdf(deviate);
            slope = -exp(-cost - log_survival) / sqrt(2 * M_PI);
            curvature = slope * (slope - deviate);
            cost = -log_survival;
        }
        loss += design->weights[row] * cost;
        likelihood->curvatures[row] = design->weights[row] * curvature;
        for (size_t i = 0; i < width; i++) {
            likelihood->gradient[i] += design->weights[row] * slope * values[i];
        }
    }
    return loss;
}

static bool find_step(const Likelihood *likelihood, const double *unknowns, double *step) {
    size_t width = likelihood->design->width;
    g_autofree double *hessian = design_products(likelihood->design, likelihood->curvatures);
    for (size_t i = 0; i < width; i++) {
        hessian[i * width + i] += penalty_of(likelihood->design, i);
        step[i] = -likelihood->gradient[i];
    }
    hessian[width * width - 1] += likelihood->events / (unknowns[width - 1] * unknowns[width - 1]);
    return solve_symmetric(hessian, width, width, step);
}

/* Newton's method, halving any step that does not lower the loss. */
static void minimise(const Likelihood *likelihood, double *unknowns) {
    size_t width = likelihood->design->width;
    g_autofree double *step = g_new(double, width);
    g_autofree double *tried = g_new(double, width);
    double loss = measure(likelihood, unknowns);
    g_autoptr(Meter) meter = meter_new("Fitting a line", MAX_STEPS);
    for (size_t round = 0; round < MAX_STEPS && find_step(likelihood, unknowns, step); round++) {
        meter_step(meter);
        double next = NAN;
        for (int halvings = 0; halvings < MAX_HALVINGS && !(next <= loss); halvings++) {
            for (size_t i = 0; i < width; i++) {
                tried[i] = unknowns[i] + ldexp(step[i], -halvings);
            }
            next = measure(likelihood, tried);
        }
        if (next <= loss) {
            memcpy(unknowns, tried, width * sizeof *tried);
        }
        if (!(loss - next > SMALL_GAIN * fabs(loss))) {
            break;
        }
        loss = next;
    }
}

static void *fit(const Problem *problem, const Parameters *parameters G_GNUC_UNUSED,
                 Error *error G_GNUC_UNUSED) {
    Aft *model = g_new(Aft, 1);
    *model = (Aft){.linear = linear_of(problem), .horizon = problem->horizon};
    g_auto(Design) design = design_of(problem, &model->linear);
    g_autofree double *gradient = g_new(double, design.width);
    g_autofree double *curvatures = g_new(double, design.count);
    Likelihood likelihood = {&design, problem->event, 0, gradient, curvatures};
    for (size_t i = 0; i < design.count; i++) {
        *design_target(&design, i) = -log1pf(problem->duration[design.rows[i]]);
        likelihood.events += design.weights[i] * problem->event[design.rows[i]];
    }
    g_autofree double *unknowns = g_new0(double, design.width);
    unknowns[design.width - 2] = 1;
    unknowns[design.width - 1] = 1 / (1 + log1p(problem->horizon));
    minimise(&likelihood, unknowns);
    model->spread = 1 / unknowns[design.width - 1];
    linear_set(&model->linear, unknowns, model->spread);
    return model;
}

static float within_horizon(const Aft *model, double logarithm) {
    return (float)fmin(fmax(expm1(logarithm), 0), model->horizon);
}

static void predict(const void *state, Table table, Prediction *predictions) {
    const Aft *model = state;
    double end = log1p(model->horizon), spread = model->spread;
    for (size_t row = 0; row < table.rows; row++) {
        double centre =
            fmin(linear_sum(&model->linear, table_row(table, row)), end + MAX_DEVIATE * spread);
        double deviate = (end - centre) / spread, p = gsl_cdf_ugaussian_P(deviate);
        double log_mean = centre + spread * spread / 2 + log_normal_cdf(deviate - spread) - log(p);
        predictions[row] = (Prediction){
            .p = (float)p,
            .mean = within_horizon(model, log_mean),
            .median = within_horizon(model, centre + gsl_cdf_gaussian_Pinv(0.5 * p, spread)),
            .q10 = within_horizon(model, centre + gsl_cdf_gaussian_Pinv(0.1 * p, spread)),
            .q90 = within_horizon(model, centre + gsl_cdf_gaussian_Pinv(0.9 * p, spread)),
        };
    }
}

static void survive(const void *state, Table table, const float *times, size_t count,
                    float *survival) {
    const Aft *model = state;
    for (size_t row = 0; row < table.rows; row++) {
        double centre = linear_sum(&model->linear, table_row(table, row));
        for (size_t i = 0; i < count; i++) {
            *survival++ =
                erfcf((float)((log1pf(times[i]) - centre) / (model->spread * M_SQRT2))) / 2;
        }
    }
}

static void explain(const void *state, const float *row, float *contributions) {
    const Aft *model = state;
    linear_explain(&model->linear, row, -1, contributions);
}

static void save(const void *state, Buffer *out) {
    const Aft *model = state;
    pack_map(out, NULL, 3);
    linear_save(&model->linear, "linear", out);
    pack_number(out, "spread", model->spread);
    pack_number(out, "horizon", model->horizon);
}

static void release(void *state) {
    Aft *model = state;
    linear_free(&model->linear);
    g_free(model);
}

static void *load(Packed saved, size_t columns, Error *error) {
    Aft *model = g_new(Aft, 1);
    *model =
        (Aft){.spread = packed_number(saved, "spread"), .horizon = packed_number(saved, "horizon")};
    bool sound = linear_load(&model->linear, packed_member(saved, "linear"), columns) &&
                 isfinite(model->spread + model->horizon) && model->spread > 0 &&
                 model->horizon >= 0;
    return keep_if_sound(model, sound, release, error);
}

const Learner aft_learner = {
    .name = "aft",
    .question = QUESTION_WHEN,
    .fit = fit,
    .predict = predict,
    .save = save,
    .load = load,
    .free = release,
    .survive = survive,
    .explain = explain,
};
