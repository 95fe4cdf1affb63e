/* What the commands share: their entry in the program, their options, and their output. */
#pragma once

#include "base/output.h"
#include "cli/option_values.h"

typedef struct {
    const char *name;
    const char *operands; /* as in the usage line: "DATA -o MODEL" */
    const char *summary;
    const char *examples; /* lines of their own */
    bool (*run)(int count, char **arguments, Error *error);
} Command;

/* The options that every command takes, and the words that are not options. */
typedef struct {
    uint64_t seed;
    gboolean quiet;
    char **operands; /* ends with NULL */
    size_t operand_count;
} Invocation;

void invocation_free(Invocation *invocation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_free)

/* Parses a command's arguments. `tables` ends with NULL, and each table with END_OF_OPTIONS. It
 * handles --help, --seed, --threads and --quiet itself. Strings that it stores in options last
 * until the program ends. */
bool command_parse(const Command *command, const GOptionEntry *const *tables, int count,
                   char **arguments, Invocation *invocation, Error *error);

/* Entries of an option table. A value arrives as a `const char *`, for option_values.h. */
#define OPTION(name, target, placeholder, help)                                                    \
    { name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder }
#define FLAG(name, target, help)                                                                   \
    { name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL }
#define OUTPUT_OPTION(target, placeholder, help)                                                   \
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, target, help, placeholder }
#define JSON_FLAG(target) FLAG("json", target, "Write JSON instead of a table")
#define END_OF_OPTIONS G_OPTION_ENTRY_NULL
