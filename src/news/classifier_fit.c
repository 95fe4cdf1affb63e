/* Fits the story classifier: first the examiner, which needs no labels, then the judges. */

#include "base/meter.h"
#include "news/classifier.h"

/* Families that topics are fitted to and that the forests learn from. Searching each for its
 * sources would take quadratic time, and more of them gain little. All of them are sources, and all
 * teach the word model. */
enum { EXAMINED_LIMIT = 5000 };

/* Topics are dropped where the articles have no bodies to give them. */
static void fit_examiner(Classifier *classifier, const Families *families,
                         const ClassifierPlan *plan) {
    Examiner *examiner = &classifier->examiner;
    const Selection *firsts = &classifier->firsts;
    examiner->methods = plan->methods;
    if (examiner_uses(examiner, METHOD_TOPICS)) {
        Selection examined = {firsts->items, MIN(firsts->count, EXAMINED_LIMIT), 0};
        ThemePlan theme_plan = theme_plan_for_vectors(plan->seed);
        examiner->themes = themes_fit(&examined, &theme_plan, &(Error){0});
        examiner->methods ^= examiner->themes ? 0 : 1U << METHOD_TOPICS;
    }
    if (examiner_uses(examiner, METHOD_ATTRIBUTION)) {
        Doc2VecParameters parameters = {.dimensions = plan->dimensions, .seed = plan->seed};
        Embedder *embedder =
            plan->embedder ? embedder_share(plan->embedder) : embedder_fit(firsts, parameters);
        examiner->sources = sources_new(families, embedder, plan->other_sites);
    }
    if (examiner_uses(examiner, METHOD_WORDS)) {
        examiner->grams = gram_glossary_of(firsts);
    }
}

static bool fit_judges(Classifier *classifier, const Docket *docket, Error *error) {
    Error errors[FOLDS + 1] = {0};
    size_t first = classifier->only_new_articles ? NO_FOLD : 0;
    g_autoptr(Meter) meter = meter_new("Learning the labels", NO_FOLD + 1 - first);
#pragma omp parallel for schedule(dynamic) if (first < NO_FOLD)
    for (size_t fold = first; fold <= NO_FOLD; fold++) {
        judge_fit(&classifier->judges[fold], docket, fold, &errors[fold]);
        meter_step(meter);
    }
    for (size_t fold = first; fold <= NO_FOLD && !failed(error); fold++) {
        *error = errors[fold];
    }
    return !failed(error);
}

/* By family. The caller frees each, and the list. */
static Evidence *examine(const Examiner *examiner, const Families *families, size_t examined) {
    Id count = (Id)families->list.count;
    Evidence *evidence = g_new0(Evidence, count);
    g_autoptr(Meter) meter = meter_new("Examining the articles", examined);
#pragma omp parallel for schedule(dynamic)
    for (Id family = 0; family < count; family++) {
        const Gist *article = families->list.items[family].first;
        if (family < examined) {
            evidence[family] = evidence_of_source(examiner, article, family);
            meter_step(meter);
        } else {
            evidence[family].grams = gram_counts_of(&examiner->grams, article);
        }
    }
    return evidence;
}

static bool learn_labels(Classifier *classifier, const Families *families,
                         const ClassifierPlan *plan, Error *error) {
    const Examiner *examiner = &classifier->examiner;
    size_t count = families->list.count, examined = MIN(count, EXAMINED_LIMIT);
    g_autofree Evidence *evidence = examine(examiner, families, examined);
    Docket docket = {examiner, families, evidence, examined, plan->threshold, plan->seed};
    bool good = fit_judges(classifier, &docket, error);
    for (size_t family = 0; family < count; family++) {
        evidence_free(&evidence[family]);
    }
    return good;
}

Classifier *classifier_fit(const Selection *articles, const ClassifierPlan *plan, Error *error) {
    g_auto(Families) families = families_of(articles);
    if (!families_suffice(&families, LEAST_OF_A_LABEL, error)) {
        return NULL;
    }
    g_autoptr(Classifier) classifier = g_new0(Classifier, 1);
    classifier->only_new_articles = plan->only_new_articles;
    classifier->roster = roster_of(&families);
    classifier->firsts = families_firsts(&families);
    fit_examiner(classifier, &families, plan);
    if (classifier->examiner.methods == 0) {
        error_set(error, ERROR_DATA, "the articles have no words to find topics in");
        return NULL;
    }
    return learn_labels(classifier, &families, plan, error) ? g_steal_pointer(&classifier) : NULL;
}
