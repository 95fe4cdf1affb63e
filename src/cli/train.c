#include "base/notice.h"
#include "base/times.h"
#include "cli/row_options.h"
#include "engine/learners.h"
#include "engine/training.h"

extern const Command train_command;

static bool choose_learners(const char *names, TrainingPlan *plan, Error *error) {
    Learners learners = {0};
    if (names && learners_named(names, &learners, error) && learners.count > 1 &&
        (learners.count > 2 || learners.items[0]->question == learners.items[1]->question)) {
        error_set(error, ERROR_USAGE, "a model has one learner for whether and one for when");
    }
    for (size_t i = 0; i < learners.count; i++) {
        const Learner *learner = learners.items[i];
        *(learner->question == QUESTION_WHETHER ? &plan->whether : &plan->when) = learner;
    }
    array_free(&learners);
    return !failed(error);
}

static void tell(const Model *model, const Dataset *dataset, const char *path) {
    RowCount count = survey_count(dataset, -INFINITY, INFINITY);
    notice("wrote %s: %s and %s from %zu rows up to %s, %zu of them reshared within %s (ties: %s)",
           path, model->whether.learner->name, model->when.learner->name, count.rows,
           time_phrase(model->until).text, count.reshares,
           duration_phrase(model->settings.horizon).text, ties_names[model->settings.ties]);
}

static bool run(int count, char **arguments, Error *error) {
    const char *path = NULL;
    const char *until_text = NULL;
    g_auto(RowOptions) rows = {0};
    LearningOptions learning = {0};
    const GOptionEntry options[] = {
        OUTPUT_OPTION(&path, "MODEL", "The model file to write"),
        OPTION("until", &until_text, "TIME", "Learn from nothing later than this"),
        LEARNING_OPTIONS(&learning), ROW_OPTIONS(&rows), END_OF_OPTIONS};
    g_auto(Invocation) invocation = {0};
    if (!command_parse(&train_command, (const GOptionEntry *[]){options, NULL}, count, arguments,
                       &invocation, error)) {
        return false;
    }
    if (!path) {
        return fail_usage(error, "name the model file to write with -o");
    }
    double until = INFINITY;
    TrainingPlan plan = training_plan_default(invocation.seed);
    if (!option_time("until", until_text, &until, error) ||
        !choose_learners(learning.learners, &plan, error) ||
        !learning_options_read(&learning, &rows.data, &plan.parameters, &plan.budget, error) ||
        !row_options_shares(&rows, &invocation, until, error)) {
        return false;
    }
    g_autoptr(Model) model = model_train(&rows.dataset, &plan, error);
    if (!model || !model_save(model, path, error)) {
        return false;
    }
    tell(model, &rows.dataset, path);
    return true;
}

const Command train_command = {
    "train", "DATA -o MODEL", "Learn whether and when followers reshare, and save the model",
    "  reshare train fakenewsnet/ -o news.model\n"
    "  reshare train events.ndjson --horizon 6h --until 2018-06-01 -o early.model\n",
    run};
