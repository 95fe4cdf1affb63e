/* Who shares a story next. A net scores each candidate on the shortlist, and "someone else"; the
 * softmax of the scores is the chance of being the very next. */
#pragma once

#include "base/random.h"
#include "forecast/net.h"
#include "forecast/shortlist.h"

/* Starts as {0}, and may be filled again and again. */
typedef struct {
    Shortlist list;
    Floats chances;    /* by place in the list; they leave over the chance of someone else */
    Indices busiest;   /* persons, by how many stories they had shared */
    size_t busiest_at; /* when History had this many shares */
} Standings;

/* With an unfitted net, the chances are only guesses. */
void standings_fill(Standings *standings, const Net *net, const History *history,
                    const Prefix *prefix);

/* The user's rank, from 1, among the `population` users who have not shared the story; a tie takes
 * its middle rank. Those off the list come last, by how many stories they have shared. Ranks past
 * `limit` may be given as infinity. */
double standings_rank(const Standings *standings, const History *history, const Prefix *prefix,
                      Id user, size_t population, size_t limit);

typedef struct {
    Id user;
    float p; /* NaN for a user off the shortlist, or without a fitted net */
} NextSharer;

typedef ARRAY(NextSharer) NextSharers;

/* Replaces `next` by the `limit` likeliest next sharers of a story that History has. */
void next_sharers(Standings *standings, const Net *net, const History *history, Id story,
                  size_t limit, NextSharers *next);

void standings_free(Standings *standings);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Standings, standings_free)

/* What the net learns from. Starts as {.random = ...}. */
typedef struct {
    Random random;
    Standings scratch;
    Floats rows;
    Floats weights; /* for each row, how many candidates it stands for */
    Indices starts; /* of each example, whose first row is the true next sharer's */
} RankerLesson;

enum { RANKER_EXAMPLES = 16000 }; /* about as many as are worth their time */

/* The prefix's turns go on to the next sharer's. */
void ranker_lesson_add(RankerLesson *lesson, const History *history, const Prefix *prefix);

/* Adds some of the prefixes that a stream of `shares` offers in time order, more of the later, and
 * says whether it took this one. */
bool ranker_lesson_offer(RankerLesson *lesson, const History *history, const Prefix *prefix,
                         size_t shares);

/* Leaves the net unfitted if there are too few examples. */
void ranker_fit(Net *net, RankerLesson *lesson);

bool ranker_load(Net *net, Packed saved);

void ranker_lesson_free(RankerLesson *lesson);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RankerLesson, ranker_lesson_free)
