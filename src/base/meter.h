/* A progress bar for steps that may end on any thread. While one lasts, those of its inner stages
 * only keep it on show. One that starts alone inside a parallel region shows nothing. */
#pragma once

#include <glib.h>

typedef struct Meter Meter;

/* `task` must outlive it. */
Meter *meter_new(const char *task, size_t steps);

/* Counts one step as done. */
void meter_step(Meter *meter);

/* Takes the bar away. */
void meter_free(Meter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Meter, meter_free)
