#include "engine/articles/classifier_file.h"

#include "base/input.h"
#include "engine/model_file.h"

static const ModelKind kind = {"news", 1, "news train"};

static bool check_size(size_t bytes, Error *error) {
    return bytes < INPUT_LIMIT ||
           fail(error,
                "the classifier would take %zu MB or more, and the limit is %zu; use fewer "
                "articles, "
                "vectors of fewer dimensions, or --methods without attribution",
                bytes >> 20, INPUT_LIMIT >> 20);
}

bool classifier_file_fits(const Selection *articles, const ClassifierPlan *plan, Error *error) {
    if (!(plan->methods >> METHOD_ATTRIBUTION & 1)) {
        return true;
    }
    g_auto(Families) families = families_of(articles);
    size_t sentences = 0;
    for (size_t i = 0; i < families.list.count; i++) {
        sentences += families.list.items[i].first->sentences.count;
    }
    size_t dimensions = plan->embedder ? embedder_dimensions(plan->embedder) : plan->dimensions;
    return check_size(sentences * dimensions * sizeof(float), error);
}

bool classifier_file_write(const Classifier *classifier, const char *path, Error *error) {
    g_auto(Buffer) saved = {0};
    classifier_save(classifier, &saved, NULL);
    return check_size(saved.count, error) &&
           model_file_write(path, &kind, buffer_text(&saved), error);
}

Classifier *classifier_file_read(const char *path, Error *error) {
    g_auto(ModelFile) file = {0};
    if (!model_file_read(&file, path, &kind, error)) {
        return NULL;
    }
    Classifier *classifier = classifier_load(file.root, error);
    if (!classifier) {
        error_prefix(error, "%s", path);
    }
    return classifier;
}
