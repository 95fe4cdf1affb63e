/* The fuzz targets without a fuzzer: each gets its seeds, what fuzzing once found, and seeded
 * changes to the seeds. */

#include "support/support.h"

#include <glob.h>
#include <omp.h>

#include "base/random.h"
#include "targets.h"

/* For each seed. Large and tiny ones get fewer, to keep the test quick. */
enum { CHANGES = 40, LARGE = 100000 };

static void change(Buffer *bytes, Random *random) {
    static const char special[] = "\"',;\t\n\r{}[]%#-.09e\xFF\xC3\xDD";
    g_assert(bytes->items && bytes->count > 0);
    size_t at = random_below(random, (uint32_t)bytes->count);
    size_t length = MIN(bytes->count - at, 16);
    switch (random_below(random, 4)) {
    case 0:
        bytes->items[at] = (char)random_below(random, 256);
        break;
    case 1:
        bytes->items[at] = special[random_below(random, sizeof special)];
        break;
    case 2:
        memmove(bytes->items + random_below(random, (uint32_t)(bytes->count - length + 1)),
                bytes->items + at, length);
        break;
    default:
        bytes->count = at + 1;
    }
}

static void try_changes(const Target *target, Text seed) {
    Random random = random_stream(1, seed.length);
    int rounds = seed.length > LARGE ? 2 : (int)MIN(seed.length, CHANGES);
    for (int round = 0; round < rounds; round++) {
        g_auto(Buffer) bytes = {0};
        buffer_add_text(&bytes, seed);
        for (int count = 0; count <= round % 3; count++) {
            change(&bytes, &random);
        }
        target_run(target, buffer_text(&bytes));
    }
}

/* Returns the number of files. */
static size_t try_files(const Target *target, const char *folder, bool good) {
    g_autofree char *pattern = g_strconcat(folder, target->name, "/*", NULL);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *contents = NULL;
        size_t length;
        ck_assert(g_file_get_contents(found.gl_pathv[i], &contents, &length, NULL));
        bool accepted = target_run(target, (Text){contents, length});
        if (good) {
            ck_assert_msg(accepted, "%s was refused", found.gl_pathv[i]);
            try_changes(target, (Text){contents, length});
        }
    }
    globfree(&found);
    return count;
}

START_TEST(every_parser_accepts_its_seeds_and_survives_changes_to_them) {
    omp_set_num_threads(1);
    g_autofree char *build = g_path_get_dirname(RESHARE_PROGRAM);
    g_autofree char *resources = g_build_filename(build, "share/reshare", NULL);
    g_setenv("RESHARE_RESOURCES", resources, true);
    must_run(SOURCE_DIR "/fuzz/make-seeds");
    for (size_t i = 0; target_at(i); i++) {
        ck_assert_uint_gt(try_files(target_at(i), "seeds/", true), 0);
        try_files(target_at(i), SOURCE_DIR "/fuzz/findings/", false);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_parser_accepts_its_seeds_and_survives_changes_to_them);
}
