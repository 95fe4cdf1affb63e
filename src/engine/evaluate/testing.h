/* The second half of evaluation_run(): streams the test rows past the fitted entries. */
#pragma once

#include "engine/evaluate/evaluation.h"

/* Also notes the rows' outcomes, fills the digest and writes the plan's predictions. The ranks of a
 * cluster divide each batch of rows, for both the features and the scores. */
bool score_test_rows(Evaluation *evaluation, Error *error);
