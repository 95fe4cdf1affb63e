#include "base/open_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/notice.h"

void show_reading(BarPart part, double fraction) {
    enum { STEPS = 1000 };
    progress("Reading", (size_t)((part.start + part.width * fraction) * (STEPS - 1)), STEPS);
}

static void show_bytes_read(const OpenFile *file) {
    struct stat status;
    if (fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        show_reading(file->part, (double)file->bytes_read / (double)status.st_size);
        return;
    }
    g_autofree char *task = g_strdup_printf("Reading: %zu MB so far", file->bytes_read >> 20);
    progress_open_ended(task);
}

static ssize_t read_descriptor(void *context, char *bytes, size_t room, Error *error) {
    OpenFile *file = context;
    ssize_t count = TEMP_FAILURE_RETRY(read(file->descriptor, bytes, room));
    if (count < 0) {
        fail(error, "%s", g_strerror(errno));
        return -1;
    }
    size_t megabytes = file->bytes_read >> 20;
    file->bytes_read += (size_t)count;
    if (file->bytes_read >> 20 > megabytes) {
        show_bytes_read(file);
    }
    return count;
}

ByteSource open_file_bytes(OpenFile *file) {
    return (ByteSource){file, read_descriptor};
}
