#include <omp.h>

#include "base/random.h"
#include "npy.h"
#include "support/support.h"
#include "text/doc2vec.h"
#include "text/vector_files.h"

enum { SUBJECTS = 12, SUBJECT_WORDS = 50, VOCABULARY = SUBJECTS * SUBJECT_WORDS };

static Doc2Vec *fit_with_threads(int threads) {
    omp_set_num_threads(threads);
    g_auto(WordLists) corpus = {0};
    Random random = random_stream(1, 0);
    for (uint32_t text = 0; text < 1200; text++) {
        for (size_t i = 0; i < 15; i++) {
            array_push(&corpus.words,
                       text % SUBJECTS * SUBJECT_WORDS + random_below(&random, SUBJECT_WORDS));
        }
        word_lists_end(&corpus);
    }
    return doc2vec_fit(&corpus, VOCABULARY, (Doc2VecParameters){.epochs = 20, .seed = 1});
}

static float cosine(const Doc2Vec *model, uint32_t first, uint32_t second) {
    g_auto(Vectors) rows = vectors_of(doc2vec_dimensions(model), 2);
    for (size_t row = 0; row < 2; row++) {
        uint32_t start = row ? second : first;
        const uint32_t words[] = {start, start + 1, NO_ID, start + 2, start + 3, start + 4};
        doc2vec_infer(model, (WordList){words, 6}, vectors_row(&rows, row));
    }
    return lanes_dot(vectors_row(&rows, 0), vectors_row(&rows, 1), rows.stride);
}

START_TEST(texts_on_one_subject_are_close_without_a_word_in_common) {
    g_autoptr(Doc2Vec) model = fit_with_threads(1);
    ck_assert_float_eq_tol(cosine(model, 0, 0), 1, 1e-5F);
    for (uint32_t first = 0; first + SUBJECT_WORDS < VOCABULARY; first += SUBJECT_WORDS) {
        ck_assert_float_gt(cosine(model, first, first + 20), 0.9F);
        ck_assert_float_lt(cosine(model, first, first + SUBJECT_WORDS), 0.6F);
    }
}

START_TEST(the_thread_count_changes_no_byte) {
    g_autoptr(Doc2Vec) one = fit_with_threads(1);
    g_autoptr(Doc2Vec) three = fit_with_threads(3);
    g_auto(Buffer) first = {0};
    g_auto(Buffer) second = {0};
    doc2vec_save(one, &first, NULL);
    doc2vec_save(three, &second, NULL);
    ck_assert(text_equal(buffer_text(&first), buffer_text(&second)));
}

static const char *const word_vector_files[] = {
    "3 2\r\nThé 1 2 \r\nat name 3 -4e-1 \r\nthe 9 9 \r\n", "The 1 2\n\nat name\t3\t-0.4\nthe 9 9",
    "Our vectors\nword V1 V2\n \"the\" 1 2\ncut\xC3 5 5\n \"at name\" 3 -0.4\n",
    "the\t1\t2\nat name\t3\t-0.4\n", "word,a,b\nthe,1,2\nat name,3,-0.4\n"};

START_TEST(word_vectors_read_with_or_without_a_header) {
    write_file("v.txt", word_vector_files[_i]);
    g_auto(Names) words = {0};
    g_auto(Vectors) vectors = {0};
    ck_assert(word_vectors_read("v.txt", (WordChoice){0}, &words, &vectors, &(Error){0}));
    ck_assert_uint_eq(vectors_count(&vectors), 2);
    ck_assert_float_eq(vectors_row(&vectors, names_find(&words, text_of("the")))[1], 2);
    ck_assert_float_eq(vectors_row(&vectors, names_find(&words, text_of("at name")))[1], -0.4F);
}

static bool is_word(const void *wanted, Text word) {
    return text_is(word, wanted);
}

START_TEST(past_the_first_words_only_those_wanted_are_kept) {
    write_file("v.txt", "a 1 2\nb 3 4\nC 5 6\nd 7 8\n");
    g_auto(Names) words = {0};
    g_auto(Vectors) vectors = {0};
    WordChoice choice = {1, is_word, "c"};
    ck_assert(word_vectors_read("v.txt", choice, &words, &vectors, &(Error){0}));
    ck_assert_uint_eq(vectors_count(&vectors), 2);
    ck_assert_float_eq(vectors_row(&vectors, names_find(&words, text_of("c")))[0], 5);
}

START_TEST(bad_word_vectors_name_their_cause) {
    static const char *const cases[][2] = {
        {"a 1 2\nb 1\n", "line 2: expected a word and 2"},
        {"a 1 2\nb 1 2 3\n", "line 2: the line has more numbers"},
        {"5 2\na 1 2\n", "cut short"},
        {"", "no word vectors"}};
    write_file("v.txt", cases[_i][0]);
    g_auto(Names) words = {0};
    g_auto(Vectors) vectors = {0};
    Error error = {0};
    ck_assert(!word_vectors_read("v.txt", (WordChoice){0}, &words, &vectors, &error));
    assert_contains(error.message, cases[_i][1]);
}

START_TEST(arrays_of_each_width_and_order_give_the_same_rows) {
    const struct {
        const char *header;
        const void *numbers;
        size_t size;
    } files[] = {
        {"{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }", (float[]){3, -4, 0, 2}, 16},
        {"{'descr': '<f8', 'fortran_order': True, 'shape': (2, 2), }", (double[]){3, 0, -4, 2}, 32},
        {"{'descr': '<f2', 'fortran_order': False, 'shape': (2, 2), }",
         (uint16_t[]){0x4200, 0xC400, 0, 0x4000}, 8}};
    g_auto(Vectors) vectors = {0};
    Error error = {0};
    write_npy(files[_i].header, files[_i].numbers, files[_i].size - 1);
    ck_assert(!npy_read("v.npy", &vectors, &error));
    assert_contains(error.message, "cut short");
    write_npy(files[_i].header, files[_i].numbers, files[_i].size);
    must_run("gzip -k v.npy");
    ck_assert(npy_read(_i ? "v.npy" : "v.npy.gz", &vectors, &(Error){0}));
    ck_assert_float_eq(vectors_row(&vectors, 0)[1], -0.8F);
    ck_assert_float_eq(vectors_row(&vectors, 1)[1], 1);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, texts_on_one_subject_are_close_without_a_word_in_common);
    tcase_add_test(tests, the_thread_count_changes_no_byte);
    add_test_for_each(tests, word_vectors_read_with_or_without_a_header, word_vector_files);
    tcase_add_test(tests, past_the_first_words_only_those_wanted_are_kept);
    tcase_add_loop_test(tests, bad_word_vectors_name_their_cause, 0, 4);
    tcase_add_loop_test(tests, arrays_of_each_width_and_order_give_the_same_rows, 0, 3);
}
