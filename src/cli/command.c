#include "cli/command.h"

#include <omp.h>

#include "base/cluster.h"
#include "cli/console.h"
#include "cli/output_check.h"

enum { THREAD_LIMIT = 1024 };

/* Owns the strings of all options. */
static GPtrArray *option_strings;

void invocation_free(Invocation *invocation) {
    g_strfreev(invocation->operands);
}

static void add_table(GOptionContext *context, const GOptionEntry *table) {
    g_option_context_add_main_entries(context, table, NULL);
}

static void keep_strings(const GOptionEntry *table) {
    option_strings = option_strings ? option_strings : g_ptr_array_new();
    for (; table->long_name; table++) {
        if (table->arg == G_OPTION_ARG_FILENAME || table->arg == G_OPTION_ARG_FILENAME_ARRAY) {
            g_ptr_array_add(option_strings, *(void **)table->arg_data);
        }
    }
}

static bool read_seed(const char *text, uint64_t *seed, Error *error) {
    return !text || g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, seed, NULL) ||
           fail_usage(error, "--seed takes a whole number from 0 up, not \"%s\"", text);
}

bool command_parse(const Command *command, const GOptionEntry *const *tables, int count,
                   char **arguments, Invocation *invocation, Error *error) {
    *invocation = (Invocation){.seed = 1};
    const char *seed = NULL;
    const char *threads = NULL;
    const GOptionEntry common[] = {
        OPTION("seed", &seed, "N", "Seed of all random choices (default 1)"),
        OPTION("threads", &threads, "N", "Threads to use (default: one per core)"),
        FLAG("quiet", &invocation->quiet, "Print no notices and no progress"),
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands, NULL, NULL},
        END_OF_OPTIONS};
    g_autofree char *program = g_strconcat("reshare ", command->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);
    for (size_t i = 0; tables[i]; i++) {
        add_table(context, tables[i]);
    }
    add_table(context, common);
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, &count, &arguments, &cause)) {
        return fail_usage(error, "%s", cause->message);
    }
    for (size_t i = 0; tables[i]; i++) {
        keep_strings(tables[i]);
    }
    keep_strings(common);
    invocation->operand_count = invocation->operands ? g_strv_length(invocation->operands) : 0;
    uint32_t thread_count = (uint32_t)omp_get_max_threads();
    if (!check_outputs(tables, invocation, error) || !read_seed(seed, &invocation->seed, error) ||
        !option_count("threads", threads, 1, THREAD_LIMIT, &thread_count, error)) {
        return false;
    }
    omp_set_num_threads((int)thread_count);
    if (!invocation->quiet && cluster_rank() == 0) {
        console_listen();
    }
    return true;
}
