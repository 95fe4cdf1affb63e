#include "cli/output_check.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cluster.h"

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static const char *path_given(const GOptionEntry *entry) {
    const char *path = entry->arg == G_OPTION_ARG_FILENAME ? *(char **)entry->arg_data : NULL;
    return path && strcmp(path, "-") != 0 && !g_str_has_prefix(path, "/dev/") ? path : NULL;
}

static bool writes_a_file(const GOptionEntry *entry) {
    static const char *const names[] = {"output", "predictions", "report", "svg",
                                        "reach",  "trace",       NULL};
    return path_given(entry) && g_strv_contains(names, entry->long_name);
}

/* An output that is a folder is made with all the folders on its way. */
static bool check_place(const GOptionEntry *output, Error *error) {
    const char *path = path_given(output);
    if (cluster_rank() > 0 || strcmp(output->arg_description, "DIR") == 0) {
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    int cause = g_file_test(path, G_FILE_TEST_IS_DIR) ? EISDIR : 0;
    if (!g_file_test(path, G_FILE_TEST_EXISTS) && access(folder, W_OK) != 0) {
        cause = errno;
    }
    return cause == 0 || fail(error, "cannot write %s: %s", path, g_strerror(cause));
}

static bool check_output(const GOptionEntry *output, const GOptionEntry *const *tables,
                         const Invocation *invocation, Error *error) {
    const char *path = path_given(output);
    bool clashes = false;
    for (size_t i = 0; i < invocation->operand_count; i++) {
        clashes |= is_same_file(path, invocation->operands[i]);
    }
    for (size_t i = 0; tables[i]; i++) {
        for (const GOptionEntry *other = tables[i]; other->long_name; other++) {
            clashes |= other != output && path_given(other) &&
                       (is_same_file(path, path_given(other)) ||
                        (writes_a_file(other) && strcmp(path, path_given(other)) == 0));
        }
    }
    return !clashes || fail_usage(error, "--%s would replace %s, which the command also uses",
                                  output->long_name, path);
}

bool check_outputs(const GOptionEntry *const *tables, const Invocation *invocation, Error *error) {
    for (size_t i = 0; tables[i]; i++) {
        for (const GOptionEntry *entry = tables[i]; entry->long_name; entry++) {
            if (writes_a_file(entry) &&
                !(check_place(entry, error) && check_output(entry, tables, invocation, error))) {
                return false;
            }
        }
    }
    return true;
}
