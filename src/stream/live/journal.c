#include "stream/live/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/notice.h"
#include "base/times.h"
#include "stream/live/state_folder.h"

enum { WRITEBACK_SIZE = 1 << 20, SNAPSHOT_NICENESS = 10 };

struct Journal {
    char *folder;
    JournalOwner owner;
    JournalStatus status;
    int lock, descriptor;
    uint32_t number; /* of the file being written */
    Buffer queued;
    size_t unsynced;
    pid_t writer; /* of the snapshot under way */
};

static bool open_file(Journal *journal, uint32_t number, Error *error) {
    g_autofree char *path = state_path(journal->folder, "journal", number);
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        return fail(error, "cannot write %s: %s", path, g_strerror(errno));
    }
    if (journal->descriptor >= 0) {
        close(journal->descriptor);
    }
    journal->descriptor = descriptor;
    journal->number = number;
    journal->unsynced = 1; /* a server that was killed may have left it so */
    if (lseek(descriptor, 0, SEEK_END) == 0) {
        journal_add(journal, (Frame){FRAME_OF_VERSION, text_of(JOURNAL_VERSION)});
    }
    journal->status.broken = !state_sync_folder(journal->folder);
    return !journal->status.broken ||
           fail(error, "cannot sync %s: %s", journal->folder, g_strerror(errno));
}

Journal *journal_open(const char *folder, JournalOwner owner, Error *error) {
    int lock = state_lock(folder, error);
    if (lock < 0) {
        return NULL;
    }
    signal(SIGXFSZ, SIG_IGN); /* a limit on the size of files is then a full disk like any other */
    Journal *journal = g_new(Journal, 1);
    *journal =
        (Journal){.folder = g_strdup(folder), .owner = owner, .lock = lock, .descriptor = -1};
    uint32_t number;
    if (!state_recover(folder, owner, &number, &journal->status, error) ||
        !open_file(journal, number, error)) {
        journal_free(journal);
        return NULL;
    }
    return journal;
}

void journal_free(Journal *journal) {
    journal_collect_snapshot(journal, true);
    if (journal->descriptor >= 0) {
        close(journal->descriptor);
    }
    close(journal->lock);
    buffer_free(&journal->queued);
    g_free(journal->folder);
    g_free(journal);
}

const JournalStatus *journal_status(const Journal *journal) {
    return &journal->status;
}

void journal_add(Journal *journal, Frame frame) {
    frame_add(&journal->queued, frame);
    journal->status.bytes += FRAME_HEADER_SIZE + frame.payload.length;
}

static bool write_queued(Journal *journal) {
    Buffer *queued = &journal->queued;
    while (queued->count > 0) {
        ssize_t count =
            TEMP_FAILURE_RETRY(write(journal->descriptor, queued->items, queued->count));
        if (count < 0) {
            return false;
        }
        queued->count -= (size_t)count;
        memmove(queued->items, queued->items + count, queued->count);
        /* Sending each megabyte on its way keeps a later sync short. */
        if (journal->unsynced % WRITEBACK_SIZE + (size_t)count >= WRITEBACK_SIZE) {
            sync_file_range(journal->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
        }
        journal->unsynced += (size_t)count;
    }
    return true;
}

bool journal_write(Journal *journal, bool durable, Error *error) {
    if (journal->status.broken) {
        return fail(error, "the disk of %s has failed", journal->folder);
    }
    if (!write_queued(journal)) {
        return fail(error, "cannot write the journal in %s: %s; no event is taken until it can be",
                    journal->folder, g_strerror(errno));
    }
    if (durable && journal->unsynced > 0) {
        journal->status.broken = fdatasync(journal->descriptor) != 0;
        journal->unsynced = 0;
    }
    return !journal->status.broken ||
           fail(error, "cannot sync the journal in %s: %s", journal->folder, g_strerror(errno));
}

/* Runs in the forked process, which dies with the server and keeps none of its sockets open.
 * Returns 0 or an errno. */
static int write_snapshot(const Journal *journal, pid_t server) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != server) {
        return ESRCH;
    }
    closefrom(STDERR_FILENO + 1);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    G_GNUC_UNUSED int niceness = nice(SNAPSHOT_NICENESS);
    g_autofree char *draft = state_path(journal->folder, "snapshot-draft", journal->number);
    g_autofree char *path = state_path(journal->folder, "snapshot", journal->number);
    int descriptor = open(draft, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    Error error = {0};
    Store store = store_saving(descriptor, &error);
    if (descriptor >= 0) {
        journal->owner.store(journal->owner.context, &store);
    }
    if (descriptor < 0 || !store_finish(&store) || fsync(descriptor) != 0 ||
        rename(draft, path) != 0 || !state_sync_folder(journal->folder)) {
        int cause = errno;
        unlink(draft);
        return cause ? cause : EIO;
    }
    state_remove_before(journal->folder, journal->number);
    return 0;
}

bool journal_begin_snapshot(Journal *journal, Error *error) {
    g_assert(!journal->status.snapshotting);
    double start = stopwatch_seconds();
    journal->status.bytes = 0; /* so that a failure is not tried again at once */
    if (!journal_write(journal, true, error) || !open_file(journal, journal->number + 1, error)) {
        return false;
    }
    pid_t server = getpid();
    journal->writer = fork();
    if (journal->writer == 0) {
        _exit(write_snapshot(journal, server));
    }
    journal->status.snapshotting = journal->writer > 0;
    journal->status.fork_seconds += stopwatch_seconds() - start;
    return journal->writer > 0 || fail(error, "cannot start a snapshot: %s", g_strerror(errno));
}

bool journal_collect_snapshot(Journal *journal, bool wait) {
    int ending = 0;
    if (!journal->status.snapshotting) {
        return false;
    }
    if (wait) {
        progress_open_ended("Writing a snapshot");
    }
    if (TEMP_FAILURE_RETRY(waitpid(journal->writer, &ending, wait ? 0 : WNOHANG)) == 0) {
        return false;
    }
    progress_end();
    journal->status.snapshotting = false;
    g_autofree char *path = state_path(journal->folder, "snapshot", journal->number);
    struct stat file;
    if (ending != 0 || stat(path, &file) != 0) {
        journal->status.failed_snapshots++;
        notice("cannot write %s, so the journal is kept: %s", path,
               WIFEXITED(ending) ? g_strerror(WEXITSTATUS(ending)) : g_strsignal(WTERMSIG(ending)));
        return false;
    }
    journal->status.snapshots++;
    journal->status.snapshot_bytes = (uint64_t)file.st_size;
    return true;
}
