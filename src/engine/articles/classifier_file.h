/* The file of a story classifier. */
#pragma once

#include "news/classifier.h"

/* Fails if the sentences' vectors alone would be too much for the file, which spares the fitting.
 */
bool classifier_file_fits(const Selection *articles, const ClassifierPlan *plan, Error *error);

bool classifier_file_write(const Classifier *classifier, const char *path, Error *error);
Classifier *classifier_file_read(const char *path, Error *error);
