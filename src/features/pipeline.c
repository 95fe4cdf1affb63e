#include "features/pipeline.h"

#include "base/cluster.h"

typedef struct {
    const GroupLesson *lesson;
    ARRAY(const FeatureGroup *) kinds; /* those with something to learn */
    Buffer *learnt;                    /* by kind */
} GroupFitting;

static void fit_group(const void *context, size_t index, void *error) {
    const GroupFitting *fitting = context;
    fitting->kinds.items[index]->fit(fitting->lesson, &fitting->learnt[index], error);
}

/* The ranks of a cluster divide the groups. */
static void fit_groups(const GroupFitting *fitting, Error *error) {
    size_t count = fitting->kinds.count;
    g_autofree Error *errors = g_new0(Error, count);
    cluster_each(&(Jobs){NULL, count, fit_group, fitting, .side_by_side = false}, errors,
                 sizeof *errors);
    for (size_t i = 0; i < count && !failed(error); i++) {
        *error = errors[i];
        if (count > 1) {
            cluster_join(&fitting->learnt[i]);
        }
    }
}

bool pipeline_fit(const GroupLesson *lesson, unsigned sources, Buffer *learnt, Error *error) {
    GroupFitting fitting = {.lesson = lesson};
    size_t count = 0;
    for (size_t i = 0; feature_groups[i]; i++) {
        count += group_suits(feature_groups[i], sources);
        if (feature_groups[i]->fit && group_suits(feature_groups[i], sources)) {
            array_push(&fitting.kinds, feature_groups[i]);
        }
    }
    g_autofree Buffer *parts = fitting.learnt = g_new0(Buffer, count);
    fit_groups(&fitting, error);
    array_free(&fitting.kinds);
    pack_map(learnt, NULL, count);
    for (size_t i = 0, part = 0; feature_groups[i]; i++) {
        if (!group_suits(feature_groups[i], sources)) {
            continue;
        }
        pack_text(learnt, NULL, text_of(feature_groups[i]->name));
        if (feature_groups[i]->fit) {
            buffer_add_text(learnt, buffer_text(&parts[part]));
            buffer_free(&parts[part++]);
        } else {
            pack_truth(learnt, NULL, true);
        }
    }
    return !failed(error);
}

/* Returns the first of the new columns. */
static size_t add_columns(Pipeline *pipeline, const Features *features, const char *prefix) {
    size_t first = pipeline->features.count;
    for (size_t i = 0; i < features->count; i++) {
        Feature feature = features->items[i];
        g_autofree char *name = g_strconcat(prefix, feature.name, NULL);
        feature.name = g_intern_string(name);
        array_push(&pipeline->features, feature);
    }
    return first;
}

static void lay_out_columns(Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        Stage *stage = &pipeline->stages.items[i];
        stage->share_column = add_columns(pipeline, &stage->group.features[OF_SHARE], "");
        stage->influencer_column =
            add_columns(pipeline, &stage->group.features[OF_USER], "influencer_");
    }
    pipeline->shared_columns = pipeline->features.count;
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        Stage *stage = &pipeline->stages.items[i];
        stage->follower_column =
            add_columns(pipeline, &stage->group.features[OF_USER], "follower_");
        stage->row_column = add_columns(pipeline, &stage->group.features[OF_ROW], "");
    }
}

static void extend(Records *records, size_t count) {
    size_t size = records->size * count;
    if (size > records->bytes.count) {
        size_t added = size - records->bytes.count;
        memset(buffer_room(&records->bytes, added), 0, added);
        records->bytes.count = size;
    }
}

Pipeline *pipeline_new(const Settings *settings, Catalog *catalog, Text learnt,
                       const GroupOptions *options, Error *error) {
    g_autoptr(Pipeline) pipeline = g_new0(Pipeline, 1);
    pipeline->history = (History){.settings = *settings, .catalog = catalog};
    g_auto(Unpacker) unpacker = {0};
    Packed groups = NULL;
    if (unpack_next(&unpacker, &learnt, &groups) != UNPACKED) {
        fail(error, "the model's feature groups are damaged");
        return NULL;
    }
    for (size_t i = 0; feature_groups[i]; i++) {
        GroupSetup setup = {catalog, packed_member(groups, feature_groups[i]->name), options};
        if (!setup.learnt) {
            continue;
        }
        array_push(&pipeline->stages, (Stage){.kind = feature_groups[i],
                                              .group.history = &pipeline->history,
                                              .learnt_hash = packed_hash(setup.learnt)});
        Group *group = &pipeline->stages.items[pipeline->stages.count - 1].group;
        if (!feature_groups[i]->start(group, &setup, error)) {
            return NULL;
        }
        extend(&group->overall, 1);
    }
    lay_out_columns(pipeline);
    return g_steal_pointer(&pipeline);
}

void pipeline_free(Pipeline *pipeline) {
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        Stage *stage = &pipeline->stages.items[i];
        if (stage->kind->stop && stage->group.own) {
            stage->kind->stop(&stage->group);
        }
        for (size_t subject = 0; subject < SUBJECT_COUNT; subject++) {
            array_free(&stage->group.features[subject]);
        }
        array_free(&stage->group.people.bytes);
        array_free(&stage->group.stories.bytes);
        array_free(&stage->group.overall.bytes);
    }
    array_free(&pipeline->stages);
    array_free(&pipeline->features);
    array_free(&pipeline->share_values);
    history_free(&pipeline->history);
    g_free(pipeline);
}

const Share *pipeline_apply(Pipeline *pipeline, const Event *event) {
    const History *history = &pipeline->history;
    const Share *share = pipeline->share = history_apply(&pipeline->history, event);
    pipeline->share_values.count = 0;
    if (is_tie(event->type) || (event->type == EVENT_SHARE && !share)) {
        return NULL;
    }
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        Stage *stage = &pipeline->stages.items[i];
        extend(&stage->group.people, history->people.count);
        extend(&stage->group.stories, history->stories.count);
        if (stage->kind->observe) {
            stage->kind->observe(&stage->group, event, share);
        }
    }
    return share;
}

static void describe_share(Pipeline *pipeline) {
    const Share *share = pipeline->share;
    float *values = array_reserve(&pipeline->share_values, pipeline->shared_columns);
    pipeline->share_values.count = pipeline->shared_columns;
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        Stage *stage = &pipeline->stages.items[i];
        if (stage->kind->describe_share) {
            stage->kind->describe_share(&stage->group, share, values + stage->share_column);
        }
        if (stage->kind->describe_user) {
            stage->kind->describe_user(&stage->group, share, share->person,
                                       values + stage->influencer_column);
        }
    }
}

void pipeline_describe(Pipeline *pipeline, const Exposure *exposure, float *values) {
    if (pipeline->share_values.count == 0) {
        describe_share(pipeline);
    }
    memcpy(values, pipeline->share_values.items, pipeline->shared_columns * sizeof *values);
    bool acted = exposure->person != NO_ID;
    for (size_t i = pipeline->shared_columns; !acted && i < pipeline->features.count; i++) {
        values[i] = NAN;
    }
    for (size_t i = 0; i < pipeline->stages.count; i++) {
        const Stage *stage = &pipeline->stages.items[i];
        if (stage->kind->describe_user && acted) {
            stage->kind->describe_user(&stage->group, pipeline->share, exposure->person,
                                       values + stage->follower_column);
        }
        if (stage->kind->describe_row) {
            stage->kind->describe_row(&stage->group, pipeline->share, exposure,
                                      values + stage->row_column);
        }
    }
}
