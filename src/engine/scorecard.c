#include "engine/scorecard.h"

Scorecard *scorecard_new(double after) {
    Scorecard *card = g_new0(Scorecard, 1);
    card->after = after;
    card->waiting_limit = SIZE_MAX;
    card->stride = 1;
    return card;
}

void scorecard_free(Scorecard *card) {
    array_free(&card->waiting);
    g_free(card);
}

void scorecard_note_share(Scorecard *card, const History *history, const Share *share) {
    if (share->time > card->after) {
        card->tallies.shares++;
        card->tallies.covered += history_was_exposed(history, share);
    }
}

static void halve_sample(Scorecard *card) {
    size_t kept = 0;
    for (size_t i = card->settled; i < card->waiting.count; i++) {
        if (random_below(&card->random, 2) == 0) {
            card->waiting.items[kept] = card->waiting.items[i];
            card->waiting.items[kept++].weight *= 2;
        }
    }
    card->waiting.count = kept;
    card->settled = 0;
    card->stride *= 2;
}

void scorecard_note_rows(Scorecard *card, const Scorer *scorer) {
    size_t waiting_count = card->waiting.count - card->settled;
    if (waiting_count > card->waiting_limit) {
        halve_sample(card);
    } else if (waiting_count < card->waiting_limit / 8 && card->stride > 1) {
        card->stride /= 2;
    }
    for (size_t i = 0; i < scorer->rows.count; i++) {
        const Row *row = &scorer->rows.items[i];
        const Prediction *prediction = &scorer->predictions.items[i];
        if (row->time > card->after && random_below(&card->random, card->stride) == 0) {
            WaitingRow waiting = {row->time,          row->story,
                                  row->follower,      row->weight * (float)card->stride,
                                  prediction->median, {prediction->p}};
            memcpy(waiting.scores + 1, row->baselines, (CONTENDER_COUNT - 1) * sizeof(float));
            array_push(&card->waiting, waiting);
        }
    }
}

/* 128 bins to each halving, from 1 down. */
static size_t bin_of(float chance) {
    int32_t bits;
    memcpy(&bits, &chance, sizeof bits);
    int32_t bin = SCORE_BINS - 1 - (0x3F80 - (bits >> 16));
    return (size_t)CLAMP(bin, 0, SCORE_BINS - 1);
}

static void count_row(Tallies *tallies, const History *history, const WaitingRow *row) {
    const Share *share = history_share_by(history, row->story, row->follower);
    bool shared = share && share->time - row->time <= history->settings.horizon;
    tallies->rows++;
    tallies->weight += row->weight;
    if (shared) {
        tallies->reshares++;
        tallies->reshare_weight += row->weight;
        tallies->delay_errors += row->weight * fabs(MAX(share->time - row->time, 0) - row->median);
    }
    for (size_t i = 0; i < CONTENDER_COUNT; i++) {
        double miss = (double)row->scores[i] - shared;
        tallies->squared_errors[i] += row->weight * miss * miss;
        tallies->bins[i][bin_of(row->scores[i])][shared] += row->weight;
    }
}

void scorecard_settle(Scorecard *card, const History *history, double now) {
    double horizon = history->settings.horizon;
    for (size_t end = card->waiting.count; card->settled < end; card->settled++) {
        WaitingRow row = card->waiting.items[card->settled];
        if (row.time + horizon < now) {
            count_row(&card->tallies, history, &row);
        } else if (row.time - horizon > now &&
                   card->waiting.items[end - 1].time < row.time - horizon) {
            array_push(&card->waiting, row); /* a wild stamp must not hold up the rows behind it */
        } else {
            break;
        }
    }
    WaitingRow *rows = card->waiting.items;
    if (card->settled > card->waiting.count / 2) {
        card->waiting.count -= card->settled;
        memmove(rows, rows + card->settled, card->waiting.count * sizeof *rows);
        card->settled = 0;
    }
}

void scorecard_forget(Scorecard *card, const Forgetting *forgetting) {
    size_t kept = 0;
    for (size_t i = card->settled; i < card->waiting.count; i++) {
        WaitingRow row = card->waiting.items[i];
        row.story = renumbered(&forgetting->stories, row.story);
        row.follower = renumbered(&forgetting->users, row.follower);
        if (row.story != NO_ID && row.follower != NO_ID) {
            card->waiting.items[kept++] = row;
        }
    }
    card->waiting.count = kept;
    card->settled = 0;
}

void scorecard_store(Store *store, Scorecard *card) {
    store_array(store, &card->waiting);
    store_value(store, &card->settled);
    store_value(store, &card->stride);
    store_value(store, &card->random);
    store_value(store, &card->tallies);
}
