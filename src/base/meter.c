#include "base/meter.h"

#include <omp.h>
#include <stdatomic.h>

#include "base/notice.h"

enum { MOST_REPORTS = 1000 };

struct Meter {
    const char *task;
    size_t steps;
    atomic_size_t done;
};

/* The outermost. The lock also keeps reports to one thread at a time. */
static Meter *shown;
static GMutex lock;

Meter *meter_new(const char *task, size_t steps) {
    Meter *meter = g_new(Meter, 1);
    *meter = (Meter){task, steps, 0};
    g_mutex_lock(&lock);
    shown = shown || omp_in_parallel() ? shown : meter;
    g_mutex_unlock(&lock);
    return meter;
}

void meter_step(Meter *meter) {
    if (++meter->done % (meter->steps / MOST_REPORTS + 1) == 0) {
        g_mutex_lock(&lock);
        if (shown) {
            progress(shown->task, shown->done, shown->steps);
        }
        g_mutex_unlock(&lock);
    }
}

void meter_free(Meter *meter) {
    g_mutex_lock(&lock);
    if (meter == shown) {
        shown = NULL;
        progress_end();
    }
    g_mutex_unlock(&lock);
    g_free(meter);
}
