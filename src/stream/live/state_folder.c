#include "stream/live/state_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/notice.h"

enum { FRAMES_PER_REPORT = 64 };

char *state_path(const char *folder, const char *stem, uint32_t number) {
    return g_strdup_printf("%s/%s-%08u", folder, stem, number);
}

/* 0 unless the name is that of such a file. */
static uint32_t number_in(const char *name, const char *prefix) {
    guint64 number = 0;
    bool numbered =
        g_str_has_prefix(name, prefix) &&
        g_ascii_string_to_unsigned(name + strlen(prefix), 10, 1, UINT32_MAX, &number, NULL);
    return numbered ? (uint32_t)number : 0;
}

/* Unlike flock()'s, this lock does not pass to the process that writes a snapshot. */
int state_lock(const char *folder, Error *error) {
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    int descriptor = g_mkdir_with_parents(folder, 0700) == 0
                         ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)
                         : -1;
    if (descriptor < 0) {
        fail(error, "cannot keep state in %s: %s", folder, g_strerror(errno));
    } else if (fcntl(descriptor, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        fail(error, "%s is locked: another server is using it", folder);
        close(descriptor);
    }
    return failed(error) ? -1 : descriptor;
}

bool state_sync_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool good = fsync(descriptor) == 0;
    close(descriptor);
    return good;
}

void state_remove_before(const char *folder, uint32_t number) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        uint32_t own = number_in(name, "journal-") + number_in(name, "snapshot-");
        if ((own > 0 && own < number) || number_in(name, "snapshot-draft-") > 0) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            unlink(path);
        }
    }
}

static GMappedFile *map_file(const char *path, Text *bytes, Error *error) {
    g_autoptr(GError) cause = NULL;
    GMappedFile *file = g_mapped_file_new(path, false, &cause);
    if (!file) {
        fail(error, "%s", cause->message);
        return NULL;
    }
    *bytes = (Text){g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
    return file;
}

static bool restore(const char *path, JournalOwner owner, JournalStatus *status, Error *error) {
    Text bytes;
    g_autoptr(GMappedFile) file = map_file(path, &bytes, error);
    if (!file) {
        return false;
    }
    Store store = store_restoring(bytes, error);
    owner.store(owner.context, &store);
    status->snapshot_bytes = bytes.length;
    return store_finish(&store) || fail_at(error, "%s", path);
}

static bool drop_torn_end(const char *path, size_t offset, Text rest, bool last, Error *error) {
    if (!last || !frames_end_torn(rest)) {
        return fail(error, "%s: damaged at offset %zu", path, offset);
    }
    notice("%s: dropped a torn tail of %zu bytes at offset %zu", path, rest.length, offset);
    return truncate(path, (off_t)offset) == 0 ||
           fail(error, "cannot cut %s short: %s", path, g_strerror(errno));
}

static bool redo(const char *path, bool last, JournalOwner owner, JournalStatus *status,
                 Error *error) {
    Text bytes;
    g_autoptr(GMappedFile) file = map_file(path, &bytes, error);
    if (!file) {
        return false;
    }
    size_t count = 0;
    for (Text rest = bytes; rest.length > 0;) {
        size_t offset = bytes.length - rest.length;
        if (count++ % FRAMES_PER_REPORT == 0) {
            progress("Redoing the journal", offset, bytes.length);
        }
        Frame frame;
        if (!frame_take(&rest, &frame)) {
            return drop_torn_end(path, offset, rest, last, error);
        }
        if (frame.kind == FRAME_OF_VERSION && !text_is(frame.payload, JOURNAL_VERSION)) {
            return fail(error, "%s was written by a newer reshare", path);
        }
        if (frame.kind != FRAME_OF_VERSION && !owner.redo(owner.context, frame, error)) {
            return fail_at(error, "%s, offset %zu", path, offset);
        }
        status->bytes += FRAME_HEADER_SIZE + frame.payload.length;
    }
    return true;
}

bool state_recover(const char *folder, JournalOwner owner, uint32_t *number, JournalStatus *status,
                   Error *error) {
    uint32_t snapshot = 0;
    uint32_t last = 0;
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    if (!files) {
        return fail(error, "cannot list %s: %s", folder, g_strerror(errno));
    }
    for (const char *name; (name = g_dir_read_name(files));) {
        snapshot = MAX(snapshot, number_in(name, "snapshot-"));
        last = MAX(last, number_in(name, "journal-"));
    }
    last = MAX(last, snapshot);
    g_autofree char *snapshot_path = state_path(folder, "snapshot", snapshot);
    if (snapshot > 0 && !restore(snapshot_path, owner, status, error)) {
        return false;
    }
    for (uint32_t next = MAX(snapshot, 1); next <= last; next++) {
        g_autofree char *path = state_path(folder, "journal", next);
        if (!redo(path, next == last, owner, status, error)) {
            return false;
        }
    }
    progress_end();
    state_remove_before(folder, snapshot);
    *number = MAX(last, 1);
    return true;
}
