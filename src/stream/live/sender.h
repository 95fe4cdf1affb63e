/* Feeds a timeline to a running server. */
#pragma once

#include "stream/live/address.h"
#include "stream/pacer.h"
#include "stream/timeline.h"

/* Succeeds once the server has acknowledged every event. `token` may be NULL. */
bool sender_run(TimelineCursor *events, const Address *address, const char *token, Pacer pacer,
                Error *error);
