/* Finds the command that the user named, runs it, and turns its result into an exit status. */

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/cluster.h"
#include "base/leftovers.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/endings.h"

enum { EXIT_FAILED = 1, EXIT_USAGE = 2 };

#define COMMAND(name) extern const Command name##_command;
#include "cli/commands.def"
#undef COMMAND

#define COMMAND(name) &name##_command,
static const Command *const commands[] = {
#include "cli/commands.def"
    NULL};

static void print_usage(FILE *file) {
    fputs("Predicts whether and when followers reshare news, and simulates its spread.\n\n"
          "Usage: reshare COMMAND [OPTION...]\n\n",
          file);
    for (size_t i = 0; commands[i]; i++) {
        Text summary = text_of(commands[i]->summary);
        Text first_line = text_cut(&summary, "\n");
        fprintf(file, "  %-9s %.*s\n", commands[i]->name, (int)first_line.length, first_line.bytes);
    }
    fputs("\n`reshare COMMAND --help` gives a command's options and examples.\n", file);
}

static void give_up(void) {
    if (cluster_rank() == 0) {
        console_say("another rank ended early; every rank must see the same files, and only the "
                    "first gets standard input");
    }
    leftovers_remove();
    cluster_leave();
    exit(cluster_rank() == 0 ? EXIT_FAILED : 0);
}

/* Under mpirun, rank 0 runs the other commands alone. */
static bool divides_among_ranks(const Command *command) {
    static const char *const names[] = {"simulate", "seeds", "contain", "fit", "train", "evaluate"};
    return text_choice(text_of(command->name), names, G_N_ELEMENTS(names)) >= 0;
}

static int run_command(const Command *command, int count, char **arguments) {
    if (!cluster_start(give_up) && cluster_rank() == 0) {
        console_say("this build has no MPI, so the first rank does all the work");
    }
    if (!divides_among_ranks(command)) {
        cluster_end(false);
    }
    if (cluster_rank() > 0 && !cluster_is_dividing()) {
        return 0;
    }
    Error error = {0};
    bool succeeded = command->run(count, arguments, &error);
    /* One rank speaks for all that failed, and mpirun passes on its status. */
    if (cluster_end(!succeeded) != cluster_rank()) {
        return 0;
    }
    console_say(error.message);
    if (error.kind == ERROR_USAGE) {
        fprintf(stderr, "Try `reshare %s --help`.\n", command->name);
        return EXIT_USAGE;
    }
    return EXIT_FAILED;
}

/* These hand out work to threads thousands of times a second. */
static bool has_brief_tasks(const Command *command) {
    static const char *const names[] = {"demo",     "features", "train", "evaluate", "replay",
                                        "forecast", "next",     "fit",   "news",     "serve"};
    return text_choice(text_of(command->name), names, G_N_ELEMENTS(names)) >= 0;
}

/* OpenMP's threads spin for milliseconds between tasks, which halves the speed on cores that are
 * shared, as a server's are with its clients. Only the environment at the start can change that. */
static void restart_with_less_spinning(const Command *command, char **arguments) {
    if (!has_brief_tasks(command) || g_getenv("OMP_WAIT_POLICY") || g_getenv("GOMP_SPINCOUNT")) {
        return;
    }
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (program && g_setenv("GOMP_SPINCOUNT", command == &serve_command ? "0" : "3000", true)) {
        execv(program, arguments);
    }
}

int main(int count, char **arguments) {
    setlocale(LC_CTYPE, "C.UTF-8");
    endings_prepare();
    if (count < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    const char *name = arguments[1];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return 0;
    }
    if (strcmp(name, "--version") == 0) {
        puts("reshare " RESHARE_VERSION);
        return 0;
    }
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            restart_with_less_spinning(commands[i], arguments);
            return run_command(commands[i], count - 1, arguments + 1);
        }
    }
    g_autofree char *message =
        g_strdup_printf("there is no command \"%s\"; `reshare --help` lists them", name);
    console_say(message);
    return EXIT_USAGE;
}
