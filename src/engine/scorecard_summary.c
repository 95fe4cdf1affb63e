/* What a scorecard's tallies come to, as text for people or as JSON. */

#include "base/grid.h"
#include "base/json_writer.h"
#include "base/times.h"
#include "engine/scorecard.h"
#include "learn/metrics.h"

Standing scorecard_standing(const Scorecard *card, const Model *model, size_t contender) {
    float scores[2 * SCORE_BINS];
    float weights[2 * SCORE_BINS];
    uint8_t events[2 * SCORE_BINS];
    for (size_t i = 0; i < G_N_ELEMENTS(scores); i++) {
        size_t bin = i / 2;
        scores[i] = (float)bin;
        events[i] = i % 2;
        weights[i] = (float)card->tallies.bins[contender][bin][i % 2];
    }
    g_autoptr(Ranking) ranking = ranking_new(scores, G_N_ELEMENTS(scores));
    return (Standing){contender == 0 ? model->whether.learner->name : baseline_names[contender - 1],
                      auroc(ranking, events, weights), average_precision(ranking, events, weights),
                      ratio(card->tallies.squared_errors[contender], card->tallies.weight)};
}

static double coverage_of(const Tallies *tallies) {
    return ratio((double)tallies->covered, (double)tallies->shares);
}

void scorecard_add_text(const Scorecard *card, const Model *model, Buffer *out) {
    const Tallies *tallies = &card->tallies;
    if (tallies->rows == 0) {
        buffer_printf(out,
                      "No scorecard: no row after %s has had its whole horizon of %s.\n"
                      "Rows that the model learnt from are not scored; see `train --until`.\n",
                      time_phrase(card->after).text, duration_phrase(model->settings.horizon).text);
        return;
    }
    buffer_printf(out, "Scorecard: %zu rows after %s, %zu reshared within %s; coverage %.1f%%\n",
                  (size_t)tallies->rows, time_phrase(card->after).text, (size_t)tallies->reshares,
                  duration_phrase(model->settings.horizon).text, 100 * coverage_of(tallies));
    Grid grid = {0};
    grid_add_names(&grid, "whether,AUROC,AP,Brier");
    for (size_t i = 0; i < CONTENDER_COUNT; i++) {
        Standing standing = scorecard_standing(card, model, i);
        grid_add(&grid, "%s", standing.name);
        grid_add_number(&grid, standing.auroc, 3);
        grid_add_number(&grid, standing.ap, 3);
        grid_add_number(&grid, standing.brier, 4);
        grid_end_row(&grid);
    }
    grid_print(&grid, out);
    if (tallies->reshares > 0) {
        buffer_printf(out, "The delays from %s were off by %s on average.\n",
                      model->when.learner->name,
                      duration_phrase(tallies->delay_errors / tallies->reshare_weight).text);
    }
}

void scorecard_add_json(const Scorecard *card, const Model *model, Buffer *json) {
    const Tallies *tallies = &card->tallies;
    json_add_exact(json, "horizon_s", model->settings.horizon);
    json_add_short(json, "coverage", coverage_of(tallies));
    json_add_count(json, "rows", tallies->rows);
    json_add_count(json, "reshares", tallies->reshares);
    json_add_count(json, "waiting", card->waiting.count - card->settled);
    json_add_short(json, "mae_s", ratio(tallies->delay_errors, tallies->reshare_weight));
    json_open_object(json, "whether");
    for (size_t i = 0; i < CONTENDER_COUNT; i++) {
        Standing standing = scorecard_standing(card, model, i);
        json_open_object(json, standing.name);
        json_add_short(json, "auroc", standing.auroc);
        json_add_short(json, "ap", standing.ap);
        json_add_short(json, "brier", standing.brier);
        json_close_object(json);
    }
    json_close_object(json);
}
