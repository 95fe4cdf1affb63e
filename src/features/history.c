#include "features/history.h"

#include "features/exposures.h"
#include "features/ties.h"

const char *const ties_names[] = {"follows", "inferred", "both", NULL};

static Id enter_person(History *history, Id user) {
    Id *person = array_slot(&history->person_of, user, NO_ID);
    if (*person == NO_ID) {
        *person = (Id)history->people.count;
        array_push(&history->people,
                   (Person){.user = user, .vertex = NO_ID, .profile = blank_event.profile});
    }
    return *person;
}

static Story *enter_story(History *history, Id story) {
    return array_slot(&history->stories, story, (Story){0});
}

uint32_t story_enter(Story *story, Id user) {
    uint32_t contact = map_enter(&story->contact_of, user, (uint32_t)story->contacts.count)->value;
    if (contact == story->contacts.count) {
        array_push(&story->contacts, contact_blank());
    }
    return contact;
}

static void update_profile(Profile *profile, const Event *event) {
    Event known = {.profile = *profile};
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const Field *field = &event_fields[i];
        bool in_profile = field->offset - offsetof(Event, profile) < sizeof(Profile);
        if (in_profile && field_is_set(field, event)) {
            *(double *)field_in(field, &known) = *(double *)field_in(field, event);
        }
    }
    *profile = known.profile;
}

static void count_overlap(const History *history, Story *story, const Person *sharer) {
    for (size_t back = 0; back < person_recent_count(sharer); back++) {
        Id other = sharer->recent[back];
        uint32_t common = ++map_enter(&story->overlap, other, 0)->value;
        story->overlap_mass += overlap_weight(common, &history->stories.items[other]) -
                               overlap_weight(common - 1, &history->stories.items[other]);
    }
}

static void infer_tie(History *history, const Event *event, const Story *story) {
    const Share *previous = history_latest(history, &story->shares, 1);
    Id source = event->source;
    if (source == NO_ID && previous) {
        source = history->people.items[previous->person].user;
    }
    if (source != NO_ID && source != event->user) {
        ties_follow(history, event->user, source);
    }
}

static const Share *apply_share(History *history, const Event *event) {
    Story *story = enter_story(history, event->story);
    uint32_t contact = story_enter(story, event->user);
    if (story->contacts.items[contact].share != NO_ID) {
        return NULL;
    }
    Id person = enter_person(history, event->user);
    Person *sharer = &history->people.items[person];
    if (sharer->vertex == NO_ID) {
        sharer->vertex = (uint32_t)history->actors.count;
        array_push(&history->actors, person);
        ties_wake(history, person);
    }
    uint32_t index = (uint32_t)history->shares.count;
    array_push(&history->shares, (Share){event->time, event->story, person, event->source,
                                         (uint32_t)story->shares.count});
    const Share *share = &history->shares.items[index];
    ties_credit(history, share);
    count_overlap(history, story, sharer);
    story->contacts.items[contact].share = index;
    array_push(&story->shares, index);
    array_push(&sharer->shares, index);
    memmove(sharer->recent + 1, sharer->recent, (RECENT_STORIES - 1) * sizeof(Id));
    sharer->recent[0] = event->story;
    decayed_add(&sharer->activity, 1, share->time, history_horizon(history));
    exposures_make(history, share);
    if (history->settings.ties != TIES_FOLLOWS) {
        infer_tie(history, event, story);
    }
    return share;
}

const Share *history_apply(History *history, const Event *event) {
    history->exposures.count = 0;
    bool follows_count = history->settings.ties != TIES_INFERRED && event->user != event->source;
    if (event->type == EVENT_SHARE) {
        return apply_share(history, event);
    }
    if (event->type == EVENT_FOLLOW && follows_count) {
        ties_follow(history, event->user, event->source);
    } else if (event->type == EVENT_UNFOLLOW && follows_count) {
        ties_unfollow(history, event->user, event->source);
    } else if (event->type == EVENT_STORY) {
        Story *story = enter_story(history, event->story);
        story->label = event->label.length > 0 ? label_of(event->label) : story->label;
    } else if (event->type == EVENT_PROFILE) {
        Id person = enter_person(history, event->user);
        update_profile(&history->people.items[person].profile, event);
    } else if (event->type == EVENT_POST) {
        enter_person(history, event->user);
    } else if (event->type == EVENT_REPLY) {
        enter_person(history, event->user);
        enter_story(history, event->story);
    }
    return NULL;
}

void person_free(Person *person) {
    array_free(&person->shares);
    array_free(&person->audience);
    array_free(&person->followees);
}

void story_free(Story *story) {
    array_free(&story->shares);
    array_free(&story->contacts);
    map_free(&story->contact_of);
    map_free(&story->overlap);
}

void history_free(History *history) {
    for (size_t i = 0; i < history->people.count; i++) {
        person_free(&history->people.items[i]);
    }
    for (size_t i = 0; i < history->stories.count; i++) {
        story_free(&history->stories.items[i]);
    }
    follower_graph_free(&history->graph);
    array_free(&history->person_of);
    array_free(&history->people);
    array_free(&history->actors);
    map_free(&history->tie_of);
    array_free(&history->stories);
    array_free(&history->shares);
    array_free(&history->exposures);
}
