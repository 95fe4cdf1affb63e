/* Expected values are SciPy 1.17's and scikit-learn 1.9's, or are worked out beside the test. */

#include "base/order.h"
#include "base/random.h"
#include "news/contrast.h"
#include "news/distances.h"
#include "news/reduction.h"
#include "news/sparse_svm.h"
#include "news/two_means.h"
#include "news/umass.h"
#include "support/support.h"

START_TEST(distances_agree_with_scipy) {
    const float expected[DISTANCE_COUNT] = {0.4F,       0.5099020F, 0.26F,     0.3063709F,
                                            0.3273838F, 0.3213947F, 0.5156818F};
    float found[DISTANCE_COUNT];
    distances_between((float[]){0.5F, 0.3F, 0.2F}, (float[]){0.1F, 0.6F, 0.3F}, 3, found);
    for (size_t i = 0; i < DISTANCE_COUNT; i++) {
        ck_assert_float_eq_tol(found[i], expected[i], 1e-6F);
    }
}

START_TEST(both_tests_agree_with_scipy_and_need_enough_values) {
    const float fake[] = {1, 2, NAN, 2, 4, 7}, real[] = {2, 3, 5, 6, 8, 9, 9};
    g_auto(Contrast) contrast = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(fake); i++) {
        contrast_add(&contrast, LABEL_FAKE, fake[i]);
    }
    contrast_settle(&contrast);
    ck_assert(isnan(contrast.t_p) && isnan(contrast.u_p) && isnan(contrast.of_real.mean));
    for (size_t i = 0; i < G_N_ELEMENTS(real); i++) {
        contrast_add(&contrast, LABEL_REAL, real[i]);
    }
    contrast_settle(&contrast);
    ck_assert_double_eq_tol(contrast.of_fake.mean, 3.2, 1e-9);
    ck_assert_double_eq(contrast.of_real.median, 6);
    ck_assert_double_eq_tol(contrast.t, -1.853184520, 1e-8);
    ck_assert_double_eq_tol(contrast.t_p, 0.094779127, 1e-8);
    ck_assert_double_eq(contrast.u, 7);
    ck_assert_double_eq_tol(contrast.u_p, 0.101342336, 1e-8);
}

START_TEST(pca_and_svd_agree_with_scikit_learn) {
    const Table table = {(float[]){1, 0, 2, 3, 1, 0, 0, 2, 2, 4, 4, 1}, 4, 3};
    const float pca[] = {-2.0041F, -0.5642F, 0.6484F, -1.5914F,
                         -1.5642F, 1.4257F,  2.9199F, 0.7299F};
    const float svd[] = {1.2389F, 1.1271F, 2.7975F, -1.3079F, 1.8145F, 2.1258F, 5.7145F, -0.279F};
    float by_pca[8], by_svd[8];
    reduce_by_pca(table, by_pca);
    reduce_by_svd(table, by_svd);
    for (size_t i = 0; i < 8; i++) {
        ck_assert_float_eq_tol(by_pca[i], pca[i], 1e-3F);
        ck_assert_float_eq_tol(by_svd[i], svd[i], 1e-3F);
    }
}

START_TEST(nmf_recovers_the_weights_of_two_parts) {
    /* The parts are (0.6, 0.8, 0) and (0, 0, 1). */
    const Table table = {(float[]){3, 4, 0, 0, 0, 2, 1.2F, 1.6F, 1, 6, 8, 0}, 4, 3};
    const float weights[] = {5, 0, 0, 2, 2, 1, 10, 0};
    float points[8];
    reduce_by_nmf(table, points);
    for (size_t i = 0; i < 8; i++) {
        ck_assert_float_eq_tol(points[i], weights[i], 0.02F);
    }
}

START_TEST(tsne_and_k_means_keep_two_clouds_apart) {
    enum { ROWS = 120, COLUMNS = 11 };
    float values[ROWS * COLUMNS], points[2 * ROWS];
    uint8_t clouds[ROWS], clusters[ROWS];
    Random random = random_stream(1, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        uint8_t cloud = clouds[i / COLUMNS] = i / COLUMNS % 2;
        values[i] = (float)random_normal(&random) + 4 * (float)cloud;
    }
    reduce_by_tsne((Table){values, ROWS, COLUMNS}, points);
    two_means((Table){points, ROWS, 2}, 1, clusters);
    ck_assert_double_eq(purity_of(clusters, clouds, ROWS), 1);
    ck_assert_double_eq(purity_of((uint8_t[]){0, 0, 0, 1, 1}, (uint8_t[]){1, 1, 0, 1, 1}, 5), 0.8);
}

START_TEST(tsne_does_not_collapse_a_single_cloud) {
    enum { ROWS = 100, COLUMNS = 30 };
    float values[ROWS * COLUMNS], points[2 * ROWS];
    Random random = random_stream(1, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        values[i] = (float)random_normal(&random);
    }
    reduce_by_tsne((Table){values, ROWS, COLUMNS}, points);
    ck_assert_float_gt(quantile(points, 2 * ROWS, 0.9) - quantile(points, 2 * ROWS, 0.1), 1);
}

START_TEST(umass_counts_the_texts_that_words_share) {
    /* Word 0 is in four texts, word 1 in two of them, and word 2 in one of those. */
    const uint32_t lengths[] = {3, 2, 1, 1};
    g_auto(WordLists) texts = {0};
    for (size_t text = 0; text < 4; text++) {
        for (uint32_t word = 0; word < lengths[text]; word++) {
            array_push(&texts.words, word);
        }
        word_lists_end(&texts);
    }
    g_autoptr(Lda) model = lda_fit(&texts, 3, (LdaParameters){1, 1, 1}, &(Error){0});
    g_auto(WordLists) texts_with = texts_by_word(&texts, 3);
    ck_assert_double_eq_tol(umass_coherence(model, &texts_with),
                            (log(3.0 / 4) + log(2.0 / 4) + log(2.0 / 2)) / 3, 1e-9);
}

/* The first two rows share the weight u, and the loss u^2 / 2 + 1.5 (1 - u)^2 + 0.5 (1 + u)^2 is
 * least at 0.4. The third lies past its margin. For the last, v^2 / 2 + 0.5 (1 + 2 v)^2 is least
 * at -0.4. */
START_TEST(the_svm_finds_the_least_squared_hinge_loss) {
    const SparseRow rows[] = {{&(SparseCell){0, 1}, 1, 1, 1.5F},
                              {&(SparseCell){0, 1}, 1, -1, 0.5F},
                              {&(SparseCell){0, 4}, 1, 1, 1},
                              {&(SparseCell){2, 2}, 1, -1, 0.5F}};
    g_autofree float *weights = sparse_svm_fit(rows, G_N_ELEMENTS(rows), 3);
    ck_assert_float_eq_tol(weights[0], 0.4F, 0.03F);
    ck_assert_float_eq(weights[1], 0);
    ck_assert_float_eq_tol(weights[2], -0.4F, 0.03F);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_svm_finds_the_least_squared_hinge_loss);
    tcase_add_test(tests, distances_agree_with_scipy);
    tcase_add_test(tests, both_tests_agree_with_scipy_and_need_enough_values);
    tcase_add_test(tests, pca_and_svd_agree_with_scikit_learn);
    tcase_add_test(tests, nmf_recovers_the_weights_of_two_parts);
    tcase_add_test(tests, tsne_and_k_means_keep_two_clouds_apart);
    tcase_add_test(tests, tsne_does_not_collapse_a_single_cloud);
    tcase_add_test(tests, umass_counts_the_texts_that_words_share);
}
