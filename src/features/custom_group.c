/* The user's own numbers about users and stories: those columns that the training data has. */

#include "features/group.h"

enum { OF_PROFILES, OF_STORIES, OWNER_KINDS };
static const char *const keys[OWNER_KINDS] = {"users", "stories"};

/* Zero when it is unknown. */
typedef struct {
    float value;
    bool known;
} Slot;

static size_t owner_kind(const Event *event) {
    return event->type == EVENT_STORY ? OF_STORIES : OF_PROFILES;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool fit(const GroupLesson *lesson, Buffer *learnt, Error *error) {
    g_autoptr(GPtrArray) of_profiles = g_ptr_array_new();
    g_autoptr(GPtrArray) of_stories = g_ptr_array_new();
    GPtrArray *names[OWNER_KINDS] = {of_profiles, of_stories};
    g_auto(Map) seen = {0};
    g_auto(TimelineCursor) cursor = timeline_open_without_ties(lesson->timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) && event_moment(&event) <= lesson->until) {
        for (size_t i = 0; i < event.custom_count; i++) {
            Id column = event.custom[i].column;
            if (map_add(&seen, pair_key(event.type, column), 0)) {
                Text name = names_text(&lesson->timeline->catalog.columns, column);
                g_ptr_array_add(names[owner_kind(&event)], (char *)name.bytes);
            }
        }
    }
    pack_map(learnt, NULL, OWNER_KINDS);
    for (size_t kind = 0; kind < OWNER_KINDS; kind++) {
        g_ptr_array_sort(names[kind], compare_names);
        pack_list(learnt, keys[kind], names[kind]->len);
        for (size_t i = 0; i < names[kind]->len; i++) {
            pack_text(learnt, NULL, text_of(names[kind]->pdata[i]));
        }
    }
    return !failed(error);
}

/* The group's own part is a map from pair_key(kind, column) to a position in the records. */
static bool start(Group *group, const GroupSetup *setup, G_GNUC_UNUSED Error *error) {
    Map *positions = group->own = g_new0(Map, 1);
    for (uint32_t kind = 0; kind < OWNER_KINDS; kind++) {
        Packed names = packed_member(setup->learnt, keys[kind]);
        for (uint32_t i = 0; i < packed_count(names); i++) {
            Text column = packed_scalar(packed_item(names, i)).text;
            map_add(positions, pair_key(kind, names_add(&setup->catalog->columns, column)), i);
            g_autofree char *name =
                g_strdup_printf("%scustom_%.*s", kind == OF_STORIES ? "story_" : "",
                                (int)column.length, column.bytes);
            Feature feature = {name, "custom", keys[kind], 0, 0};
            group_declare(group, kind == OF_STORIES ? OF_SHARE : OF_USER, &feature, 1);
        }
    }
    group->people.size = group->features[OF_USER].count * sizeof(Slot);
    group->stories.size = group->features[OF_SHARE].count * sizeof(Slot);
    return true;
}

static void stop(Group *group) {
    map_free(group->own);
    g_free(group->own);
}

static void observe(Group *group, const Event *event, G_GNUC_UNUSED const Share *share) {
    for (size_t i = 0; i < event->custom_count; i++) {
        size_t kind = owner_kind(event);
        uint32_t position = map_get(group->own, pair_key((uint32_t)kind, event->custom[i].column));
        if (position != MAP_ABSENT) {
            Slot *slots =
                kind == OF_STORIES
                    ? record_at(&group->stories, event->story)
                    : record_at(&group->people, history_person(group->history, event->user));
            slots[position] = (Slot){event->custom[i].value, true};
        }
    }
}

static void copy_slots(const Records *records, size_t index, float *values) {
    for (size_t i = 0; i < records->size / sizeof(Slot); i++) {
        const Slot *slots = record_at(records, index);
        values[i] = slots[i].known ? slots[i].value : NAN;
    }
}

static void describe_story(Group *group, const Share *share, float *values) {
    copy_slots(&group->stories, share->story, values);
}

static void describe_user(const Group *group, G_GNUC_UNUSED const Share *share, Id person,
                          float *values) {
    copy_slots(&group->people, person, values);
}

const FeatureGroup custom_group = {.name = "custom",
                                   .needs = SOURCE_CUSTOM,
                                   .fit = fit,
                                   .start = start,
                                   .observe = observe,
                                   .describe_share = describe_story,
                                   .describe_user = describe_user,
                                   .stop = stop};
