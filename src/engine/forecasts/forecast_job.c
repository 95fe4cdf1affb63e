#include "engine/forecasts/forecast_job.h"

#include "base/notice.h"
#include "engine/training.h"

/* The simulation is a minor voice in a forecast, so its models can learn from a sample. */
enum { TRAINING_ROWS = 100000 };

void answers_add(Answers *answers, const Cascades *cascades, size_t place, Period period) {
    const Cascade *cascade = &cascades->list.items[place];
    double start = cascade_start(cascade), end = cascades->end;
    double now = period.ahead > 0 ? end : MIN(start + period.observe, end);
    double then = period.ahead > 0 ? end + period.ahead : start + period.until;
    size_t further = cascade_size_at(cascade, then) - cascade_size_at(cascade, now);
    array_push(answers, (Answer){.cascade = cascade,
                                 .outlook = {cascade->story, now, then - now},
                                 .actual = then <= end ? (double)further : NAN});
}

Model *forecast_model_train(Dataset *dataset, double until, Scope scope, bool pace_only,
                            Error *error) {
    TrainingPlan plan = training_plan_default(dataset->settings.seed);
    plan.budget.rows = TRAINING_ROWS;
    plan.without_foresight = true;
    g_autoptr(Model) model = NULL;
    if (!pace_only) {
        Error refusal = {0};
        model = model_train(dataset, &plan, &refusal);
        if (refusal.kind == ERROR_USAGE || (!model && !dataset_is_surveyed(dataset))) {
            *error = refusal;
            return NULL;
        }
        if (!model) {
            notice("forecasting by pace alone, with no simulation: %s", refusal.message);
        }
    }
    model = model ? model : model_new();
    model->settings = dataset->settings;
    model->until = until;
    Syllabus syllabus = {dataset->timeline, until, scope, dataset->settings.seed};
    return foresight_fit_pace(model->foresight, &syllabus, error) ? g_steal_pointer(&model) : NULL;
}

/* So many forecasts between two events hold up the bar of the events, and show their own. */
enum { BURST = 16 };

typedef struct {
    Answers *answers;
    size_t done;
    double *rows_from; /* by story: the earliest time of a row that its forecast still needs */
    const Model *model;
    Rehearsal rehearsal;
    Scorer *scorer;  /* NULL if it goes by the pace */
    History history; /* used only then */
} Walk;

static void score_batch(Scorer *scorer) {
    scorer_predict(scorer);
    rows_clear(&scorer->rows);
}

static void answer_before(Walk *walk, double time) {
    const Answers *answers = walk->answers;
    size_t first = walk->done;
    while (walk->done < answers->count && answers->items[walk->done].outlook.now < time) {
        Answer *answer = &answers->items[walk->done++];
        walk->rows_from[answer->outlook.story] = INFINITY;
        if (walk->scorer) {
            score_batch(walk->scorer);
            answer->forecast = forecast_story(walk->scorer, answer->outlook, walk->rehearsal);
        } else {
            answer->forecast =
                forecast_by_pace(walk->model->foresight, &walk->history, answer->outlook);
        }
        if ((walk->done - first) % BURST == 0) {
            progress("Forecasting", walk->done, answers->count);
        }
    }
}

static void apply(Walk *walk, const Event *event) {
    if (!walk->scorer) {
        history_apply(&walk->history, event);
    } else if (scorer_apply(walk->scorer, event) && event->time >= walk->rows_from[event->story]) {
        while (scorer_gather(walk->scorer, BATCH_ROWS)) {
            score_batch(walk->scorer);
        }
    }
}

/* An exposure is closed after a horizon, so older rows bear on no forecast. */
static double *first_needed_rows(const Answers *answers, size_t stories, double horizon) {
    double *times = g_new(double, stories);
    for (size_t story = 0; story < stories; story++) {
        times[story] = INFINITY;
    }
    for (size_t i = 0; i < answers->count; i++) {
        times[answers->items[i].outlook.story] = answers->items[i].outlook.now - horizon;
    }
    return times;
}

bool answers_forecast(Answers *answers, const Dataset *dataset, const Model *model,
                      Rehearsal rehearsal, Error *error) {
    Catalog *catalog = &dataset->timeline->catalog;
    bool simulated = rehearsal.runs > 0 && model->whether.learner;
    g_autoptr(Scorer) scorer =
        simulated ? scorer_new(model, catalog, dataset->options, error) : NULL;
    if (simulated && !scorer) {
        return false;
    }
    g_autofree double *rows_from =
        first_needed_rows(answers, names_count(&catalog->stories), model->settings.horizon);
    Walk walk = {.answers = answers,
                 .rows_from = rows_from,
                 .model = model,
                 .rehearsal = rehearsal,
                 .scorer = scorer,
                 .history = history_without_rows(settings_of_follows(), catalog)};
    g_auto(TimelineCursor) cursor =
        (simulated ? timeline_open : timeline_open_without_ties)(dataset->timeline);
    cursor.task = "Following the stories";
    for (Event event; walk.done < answers->count && timeline_next(&cursor, &event, error);) {
        answer_before(&walk, event_moment(&event));
        apply(&walk, &event);
    }
    if (!failed(error)) {
        answer_before(&walk, INFINITY);
    }
    history_free(&walk.history);
    return !failed(error);
}
