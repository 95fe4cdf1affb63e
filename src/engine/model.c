#include "engine/model.h"

#include "engine/learners.h"
#include "engine/model_file.h"
#include "forecast/foresight.h"

static const ModelKind KIND = {"sharing", 1, "train"};

Model *model_new(void) {
    Model *model = g_new0(Model, 1);
    model->foresight = g_new0(Foresight, 1);
    return model;
}

static void save_settings(const Settings *settings, Buffer *out) {
    pack_map(out, "settings", 6);
    pack_text(out, "ties", text_of(ties_names[settings->ties]));
    pack_whole(out, "min_history", settings->min_history);
    pack_whole(out, "max_fanout", settings->max_fanout);
    pack_number(out, "horizon", settings->horizon);
    pack_whole(out, "seed", settings->seed);
    pack_text(out, "timezone", text_of(settings->timezone));
}

bool model_save(const Model *model, const char *path, Error *error) {
    g_auto(Buffer) out = {0};
    pack_map(&out, NULL, 8);
    save_settings(&model->settings, &out);
    pack_number(&out, "until", model->until);
    pack_array(&out, "groups", &model->groups);
    pack_names(&out, "features", &model->features);
    pack_array(&out, "filled", &model->filled);
    predictor_save(&model->whether, "whether", &out);
    predictor_save(&model->when, "when", &out);
    foresight_save(model->foresight, "foresight", &out);
    return model_file_write(path, &KIND, buffer_text(&out), error);
}

static uint64_t whole_member(Packed map, const char *key) {
    return packed_scalar(packed_member(map, key)).magnitude;
}

static bool load_settings(Settings *settings, Packed saved) {
    int ties = text_choice(packed_text(saved, "ties"), ties_names, TIES_UNDECIDED);
    Text zone = packed_text(saved, "timezone");
    *settings = (Settings){.ties = (Ties)ties,
                           .min_history = (uint32_t)whole_member(saved, "min_history"),
                           .max_fanout = (uint32_t)whole_member(saved, "max_fanout"),
                           .horizon = packed_number(saved, "horizon"),
                           .seed = whole_member(saved, "seed")};
    g_snprintf(settings->timezone, sizeof settings->timezone, "%.*s", TEXT_SHOWN(zone));
    return ties >= 0 && settings->max_fanout > 0 && settings->horizon > 0 &&
           isfinite(settings->horizon);
}

static bool load_parts(Model *model, Packed saved, Error *error) {
    size_t columns = packed_count(packed_member(saved, "features"));
    packed_names(saved, "features", &model->features);
    model->until = packed_number(saved, "until");
    packed_array(saved, "groups", &model->groups);
    packed_array(saved, "filled", &model->filled);
    if (!load_settings(&model->settings, packed_member(saved, "settings")) || isnan(model->until) ||
        names_count(&model->features) != columns || model->filled.count != columns) {
        return fail(error, "its settings are damaged");
    }
    return foresight_load(model->foresight, packed_member(saved, "foresight"), error) &&
           predictor_load(&model->whether, packed_member(saved, "whether"), columns, error) &&
           predictor_load(&model->when, packed_member(saved, "when"), columns, error);
}

Model *model_load(const char *path, Error *error) {
    g_auto(ModelFile) file = {0};
    if (!model_file_read(&file, path, &KIND, error)) {
        return NULL;
    }
    g_autoptr(Model) model = model_new();
    model->checksum = file.checksum;
    if (!load_parts(model, file.root, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    return g_steal_pointer(&model);
}

void model_free(Model *model) {
    buffer_free(&model->groups);
    names_free(&model->features);
    array_free(&model->filled);
    predictor_free(&model->whether);
    predictor_free(&model->when);
    g_free(model->foresight);
    g_free(model);
}
