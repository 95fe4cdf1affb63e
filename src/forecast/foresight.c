#include "forecast/foresight.h"

#include "learn/problem.h"

Scope scope_of_question(double observe, double until) {
    return (Scope){observe / 4, observe * 4, (until - observe) / 2, (until - observe) * 2, 0};
}

Scope scope_of_horizon(double horizon) {
    return (Scope){horizon / 512, horizon * 32, horizon / 16, horizon * 32, 0.25};
}

Settings settings_of_follows(void) {
    Settings settings = settings_default();
    settings.ties = TIES_FOLLOWS;
    return settings;
}

History history_without_rows(Settings settings, const Catalog *catalog) {
    settings.min_history = UINT32_MAX;
    return (History){.settings = settings, .catalog = catalog};
}

static bool describe_drills(PaceLesson *lesson, const Timeline *timeline, double until,
                            Error *error) {
    g_auto(History) history = history_without_rows(settings_of_follows(), &timeline->catalog);
    g_auto(TimelineCursor) cursor = timeline_open_without_ties(timeline);
    cursor.task = "Studying growth";
    for (Event event; timeline_next(&cursor, &event, error) && event_moment(&event) <= until;) {
        pace_lesson_reach(lesson, &history, event_moment(&event));
        history_apply(&history, &event);
    }
    if (!failed(error)) {
        pace_lesson_reach(lesson, &history, INFINITY);
    }
    return !failed(error);
}

bool foresight_fit_pace(Foresight *foresight, const Syllabus *syllabus, Error *error) {
    g_auto(Cascades) cascades = {0};
    if (!cascades_read(&cascades, syllabus->timeline, syllabus->until, error)) {
        return false;
    }
    g_auto(PaceLesson) lesson = {0};
    pace_lesson_plan(&lesson, &cascades, syllabus->scope, syllabus->until, syllabus->seed);
    if (!describe_drills(&lesson, syllabus->timeline, syllabus->until, error)) {
        return false;
    }
    foresight->scope = syllabus->scope;
    pace_fit(&foresight->pace, &lesson, syllabus->seed);
    return true;
}

void foresight_save(const Foresight *foresight, const char *key, Buffer *out) {
    pack_map(out, key, 3);
    net_save(&foresight->ranker, "ranker", out);
    pace_save(&foresight->pace, "pace", out);
    pack_bytes(out, "scope", &foresight->scope, sizeof foresight->scope);
}

bool foresight_load(Foresight *foresight, Packed saved, Error *error) {
    memset(foresight, 0, sizeof *foresight);
    return !saved ||
           (ranker_load(&foresight->ranker, packed_member(saved, "ranker")) &&
            pace_load(&foresight->pace, packed_member(saved, "pace")) &&
            load_exactly(saved, "scope", &foresight->scope, sizeof foresight->scope)) ||
           fail(error, "its forecasts are damaged");
}
