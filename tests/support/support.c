#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/folder.h"
#include "base/json_repair.h"
#include "base/leftovers.h"

enum { TIMEOUT_SECONDS = 900 };

void write_file(const char *path, const char *contents) {
    ck_assert(folder_add_file(path, text_of(contents), &(Error){0}));
}

char *read_file(const char *path) {
    char *contents = NULL;
    ck_assert_msg(g_file_get_contents(path, &contents, NULL, NULL), "cannot read %s", path);
    return contents;
}

void outcome_free(Outcome *outcome) {
    g_free(outcome->out);
    g_free(outcome->err);
}

static Outcome run_line(char *line) {
    char *arguments[] = {"/bin/sh", "-c", line, NULL};
    Outcome outcome = {0};
    ck_assert(g_spawn_sync(NULL, arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &outcome.out,
                           &outcome.err, &outcome.status, NULL));
    outcome.status = WIFEXITED(outcome.status) ? WEXITSTATUS(outcome.status) : -1;
    ck_assert_msg(!strstr(outcome.err, "Sanitizer") && !strstr(outcome.err, "runtime error"),
                  "%s: %.1500s", line, outcome.err);
    return outcome;
}

Outcome run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return run_line(line);
}

char *output_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(Outcome) outcome = run_line(line);
    ck_assert_msg(outcome.status == 0, "%s: %.1500s", line, outcome.err);
    return g_steal_pointer(&outcome.out);
}

void assert_output(const char *command, const char *expected) {
    g_autofree char *output = output_of("%s", command);
    ck_assert_msg(strcmp(output, expected) == 0, "%.500s printed\n%.1500s\nand not\n%.1500s",
                  command, output, expected);
}

void assert_refused(const char *command, int status, const char *cause) {
    g_auto(Outcome) outcome = run("%s", command);
    ck_assert_msg(outcome.status == status, "%s: exit %d, %.1500s", command, outcome.status,
                  outcome.err);
    assert_contains(outcome.err, cause);
}

void assert_contains(const char *text, const char *part) {
    ck_assert_msg(strstr(text, part), "\"%s\" is not in \"%.1500s\"", part, text);
}

static JsonValue step_into(JsonValue value, const char *step) {
    if (!json_is_list(value)) {
        return json_member(value, step);
    }
    JsonCursor items = json_items(value);
    for (long left = strtol(step, NULL, 10); left >= 0; left--) {
        if (!json_next_item(&items, &value)) {
            return (JsonValue){0};
        }
    }
    return value;
}

double number_at(const char *json, const char *path) {
    g_autoptr(JsonParser) parser = json_parser_new();
    Error error = {0};
    JsonValue value;
    ck_assert_msg(json_parse(parser, text_of(json), &value, &error), "%s", error.message);
    g_auto(Buffer) repaired = {0};
    ck_assert_msg(!json_repair(text_of(json), &repaired), "the JSON is not strict");
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++) {
        value = step_into(value, *step);
    }
    Scalar scalar = json_scalar(value);
    return scalar.kind == SCALAR_ABSENT || scalar.kind == SCALAR_TEXT ? NAN : scalar.number;
}

static void enter_new_folder(void) {
    char folder[] = "test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
}

int main(int count, char **arguments) {
    g_autofree char *program_folder = g_path_get_dirname(RESHARE_PROGRAM);
    g_autofree char *path = g_strconcat(program_folder, ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, true);
    g_autofree char *root = g_dir_make_tmp("reshare-tests-XXXXXX", NULL);
    if (count < 1 || !root || chdir(root) != 0) {
        return EXIT_FAILURE;
    }
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, enter_new_folder, NULL);
    add_tests(tests);
    Suite *suite = suite_create(arguments[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    remove_tree(root);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
