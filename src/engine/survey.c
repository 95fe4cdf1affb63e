#include "engine/survey.h"

#include "base/notice.h"
#include "base/times.h"

static void note_share(Dataset *dataset, const History *history, const Share *share) {
    uint32_t index = (uint32_t)dataset->rows_by_share.count;
    array_push(&dataset->rows_by_share, (uint32_t)history->exposures.count);
    dataset->covered += history_was_exposed(history, share);
    for (size_t i = 0; i < history->exposures.count; i++) {
        const Exposure *exposure = &history->exposures.items[i];
        uint32_t later = dataset_share_by(dataset, share->story, exposure->user);
        if (later != MAP_ABSENT) {
            array_push(
                &dataset->conversions,
                (Conversion){index, later, exposure_history(history, exposure), exposure->weight});
        }
    }
}

/* The weight of the delays up to `limit` that are complete within the first 80% of the shares. */
static double early_delays(const Dataset *dataset, double limit) {
    double weight = 0;
    for (size_t i = 0; i < dataset->conversions.count; i++) {
        const Conversion *conversion = &dataset->conversions.items[i];
        if (conversion->share < dataset->shares.count * 4 / 5 &&
            conversion_delay(dataset, conversion) <= limit) {
            weight += conversion->weight;
        }
    }
    return weight;
}

static double default_horizon(const Dataset *dataset) {
    static const double choices[] = {HOUR, 6 * HOUR, DAY, 7 * DAY, 30 * DAY, 365 * DAY};
    double all = early_delays(dataset, INFINITY);
    for (size_t i = 0; all > 0 && i < G_N_ELEMENTS(choices); i++) {
        if (early_delays(dataset, choices[i]) * 5 >= all * 4) {
            return choices[i];
        }
    }
    notice("%s, so the horizon is 365d; --horizon sets another",
           all > 0 ? "over a fifth of the reshares take more than a year"
                   : "there are no early reshares to choose a horizon by");
    return 365 * DAY;
}

bool dataset_survey(Dataset *dataset, const Surveyor *surveyor, Error *error) {
    g_auto(History)
        history = {.settings = dataset->settings, .catalog = &dataset->timeline->catalog};
    g_auto(TimelineCursor) cursor = timeline_open(dataset->timeline);
    cursor.task = "Finding outcomes";
    Event event;
    while (history.shares.count < dataset->shares.count && timeline_next(&cursor, &event, error)) {
        size_t follows = history.graph.follow_count;
        const Share *share = history_apply(&history, &event);
        if (dataset_is_lurking(dataset, &event)) {
            array_push(&dataset->lurker_changes, history.graph.follow_count != follows);
        }
        if (!share) {
            continue;
        }
        note_share(dataset, &history, share);
        if (surveyor) {
            surveyor->see(surveyor->context, &history, share);
        }
    }
    if (!failed(error) && dataset->settings.horizon == 0) {
        dataset->settings.horizon = default_horizon(dataset);
    }
    return !failed(error);
}

RowCount survey_count(const Dataset *dataset, double after, double until) {
    RowCount count = {0};
    for (size_t i = 0; i < dataset->shares.count; i++) {
        double time = dataset->shares.items[i].time;
        count.rows += time > after && time <= until ? dataset->rows_by_share.items[i] : 0;
    }
    for (size_t i = 0; i < dataset->conversions.count; i++) {
        const Conversion *conversion = &dataset->conversions.items[i];
        double time = dataset->shares.items[conversion->exposure].time;
        count.reshares += time > after && time <= until &&
                          conversion_delay(dataset, conversion) <= dataset->settings.horizon;
    }
    return count;
}

double survey_quantile(const Dataset *dataset, double fraction, double until) {
    double wanted = fraction * (double)survey_count(dataset, -INFINITY, until).rows;
    size_t rows = 0;
    for (size_t i = 0; i < dataset->shares.count && dataset->shares.items[i].time <= until; i++) {
        rows += dataset->rows_by_share.items[i];
        if (rows > 0 && (double)rows >= wanted) {
            return dataset->shares.items[i].time;
        }
    }
    return until;
}
