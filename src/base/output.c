#include "base/output.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cluster.h"
#include "base/compression.h"
#include "base/leftovers.h"
#include "base/notice.h"

enum { DRAIN_SIZE = 128 * 1024 };

struct Output {
    char *name;   /* for messages */
    char *target; /* the file to replace; NULL when writing straight to a pipe or a device */
    char *draft;  /* the temporary file beside it */
    int descriptor;
    bool is_terminal;
    struct archive *compressor;
    Buffer buffer;
};

bool write_fully(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes, length));
        if (count < 0) {
            return false;
        }
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

static bool fail_writing(const Output *output, Error *error) {
    return fail(error, "cannot write %s: %s", output->name, g_strerror(errno));
}

/* Such a name may lead to a file that the shell has opened, which must not be replaced. */
static bool names_a_descriptor(const char *path) {
    return g_str_has_prefix(path, "/dev/std") || g_str_has_prefix(path, "/dev/fd/") ||
           g_str_has_prefix(path, "/proc/self/fd/");
}

static int open_file(Output *output, const char *path) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && (!S_ISREG(status.st_mode) || names_a_descriptor(path))) {
        return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    char *resolved = realpath(path, NULL); /* so that a symbolic link stays one */
    output->target = g_strdup(resolved ? resolved : path);
    free(resolved);
    g_autofree char *folder = g_path_get_dirname(output->target);
    char *draft = g_build_filename(folder, ".reshare-XXXXXX", NULL);
    int mode = exists ? (int)(status.st_mode & 0777) : 0666;
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, mode);
    if (descriptor < 0) {
        g_free(draft);
        return descriptor;
    }
    output->draft = draft;
    leftover_note(draft);
    if (exists) {
        fchmod(descriptor, (mode_t)mode); /* whatever the umask */
    }
    return descriptor;
}

static bool start_compressor(Output *output, const Compression *compression) {
    output->compressor = archive_write_new();
    compression->add_to_writer(output->compressor);
    archive_write_set_filter_option(output->compressor, "gzip", "timestamp", NULL);
    archive_write_set_format_raw(output->compressor);
    archive_write_set_bytes_in_last_block(output->compressor, 1);
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    bool good = archive_write_open_fd(output->compressor, output->descriptor) == ARCHIVE_OK &&
                archive_write_header(output->compressor, entry) == ARCHIVE_OK;
    archive_entry_free(entry);
    return good;
}

Output *output_open(const char *path, Error *error) {
    g_autoptr(Output) output = g_new0(Output, 1);
    path = cluster_rank() > 0 ? "/dev/null" : path;
    bool standard = !path || strcmp(path, "-") == 0;
    output->name = g_strdup(standard ? "standard output" : path);
    output->descriptor = standard ? dup(STDOUT_FILENO) : open_file(output, path);
    output->is_terminal = output->descriptor >= 0 && isatty(output->descriptor);
    const Compression *compression = compression_of(output->name);
    if (output->descriptor < 0 || (compression && !start_compressor(output, compression))) {
        fail_writing(output, error);
        return NULL;
    }
    return g_steal_pointer(&output);
}

Buffer *output_buffer(Output *output) {
    return &output->buffer;
}

static bool write_out(Output *output, Text bytes, Error *error) {
    if (output->is_terminal) {
        progress_end();
    }
    bool good = output->compressor && bytes.length > 0
                    ? archive_write_data(output->compressor, bytes.bytes, bytes.length) >= 0
                    : write_fully(output->descriptor, bytes.bytes, bytes.length);
    return good || fail_writing(output, error);
}

bool output_flush(Output *output, Error *error) {
    Text bytes = buffer_text(&output->buffer);
    output->buffer.count = 0;
    return write_out(output, bytes, error);
}

bool output_drain(Output *output, Error *error) {
    return output->buffer.count < DRAIN_SIZE || output_flush(output, error);
}

bool output_finish(Output *output, Error *error) {
    if (!output_flush(output, error)) {
        return false;
    }
    if (output->compressor && archive_write_close(output->compressor) != ARCHIVE_OK) {
        return fail_writing(output, error);
    }
    if (output->draft &&
        (fsync(output->descriptor) != 0 || rename(output->draft, output->target) != 0)) {
        return fail_writing(output, error);
    }
    leftover_forget(output->draft);
    g_clear_pointer(&output->draft, g_free);
    return true;
}

void output_free(Output *output) {
    if (output->compressor) {
        archive_write_free(output->compressor);
    }
    if (output->descriptor >= 0) {
        close(output->descriptor);
    }
    if (output->draft) {
        unlink(output->draft);
        leftover_forget(output->draft);
    }
    array_free(&output->buffer);
    g_free(output->draft);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}

bool output_write_file(const char *path, Text bytes, Error *error) {
    g_autoptr(Output) output = output_open(path, error);
    return output && write_out(output, bytes, error) && output_finish(output, error);
}
