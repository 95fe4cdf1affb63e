#include "news/validation.h"

#include <omp.h>

#include "base/meter.h"
#include "base/random.h"
#include "learn/metrics.h"

const char *const validation_measure_names[MEASURE_COUNT] = {"balanced_accuracy", "accuracy",
                                                             "auroc", "f1_fake", "f1_real"};

/* Fills each measure, and returns the binomial standard error of the balanced accuracy. */
static double measure_once(const Selection *tested, const Verdict *verdicts, size_t method,
                           double *measures) {
    g_autofree float *chances = g_new(float, tested->count);
    g_autofree uint8_t *fake = g_new(uint8_t, tested->count);
    double counts[2][2] = {0}; /* by truth, then by verdict */
    for (size_t i = 0; i < tested->count; i++) {
        chances[i] = isnan(verdicts[i].chances[method]) ? 0.5F : verdicts[i].chances[method];
        fake[i] = gist_label(tested->items[i]) == LABEL_FAKE;
        counts[fake[i]][chances[i] > 0.5F]++;
    }
    double fakes = counts[1][0] + counts[1][1], reals = counts[0][0] + counts[0][1];
    double caught = counts[1][1] / fakes, cleared = counts[0][0] / reals;
    double wrong = counts[0][1] + counts[1][0];
    g_autoptr(Ranking) ranking = ranking_new(chances, tested->count);
    measures[MEASURE_BALANCED_ACCURACY] = (caught + cleared) / 2;
    measures[MEASURE_ACCURACY] = 1 - wrong / (fakes + reals);
    measures[MEASURE_AUROC] = auroc(ranking, fake, NULL);
    measures[MEASURE_F1_FAKE] = 2 * counts[1][1] / (2 * counts[1][1] + wrong);
    measures[MEASURE_F1_REAL] = 2 * counts[0][0] / (2 * counts[0][0] + wrong);
    return sqrt(caught * (1 - caught) / fakes + cleared * (1 - cleared) / reals) / 2;
}

static bool was_used(const Validation *validation, size_t method) {
    for (size_t i = 0; i < validation->tested.count; i++) {
        if (!isnan(validation->verdicts[i].chances[method])) {
            return true;
        }
    }
    return false;
}

static void measure(Validation *validation) {
    double repeats = (double)validation->repeats;
    for (size_t method = 0; method <= METHOD_COUNT; method++) {
        bool used = was_used(validation, method);
        for (size_t repeat = 0; repeat < validation->repeats; repeat++) {
            double once[MEASURE_COUNT];
            const Verdict *verdicts = validation->verdicts + repeat * validation->tested.count;
            double standard_error = measure_once(&validation->tested, verdicts, method, once);
            for (size_t i = 0; i < MEASURE_COUNT; i++) {
                validation->measures[method][i] += used ? once[i] / repeats : NAN;
            }
            validation->standard_error += method == METHOD_COUNT ? standard_error / repeats : 0;
        }
    }
}

/* A fold for each family, with the labels spread evenly. The caller frees the result. */
static uint32_t *deal_folds(const Families *families, size_t folds, Random random) {
    size_t count = families->list.count, dealt = 0;
    g_autofree uint32_t *order = g_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        order[i] = i;
    }
    random_choose(&random, order, count, count);
    uint32_t *fold_of_family = g_new0(uint32_t, count);
    for (Label label = LABEL_NONE; label <= LABEL_REAL; label++) {
        for (size_t i = 0; i < count; i++) {
            if (families->list.items[order[i]].label == label) {
                fold_of_family[order[i]] = (uint32_t)(dealt++ % folds);
            }
        }
    }
    return fold_of_family;
}

static Classifier *fit_for_testing(const Selection *articles, ClassifierPlan plan, Error *error) {
    plan.only_new_articles = true;
    return classifier_fit(articles, &plan, error);
}

static void test_fold(Validation *validation, const Families *families, const ClassifierPlan *plan,
                      size_t task, Error *error) {
    size_t repeat = task / validation->folds, fold = task % validation->folds;
    g_autofree uint32_t *folds =
        deal_folds(families, validation->folds, random_stream(plan->seed, repeat));
    const Selection *articles = &families->members;
    g_auto(Selection) training = {0};
    for (size_t i = 0; i < articles->count; i++) {
        if (folds[families->family_of.items[i]] != fold) {
            array_push(&training, articles->items[i]);
        }
    }
    g_autoptr(Classifier) classifier = fit_for_testing(&training, *plan, error);
    if (!classifier) {
        return;
    }
    g_autoptr(Meter) meter = meter_new("Judging the articles", articles->count);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < articles->count; i++) {
        if (folds[families->family_of.items[i]] == fold) {
            validation->verdicts[repeat * articles->count + i] =
                classifier_judge(classifier, articles->items[i], NULL);
        }
        meter_step(meter);
    }
}

bool validation_by_folds(Validation *validation, const Selection *articles,
                         const ClassifierPlan *plan, size_t folds, size_t repeats, Error *error) {
    g_auto(Families) families = families_of(articles);
    size_t least = (LEAST_OF_A_LABEL * folds + folds - 2) / (folds - 1);
    if (!families_suffice(&families, least, error)) {
        return false;
    }
    *validation = (Validation){.folds = folds, .repeats = repeats};
    validation->verdicts = g_new(Verdict, repeats * articles->count);
    size_t tasks = folds * repeats;
    g_autoptr(Meter) meter = meter_new("Testing the folds", tasks);
#pragma omp parallel for schedule(dynamic) if (tasks >= 2 * (size_t)omp_get_max_threads())
    for (size_t task = 0; task < tasks; task++) {
        Error own = {0};
        test_fold(validation, &families, plan, task, &own);
#pragma omp critical(validation)
        *error = failed(&own) ? own : *error;
        meter_step(meter);
    }
    validation->tested = families.members;
    families.members = (Selection){0};
    if (!failed(error)) {
        measure(validation);
    }
    return !failed(error);
}

bool validation_on_others(Validation *validation, const Selection *articles,
                          const Selection *others, const ClassifierPlan *plan, Error *error) {
    g_autoptr(Classifier) classifier = fit_for_testing(articles, *plan, error);
    if (!classifier) {
        return false;
    }
    Selection *tested = &validation->tested;
    for (size_t i = 0; i < others->count; i++) {
        if (roster_find_copy(&classifier->roster, others->items[i]) == NO_ID) {
            array_push(tested, others->items[i]);
        }
    }
    if (tested->count == 0) {
        return fail(error, "there is no labelled article to test on that is not a copy of one "
                           "learnt from");
    }
    validation->copies_left_out = others->count - tested->count;
    validation->repeats = 1;
    validation->verdicts = g_new(Verdict, tested->count);
    g_autoptr(Meter) meter = meter_new("Judging the articles", tested->count);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < tested->count; i++) {
        validation->verdicts[i] = classifier_judge(classifier, tested->items[i], NULL);
        meter_step(meter);
    }
    measure(validation);
    return true;
}

void validation_free(Validation *validation) {
    array_free(&validation->tested);
    g_free(validation->verdicts);
}
