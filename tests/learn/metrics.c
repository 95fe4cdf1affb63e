#include "support/support.h"

#include <math.h>

#include "learn/metrics.h"
#include "learn/reference.h"

START_TEST(metrics_match_scikit_learn) {
    g_autoptr(Ranking) ranking = ranking_new(SCORE, ROWS);
    assert_close(auroc(ranking, EVENT, NULL), 0.68055556);
    assert_close(average_precision(ranking, EVENT, NULL), 0.72797619);
    assert_close(brier(SCORE, EVENT, NULL, ROWS), 0.24125);
    assert_close(log_loss(SCORE, EVENT, NULL, ROWS), 0.65260267);
    assert_close(auroc(ranking, EVENT, WEIGHT), 0.61538462);
    assert_close(average_precision(ranking, EVENT, WEIGHT), 0.58011696);
    assert_close(brier(SCORE, EVENT, WEIGHT, ROWS), 0.25136364);
    assert_close(log_loss(SCORE, EVENT, WEIGHT, ROWS), 0.68392173);
}
END_TEST

START_TEST(one_class_no_rows_or_a_missing_score_give_nan) {
    g_autoptr(Ranking) two = ranking_new(SCORE, 2);
    ck_assert(isnan(auroc(two, EVENT, NULL)) && isnan(average_precision(two, EVENT, NULL)));
    g_autoptr(Ranking) none = ranking_new(SCORE, 0);
    ck_assert(isnan(auroc(none, EVENT, NULL)) && isnan(brier(SCORE, EVENT, NULL, 0)));
    g_autoptr(Ranking) missing = ranking_new((float[]){1, NAN, 2}, 3);
    ck_assert(isnan(auroc(missing, EVENT, NULL)));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, metrics_match_scikit_learn);
    tcase_add_test(tests, one_class_no_rows_or_a_missing_score_give_nan);
}
