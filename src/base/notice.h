/* Remarks and progress for the person waiting. They go nowhere until cli/ listens. */
#pragma once

#include <glib.h>

typedef struct {
    void (*notice)(const char *message);
    void (*progress)(const char *task, double fraction); /* 1 ends it; NaN is unknown */
} Listener;

void notice_listen(Listener listener);

void notice(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Call from one thread at a time, and at most some thousand times a second. A NULL `task` shows
 * nothing. */
void progress(const char *task, size_t done, size_t total);

/* For work whose end is not in sight. `task` should say how far it has come. */
void progress_open_ended(const char *task);

/* Takes the bar away, until the next report. */
static inline void progress_end(void) {
    progress("", 1, 1);
}

/* As progress(), for a loop that counts `done` up by one, however fast. */
static inline void progress_step(const char *task, size_t done, size_t total) {
    if (done % 256 == 0 || done == total) {
        progress(task, done, total);
    }
}
