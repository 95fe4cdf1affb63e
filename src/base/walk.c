#include "base/walk.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/compression.h"
#include "base/notice.h"
#include "base/open_file.h"

enum { ARCHIVE_DEPTH_LIMIT = 3, FOLDER_DEPTH_LIMIT = 32 };

typedef struct {
    Input *input;
    FileVisitor visit;
    void *context;
    int folder_depth, archive_depth;
    BarPart part; /* a folder divides its own evenly among its entries */
} Walk;

/* What libarchive pulls its bytes from. */
typedef struct {
    ByteSource source;
    char block[64 * 1024];
} ArchiveFeed;

static ssize_t read_nothing(G_GNUC_UNUSED void *context, G_GNUC_UNUSED char *bytes,
                            G_GNUC_UNUSED size_t room, G_GNUC_UNUSED Error *error) {
    return 0;
}

static ssize_t read_failure(void *cause, G_GNUC_UNUSED char *bytes, G_GNUC_UNUSED size_t room,
                            Error *error) {
    *error = *(const Error *)cause;
    return -1;
}

static bool fail_unpacking(struct archive *archive, Error *error) {
    const char *cause = archive_error_string(archive);
    return fail(error, "cannot unpack it (%s)", cause ? cause : "it is damaged or cut short");
}

static ssize_t read_entry(void *archive, char *bytes, size_t room, Error *error) {
    ssize_t count = archive_read_data(archive, bytes, room);
    if (count < 0) {
        fail_unpacking(archive, error);
        return -1;
    }
    return count;
}

