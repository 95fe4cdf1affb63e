/* Two things that Python's json module writes and JSON does not allow: NaN or Infinity for a
 * number, and half of an escaped surrogate pair, which is left where a tweet was cut inside an
 * emoji. */
#pragma once

#include "base/text.h"

/* Adds `json` to `out`, with null for the first and U+FFFD for the second. Says whether it had any.
 */
bool json_repair(Text json, Buffer *out);
