#include "base/cluster.h"

#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/meter.h"

/* What a rank announces in place of a count when it has ended. */
#define SUCCEEDED UINT64_MAX
#define FAILED (UINT64_MAX - 1)

static struct {
    int rank, size;
    bool in_job;
    void (*give_up)(void);
} world = {.size = 1};

#ifdef RESHARE_MPI
#include <mpi.h>

enum { PIECE = 1 << 27 }; /* MPI counts in ints */

static void connect_ranks(void) {
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &(int){0});
    MPI_Comm_size(MPI_COMM_WORLD, &world.size);
}

static void disconnect_ranks(void) {
    MPI_Finalize();
}

static void gather_numbers(uint64_t own, uint64_t *all) {
    MPI_Allgather(&own, 1, MPI_UINT64_T, all, 1, MPI_UINT64_T, MPI_COMM_WORLD);
}

static void broadcast(char *bytes, size_t length, int from) {
    for (size_t done = 0; done < length; done += PIECE) {
        MPI_Bcast(bytes + done, (int)MIN(PIECE, length - done), MPI_BYTE, from, MPI_COMM_WORLD);
    }
}

static void add_in_place(uint64_t *counts, size_t length) {
    for (size_t done = 0; done < length; done += PIECE) {
        MPI_Allreduce(MPI_IN_PLACE, counts + done, (int)MIN(PIECE, length - done), MPI_UINT64_T,
                      MPI_SUM, MPI_COMM_WORLD);
    }
}
#else
/* The world keeps its size of 1, so nothing is ever exchanged. */
#define connect_ranks() (void)0
#define disconnect_ranks() (void)0
#define gather_numbers(own, all) (void)(*(all) = (own))
#define broadcast(bytes, length, from) (void)(bytes)
#define add_in_place(counts, length) (void)0
#endif

static int number_from_mpirun(const char *name) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : 0;
}

/* Ranks on one machine may all be allowed on all its cores. */
static void share_cores(void) {
    long neighbours = number_from_mpirun("OMPI_COMM_WORLD_LOCAL_SIZE");
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    long fair = neighbours > 1 ? MAX(cores / neighbours, 1) : cores;
    omp_set_num_threads((int)MIN(omp_get_max_threads(), fair));
}

/* Looking for fast networks is half of Open MPI's start-up, and ranks on one machine need none. */
static void spare_network_search(void) {
    if (number_from_mpirun("OMPI_COMM_WORLD_LOCAL_SIZE") ==
        number_from_mpirun("OMPI_COMM_WORLD_SIZE")) {
        g_setenv("OMPI_MCA_pml", "ob1", false);
    }
}

bool cluster_start(void (*give_up)(void)) {
    if (number_from_mpirun("OMPI_COMM_WORLD_SIZE") < 2) {
        return true;
    }
    world.give_up = give_up;
    world.rank = number_from_mpirun("OMPI_COMM_WORLD_RANK");
    spare_network_search();
    connect_ranks();
    share_cores();
    return world.size > 1;
}

/* Every exchange begins with this, and so does a rank's end. So no rank waits for one that has
 * left. The caller frees the result. */
static uint64_t *announce(uint64_t own, int *first_ended, int *first_failed) {
    uint64_t *all = g_new(uint64_t, (size_t)world.size);
    gather_numbers(own, all);
    *first_ended = *first_failed = -1;
    for (int rank = world.size; rank-- > 0;) {
        *first_ended = all[rank] >= FAILED ? rank : *first_ended;
        *first_failed = all[rank] == FAILED ? rank : *first_failed;
    }
    return all;
}

void cluster_leave(void) {
    disconnect_ranks();
    world.size = 1;
}

int cluster_end(bool has_failed) {
    int ended, failed = has_failed ? world.rank : -1;
    if (world.size > 1) {
        g_free(announce(has_failed ? FAILED : SUCCEEDED, &ended, &failed));
        cluster_leave();
    }
    return failed;
}

