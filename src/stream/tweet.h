/* Reads the tweets and users of Twitter's API v1.1. Texts point into the JSON. */
#pragma once

#include "base/json_reader.h"
#include "stream/event.h"
#include "stream/snapshots.h"

typedef struct {
    uint64_t id; /* rises with time; 0 if the tweet has none */
    double time;
    Text text;          /* of the original if this is a retweet, whose own text is cut */
    JsonValue user;     /* absent in some timelines */
    JsonValue original; /* absent unless this is a retweet */
} Tweet;

bool tweet_read(JsonValue json, Tweet *tweet, Error *error);

/* The id of a user or a tweet: its `id_str`, or else its `id`. Empty if it has neither. */
bool twitter_id(JsonValue json, char digits[NUMBER_ROOM], Text *id, Error *error);

/* The id of a user, who must have one. */
bool twitter_user(JsonValue user, Names *users, Id *id, Error *error);

/* Fills the counts, flags and bio of a profile event. */
bool twitter_profile(JsonValue user, Event *profile, Error *error);

/* The marks of a tweet, of what it retweets or quotes, and of its links. */
Marks tweet_marks(JsonValue json);
void marks_add_link(Marks *marks, Text link);

/* 0 unless the id is all digits. */
uint64_t tweet_id_number(Text id);

/* The time inside an id made since November 2010, or else NaN. */
double tweet_id_time(uint64_t id);
