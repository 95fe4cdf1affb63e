/* A target for each parser: a function that gives it any bytes, and uses what it accepts. A refusal
 * is fine; a crash, a leak or a broken promise is a finding. libFuzzer drives these through
 * fuzz/main.c, and tests/base/mutations.c with seeded changes to the same seeds.
 *
 * They write in the current folder, which fuzz/make-seeds has filled. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct {
    const char *name; /* also of its folder in seeds/ */
    const char *path; /* gets the bytes first, unless it is NULL */
    void (*run)(const char *path, Text bytes, Error *error);
} Target;

enum { MODEL_LENGTH_AT = 24, MODEL_HEADER_SIZE = 40 }; /* see engine/model_file.h */

/* Each ends with a NULL name. */
extern const Target file_targets[], model_targets[], live_targets[];

/* NULL past the last. */
const Target *target_at(size_t index);

/* Says whether the parser accepted the bytes. */
bool target_run(const Target *target, Text bytes);

void target_write(const char *path, Text bytes);
