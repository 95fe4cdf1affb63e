/* Makes a model from all of a dataset. */
#pragma once

#include "engine/model.h"
#include "engine/sample.h"

typedef struct {
    const Learner *whether, *when;
    Parameters parameters;
    Budget budget;
    bool without_foresight; /* the model will give no forecasts, or gets its own */
} TrainingPlan;

/* gbt and rsf. */
TrainingPlan training_plan_default(uint64_t seed);

/* The dataset is prepared, and this surveys it. */
Model *model_train(Dataset *dataset, const TrainingPlan *plan, Error *error);
