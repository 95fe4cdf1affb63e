/* All that the two forecasts learn. Neither keeps any state of its own: each reads a History, so it
 * can be asked at any moment, and is saved and bounded as the History is. */
#pragma once

#include "forecast/pace.h"
#include "forecast/ranker.h"

/* Starts as {0}, which has learnt nothing and falls back on rules of thumb. */
typedef struct Foresight {
    Net ranker;
    Pace pace;
    Scope scope;
} Foresight;

/* What the pace learns, and from what. */
typedef struct {
    const Timeline *timeline;
    double until; /* nothing later is learnt from */
    Scope scope;
    uint64_t seed;
} Syllabus;

/* Around one question: from the age `observe` to the age `until`. */
Scope scope_of_question(double observe, double until);

/* For any question that suits data with this horizon. */
Scope scope_of_horizon(double horizon);

/* Takes two passes over the events, without their follows. With too few stories the pace stays
 * unfitted. The ranker learns by forecast/apprentice.h. */
bool foresight_fit_pace(Foresight *foresight, const Syllabus *syllabus, Error *error);

/* With no inferred ties. The pace reads no ties, and for next sharers, stories in common say all
 * that inferred ones would. */
Settings settings_of_follows(void);

/* A History with the graph of these settings, but no rows, which neither forecast reads. */
History history_without_rows(Settings settings, const Catalog *catalog);

void foresight_save(const Foresight *foresight, const char *key, Buffer *out);

/* Without `saved`, it has learnt nothing. */
bool foresight_load(Foresight *foresight, Packed saved, Error *error);