static uint64_t *counts_of_all(uint64_t own) {
    int ended, failed;
    uint64_t *all = announce(own, &ended, &failed);
    if (ended >= 0) {
        world.give_up();
    }
    return all;
}

int cluster_rank(void) {
    return world.rank;
}

bool cluster_is_dividing(void) {
    return world.size > 1 && !world.in_job && omp_get_level() == 0;
}

Span cluster_share(uint64_t first, uint64_t end) {
    if (!cluster_is_dividing()) {
        return (Span){first, end};
    }
    uint64_t rank = (uint64_t)world.rank, size = (uint64_t)world.size;
    return (Span){first + (end - first) * rank / size, first + (end - first) * (rank + 1) / size};
}

void *cluster_join_items(void *items, size_t *count, size_t *capacity, size_t item_size) {
    if (!cluster_is_dividing()) {
        return items;
    }
    g_autofree uint64_t *counts = counts_of_all(*count);
    size_t before = 0, total = 0;
    for (int rank = 0; rank < world.size; rank++) {
        before += rank < world.rank ? counts[rank] : 0;
        total += counts[rank];
    }
    char *bytes = array_fit(items, capacity, total, item_size), *part = bytes;
    memmove(bytes + before * item_size, bytes, *count * item_size);
    for (int rank = 0; rank < world.size; part += counts[rank++] * item_size) {
        broadcast(part, counts[rank] * item_size, rank);
    }
    *count = total;
    return bytes;
}

void cluster_follow_first(void *bytes, size_t length) {
    if (cluster_is_dividing()) {
        g_free(counts_of_all(length));
        broadcast(bytes, length, 0);
    }
}

uint64_t cluster_sum(uint64_t number) {
    if (cluster_is_dividing()) {
        g_free(counts_of_all(1));
        add_in_place(&number, 1);
    }
    return number;
}

void cluster_add_up(Counts *counts) {
    if (!cluster_is_dividing()) {
        return;
    }
    g_autofree uint64_t *lengths = counts_of_all(counts->count);
    for (int rank = 0; rank < world.size; rank++) {
        while (counts->count < lengths[rank]) {
            array_push(counts, 0);
        }
    }
    add_in_place(counts->items, counts->count);
}

static void run_job(const Jobs *jobs, size_t index, void *result, Meter *meter) {
    jobs->run(jobs->context, index, result);
    if (meter) {
        meter_step(meter);
    }
}

static void run_jobs(const Jobs *jobs, size_t first, size_t step, char *results, size_t size) {
    size_t own = (jobs->count + step - 1 - first) / step;
    g_autoptr(Meter) meter = jobs->task ? meter_new(jobs->task, own) : NULL;
    if (jobs->side_by_side && 2 * jobs->count > step * (size_t)omp_get_max_threads()) {
#pragma omp parallel for schedule(dynamic)
        for (size_t index = first; index < jobs->count; index += step) {
            run_job(jobs, index, results + index * size, meter);
        }
    } else {
        for (size_t index = first; index < jobs->count; index += step) {
            run_job(jobs, index, results + index * size, meter);
        }
    }
}

/* Jobs are dealt like cards, since neighbours tend to cost about the same. */
void cluster_each(const Jobs *jobs, void *results, size_t size) {
    if (jobs->count == 1) {
        jobs->run(jobs->context, 0, results);
        return;
    }
    if (!cluster_is_dividing()) {
        run_jobs(jobs, 0, 1, results, size);
        return;
    }
    world.in_job = true;
    run_jobs(jobs, (size_t)world.rank, (size_t)world.size, results, size);
    world.in_job = false;
    g_free(counts_of_all(jobs->count));
    for (size_t index = 0; index < jobs->count; index++) {
        broadcast((char *)results + index * size, size, (int)(index % (size_t)world.size));
    }
}
