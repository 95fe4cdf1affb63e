#include "engine/forecasts/forecast_report.h"

#include "base/grid.h"
#include "base/json_writer.h"
#include "base/order.h"
#include "base/times.h"

void answers_add_json(const Answers *answers, const Catalog *catalog, double learnt_until,
                      Buffer *out) {
    json_open_object(out, NULL);
    json_open_list(out, "stories");
    for (size_t i = 0; i < answers->count; i++) {
        const Answer *answer = &answers->items[i];
        json_open_object(out, NULL);
        json_add_text(out, "story", names_text(&catalog->stories, answer->outlook.story));
        json_add_exact(out, "time", answer->outlook.now);
        json_add_exact(out, "until", answer->outlook.now + answer->outlook.lead);
        forecast_add_json(&answer->forecast, out);
        json_add_exact(out, "actual", answer->actual);
        json_add_truth(out, "in_training", answer->outlook.now < learnt_until);
        json_close_object(out);
    }
    json_close_list(out);
    json_close_line(out);
}

void answers_add_text(const Answers *answers, const Catalog *catalog, Buffer *out) {
    g_autofree float *slowness = g_new(float, answers->count);
    for (size_t i = 0; i < answers->count; i++) {
        slowness[i] = (float)-answers->items[i].forecast.shares;
    }
    g_autofree uint32_t *order = sorted_order(slowness, answers->count);
    bool stopped = !isnan(answers->items[0].forecast.without);
    Grid grid = {0};
    grid_add_names(&grid, stopped ? "story,seen,further,80% from,to,without,actual"
                                  : "story,seen,further,80% from,to,actual");
    for (size_t i = 0; i < answers->count; i++) {
        const Answer *answer = &answers->items[order[i]];
        grid_add_text(&grid, names_text(&catalog->stories, answer->outlook.story));
        grid_add_count(&grid, answer->forecast.seen);
        grid_add_number(&grid, answer->forecast.shares, 1);
        grid_add_number(&grid, answer->forecast.low, 0);
        grid_add_number(&grid, answer->forecast.high, 0);
        if (stopped) {
            grid_add_number(&grid, answer->forecast.without, 1);
        }
        grid_add_number(&grid, answer->actual, 0);
        grid_end_row(&grid);
    }
    grid_print(&grid, out);
}

void forecast_trial_add_json(const ForecastTrial *trial, Period period, Buffer *out) {
    json_open_object(out, NULL);
    json_add_exact(out, "observe_s", period.observe);
    json_add_exact(out, "until_s", period.until);
    json_open_object(out, "stories");
    json_add_count(out, "train", trial->learnt);
    json_add_count(out, "test", trial->answers.count);
    json_close_object(out);
    json_open_object(out, "msle");
    for (Way way = 0; way < WAY_COUNT; way++) {
        json_add_short(out, way_names[way], trial->msle[way]);
    }
    json_close_object(out);
    json_add_short(out, "coverage_80", trial->coverage);
    json_close_line(out);
}

void forecast_trial_add_text(const ForecastTrial *trial, Period period, Buffer *out) {
    buffer_printf(
        out, "Growth from %s to %s of the %zu stories from %s on, learnt from the %zu before\n\n",
        duration_phrase(period.observe).text, duration_phrase(period.until).text,
        trial->answers.count, time_phrase(cascade_start(trial->answers.items[0].cascade)).text,
        trial->learnt);
    Grid grid = {0};
    grid_add_names(&grid, "forecast,MSLE");
    for (Way way = 0; way < WAY_COUNT; way++) {
        grid_add(&grid, "%s", way_names[way]);
        grid_add_number(&grid, trial->msle[way], 3);
        grid_end_row(&grid);
    }
    grid_print(&grid, out);
    buffer_add_string(out, "\nMSLE is the mean squared error of log2(1 + further shares).\n");
    if (!isnan(trial->coverage)) {
        buffer_printf(out, "The 80%% interval held %.1f%% of the outcomes.\n",
                      100 * trial->coverage);
    }
}
