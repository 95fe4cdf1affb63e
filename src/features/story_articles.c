#include "features/story_articles.h"

static void update(Articles *articles, Text *fact, Text news) {
    if (news.length > 0) {
        *fact = articles_keep(articles, text_trim(news));
    }
}

/* `positions` goes by story. */
static Article *enter_story(const Timeline *timeline, Id story, Indices *positions,
                            Articles *stories) {
    Id *position = array_slot(positions, story, NO_ID);
    if (*position == NO_ID) {
        *position = (Id)stories->count;
        articles_add(stories, (Article){.id = names_text(&timeline->catalog.stories, story)});
    }
    return &stories->items[*position];
}

bool story_articles_gather(const Timeline *timeline, double until, Articles *stories,
                           Articles *replies, Error *error) {
    Indices positions = {0};
    g_auto(TimelineCursor) cursor = timeline_open_without_ties(timeline);
    Event event;
    while (timeline_next(&cursor, &event, error) && event_moment(&event) <= until) {
        if (event.type == EVENT_STORY) {
            Article *story = enter_story(timeline, event.story, &positions, stories);
            update(stories, &story->title, event.title);
            update(stories, &story->text, event.text);
            update(stories, &story->url, event.url);
            if (event.label.length > 0) {
                story->label = label_of(event.label);
                story->other_label = story->label == LABEL_NONE;
            }
        } else if (event.type == EVENT_REPLY && replies) {
            enter_story(timeline, event.story, &positions, stories);
            articles_add(replies,
                         (Article){.text = event.text, .story = positions.items[event.story]});
        }
    }
    array_free(&positions);
    return !failed(error);
}
