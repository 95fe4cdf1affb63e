#include "base/notice.h"

#include <math.h>
#include <stdarg.h>

static Listener current;

void notice_listen(Listener listener) {
    current = listener;
}

void notice(const char *format, ...) {
    if (!current.notice) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    current.notice(message);
}

void progress(const char *task, size_t done, size_t total) {
    if (current.progress && task) {
        current.progress(task, done < total ? (double)done / (double)total : 1);
    }
}

void progress_open_ended(const char *task) {
    if (current.progress) {
        current.progress(task, NAN);
    }
}
