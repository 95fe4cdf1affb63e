/* Readers of options' values. Each reads the `text` of the option `name`, and leaves the result
 * alone if the text is NULL. A bad value is a usage error that names the option. */
#pragma once

#include <stdint.h>

#include "base/error.h"

bool option_count(const char *name, const char *text, uint32_t least, uint32_t most,
                  uint32_t *count, Error *error);
bool option_number(const char *name, const char *text, double least, double most, double *number,
                   Error *error);
bool option_size(const char *name, const char *text, size_t least, size_t *bytes, Error *error);
bool option_duration(const char *name, const char *text, double *seconds, Error *error);
bool option_time(const char *name, const char *text, double *time, Error *error);

/* `words` ends with NULL. */
bool option_choice(const char *name, const char *text, const char *const *words, int *choice,
                   Error *error);

/* A comma-separated list of `words`, or "none", as a bit for the position of each. */
bool option_choices(const char *name, const char *text, const char *const *words, unsigned *bits,
                    Error *error);
