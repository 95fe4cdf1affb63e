#include "cli/console.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/grid.h"
#include "base/notice.h"
#include "base/times.h"

enum { BAR_WIDTH = 30 };
static const double QUIET_START_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.1;

static bool bar_shown;
static double next_draw;

static void clear_bar(void) {
    if (bar_shown) {
        fputs("\r\033[K", stderr);
        bar_shown = false;
    }
}

static void show_progress(const char *task, double fraction) {
    if (fraction >= 1) {
        clear_bar();
        return;
    }
    if (stopwatch_seconds() < next_draw) {
        return;
    }
    next_draw = stopwatch_seconds() + REDRAW_SECONDS;
    bar_shown = true;
    if (isnan(fraction)) {
        fprintf(stderr, "\r\033[K%s", task);
        return;
    }
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < fraction * BAR_WIDTH ? '#' : '.';
    }
    fprintf(stderr, "\r\033[K%s [%s] %2.0f%%", task, bar, floor(fraction * 100));
}

void console_say(const char *message) {
    clear_bar();
    g_auto(Buffer) line = {0};
    buffer_add_printable(&line, text_of(message));
    fprintf(stderr, "reshare: %.*s\n", (int)line.count, line.items);
}

void console_show(Text lines) {
    clear_bar();
    fwrite(lines.bytes, 1, lines.length, stderr);
}

void console_listen(void) {
    next_draw = stopwatch_seconds() + QUIET_START_SECONDS;
    notice_listen((Listener){console_say, isatty(STDERR_FILENO) ? show_progress : NULL});
}
