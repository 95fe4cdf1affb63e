#include "engine/training.h"

#include "engine/lesson.h"
#include "forecast/apprentice.h"
#include "forecast/foresight.h"
#include "learn/boosting.h"
#include "survival/forest.h"

TrainingPlan training_plan_default(uint64_t seed) {
    return (TrainingPlan){.whether = &gbt_learner, .when = &rsf_learner, .parameters.seed = seed};
}

/* The walk ends here, so its history is gone before the learners need memory. */
static bool gather(const Dataset *dataset, const Model *model, Budget budget, Sample *sample,
                   Error *error) {
    g_auto(RowWalk) walk = {0};
    return row_walk_start(&walk, dataset, buffer_text(&model->groups), error) &&
           sample_gather(sample, &walk, dataset->end, budget, error);
}

static bool teach(Predictor *predictor, const Learner *learner, const Sample *sample, double cut,
                  const Parameters *parameters, Error *error) {
    g_auto(Lesson) lesson = {0};
    return lesson_make(&lesson, sample, learner->question, cut, NULL, error) &&
           predictor_fit(predictor, learner, &lesson.problem, parameters, error);
}

/* The survey has the whole follower graph, so the ranker of next sharers learns along with it. */
static bool survey_with_ranker(Dataset *dataset, Net *ranker, Error *error) {
    g_auto(Apprentice) apprentice = {0};
    if (!apprentice_start(&apprentice, dataset->timeline, dataset->end, dataset->settings.seed,
                          error) ||
        !dataset_survey(dataset, &(Surveyor){apprentice_see, &apprentice}, error)) {
        return false;
    }
    ranker_fit(ranker, &apprentice.lesson);
    return true;
}

Model *model_train(Dataset *dataset, const TrainingPlan *plan, Error *error) {
    g_autoptr(Model) model = model_new();
    if (!(plan->without_foresight
              ? dataset_survey(dataset, NULL, error)
              : survey_with_ranker(dataset, &model->foresight->ranker, error))) {
        return NULL;
    }
    model->settings = dataset->settings;
    model->until = dataset->end;
    g_auto(Sample) sample = {0};
    if (!dataset_fit_groups(dataset, dataset->end, &model->groups, error) ||
        !gather(dataset, model, plan->budget, &sample, error) ||
        !teach(&model->whether, plan->whether, &sample, dataset->end, &plan->parameters, error) ||
        !teach(&model->when, plan->when, &sample, dataset->end, &plan->parameters, error)) {
        return NULL;
    }
    for (size_t column = 0; column < sample.features.count; column++) {
        names_add(&model->features, text_of(sample.features.items[column].name));
        array_push(&model->filled, sample.filled.items[column]);
    }
    sample_free(&sample);
    Syllabus syllabus = {dataset->timeline, dataset->end, scope_of_horizon(model->settings.horizon),
                         model->settings.seed};
    if (!plan->without_foresight && !foresight_fit_pace(model->foresight, &syllabus, error)) {
        return NULL;
    }
    return g_steal_pointer(&model);
}