static la_ssize_t feed_archive(struct archive *archive, void *context, const void **block) {
    ArchiveFeed *feed = context;
    Error error = {0};
    ssize_t count =
        feed->source.read(feed->source.context, feed->block, sizeof feed->block, &error);
    if (count < 0) {
        archive_set_error(archive, EIO, "%s", error.message);
    }
    *block = feed->block;
    return count;
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* An archive's paths may lead through . or .., and a folder's listing holds them. */
static bool is_hidden(const char *path) {
    for (Text rest = text_of(path); rest.length > 0;) {
        Text part = text_cut(&rest, "/");
        bool dotted = part.length > 1 && part.bytes[0] == '.' && !text_is(part, "..");
        if (dotted || text_is(part, "__MACOSX")) {
            return true;
        }
    }
    return last_part(path)[0] == '.';
}

static bool is_within(const Walk *walk) {
    return walk->folder_depth + walk->archive_depth > 0;
}

static bool visit_bytes(Walk *walk, const char *path, ByteSource source, Error *error) {
    const char *whole = last_part(path);
    const Compression *compression = compression_of(whole);
    size_t suffix = compression ? strlen(compression->suffix) : 0;
    g_autofree char *name = g_strndup(whole, strlen(whole) - suffix);
    input_start(walk->input, path, source);
    WalkedFile file = {walk->input, name, !is_within(walk)};
    return walk->visit(walk->context, &file, error);
}

/* A file cannot be opened, for the cause in `error`. Where it may be one of a crawl's millions,
 * the visitor meets that failure on reading, and decides what it costs. */
static bool fail_opening(Walk *walk, const char *path, Error *error) {
    if (!is_within(walk) || !strstr(last_part(path), ".json")) {
        return fail_at(error, "%s", path);
    }
    Error cause = *error;
    error->kind = ERROR_NONE;
    return visit_bytes(walk, path, (ByteSource){&cause, read_failure}, error);
}

static bool walk_bytes(Walk *walk, const char *path, ByteSource source, Error *error);

static bool walk_entries(Walk *walk, const char *path, struct archive *archive, Error *error) {
    ByteSource entry_bytes = {archive, read_entry};
    struct archive_entry *entry;
    int status;
    while ((status = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
           status == ARCHIVE_WARN) {
        if (archive_format(archive) == ARCHIVE_FORMAT_RAW) {
            return visit_bytes(walk, path, entry_bytes, error);
        }
        const char *name = archive_entry_pathname(entry);
        if (!name || archive_entry_filetype(entry) != AE_IFREG || is_hidden(name)) {
            continue;
        }
        g_autofree char *inner = g_strconcat(path, "/", name, NULL);
        walk->archive_depth++;
        bool good = walk_bytes(walk, inner, entry_bytes, error);
        walk->archive_depth--;
        if (!good) {
            return false;
        }
    }
    if (status != ARCHIVE_EOF) {
        return fail_unpacking(archive, error) || fail_opening(walk, path, error);
    }
    return archive_format(archive) != ARCHIVE_FORMAT_EMPTY ||
           visit_bytes(walk, path, (ByteSource){NULL, read_nothing}, error);
}

static bool walk_bytes(Walk *walk, const char *path, ByteSource source, Error *error) {
    bool foreign = name_ends_with(path, FOREIGN_TABLES);
    if (foreign && !is_within(walk)) {
        return fail(error, "%s: this kind of file cannot be read; save it as CSV in UTF-8", path);
    }
    /* A crawl has millions of small JSON files, and libarchive's set-up costs more than they do. */
    bool small_json = is_within(walk) && g_str_has_suffix(path, ".json");
    if (foreign || small_json || walk->archive_depth >= ARCHIVE_DEPTH_LIMIT) {
        return visit_bytes(walk, path, source, error);
    }
    struct archive *archive = archive_read_new();
    compression_support_all(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip_streamable(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    g_autofree ArchiveFeed *feed = g_new(ArchiveFeed, 1);
    feed->source = source;
    bool good = archive_read_open(archive, feed, NULL, feed_archive, NULL) == ARCHIVE_OK
                    ? walk_entries(walk, path, archive, error)
                    : fail_unpacking(archive, error) || fail_opening(walk, path, error);
    archive_read_free(archive);
    return good;
}

static bool walk_file(Walk *walk, int descriptor, const char *path, Error *error) {
    OpenFile file = {descriptor, walk->part, 0};
    return walk_bytes(walk, path, open_file_bytes(&file), error);
}

static int is_visible(const struct dirent *entry) {
    return !is_hidden(entry->d_name);
}

static int compare_entries(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool walk_path(Walk *walk, int parent, const char *name, const char *path, bool known_file,
                      Error *error);

static bool walk_folder(Walk *walk, int folder, const char *path, Error *error) {
    if (walk->folder_depth >= FOLDER_DEPTH_LIMIT) {
        return fail(error, "%s: folders nest deeper than %d", path, FOLDER_DEPTH_LIMIT);
    }
    struct dirent **entries;
    int count = scandirat(folder, ".", &entries, is_visible, compare_entries);
    if (count < 0) {
        return fail(error, "%s: %s", path, g_strerror(errno));
    }
    bool good = true;
    BarPart whole = walk->part;
    walk->folder_depth++;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (good) {
            walk->part = (BarPart){whole.start + whole.width * i / count, whole.width / count};
            show_reading(walk->part, 0);
            g_autofree char *inner =
                g_strconcat(path, g_str_has_suffix(path, "/") ? "" : "/", name, NULL);
            good = walk_path(walk, folder, name, inner, entries[i]->d_type == DT_REG, error);
        }
        free(entries[i]);
    }
    walk->folder_depth--;
    free(entries);
    return good;
}

/* Opens `name` within `parent`, which spares the kernel a walk down the whole `path`. */
static bool walk_path(Walk *walk, int parent, const char *name, const char *path, bool known_file,
                      Error *error) {
    struct stat status = {.st_mode = S_IFREG};
    if (!known_file && fstatat(parent, name, &status, 0) != 0) {
        return fail(error, "%s", g_strerror(errno)) || fail_opening(walk, path, error);
    }
    if (walk->folder_depth > 0 && !S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) {
        return true;
    }
    int descriptor = openat(parent, name, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail(error, "%s", g_strerror(errno)) || fail_opening(walk, path, error);
    }
    bool good = (S_ISDIR(status.st_mode) ? walk_folder : walk_file)(walk, descriptor, path, error);
    close(descriptor);
    return good;
}

bool walk_files(const char *path, const char *encoding, FileVisitor visit, void *context,
                Error *error) {
    g_autoptr(Input) input = input_new(encoding, error);
    if (!input) {
        return false;
    }
    Walk walk = {input, visit, context, .part = {0, 1}};
    bool good = strcmp(path, "-") == 0 ? walk_file(&walk, STDIN_FILENO, "standard input", error)
                                       : walk_path(&walk, AT_FDCWD, path, path, false, error);
    progress_end();
    return good;
}

bool name_ends_with(const char *name, const char *suffixes) {
    size_t length = strlen(name);
    for (Text rest = text_of(suffixes); rest.length > 0;) {
        Text suffix = text_cut(&rest, " ");
        if (suffix.length <= length &&
            g_ascii_strncasecmp(name + length - suffix.length, suffix.bytes, suffix.length) == 0) {
            return true;
        }
    }
    return false;
}
