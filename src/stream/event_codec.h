/* The compact form in which events wait to be sorted. It holds ids, not names, and never outlives
 * the process. */
#pragma once

#include "stream/event.h"

void event_encode(Buffer *out, const Event *event);

/* The type of the event at the front of `bytes`. */
EventType event_peek_type(Text bytes);

typedef ARRAY(CustomValue) CustomValues;

/* Reads the event at the front of `bytes`, and drops it from them. Its texts point into the bytes,
 * and its custom values into `custom`. */
void event_decode(Text *bytes, Event *event, CustomValues *custom);
