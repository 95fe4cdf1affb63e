#include "news/reactions.h"

#include <math.h>

#include "base/meter.h"

const char *const reaction_names[REACTION_COUNT] = {"reply_similarity", "post_similarity",
                                                    "sentiment"};

typedef struct {
    float replies, embedded, rated; /* counts */
    float sentiment;                /* a sum */
} Thread;

static Vectors embed_texts(const Gists *texts, const Embedder *embedder) {
    Vectors vectors = vectors_of(embedder_dimensions(embedder), texts->count);
    g_autoptr(Meter) meter = meter_new("Embedding replies", texts->count);
#pragma omp parallel for schedule(dynamic, 64)
    for (size_t i = 0; i < texts->count; i++) {
        const Indices *words = &texts->items[i].words.words;
        embedder_embed(embedder, (WordList){words->items, words->count}, vectors_row(&vectors, i));
        meter_step(meter);
    }
    return vectors;
}

static void add_reply(Thread *thread, float *sum, const Gist *reply, const float *vector,
                      size_t dimensions) {
    thread->replies++;
    thread->embedded += vector_is_zero(vector, dimensions) ? 0.0F : 1.0F;
    for (size_t i = 0; i < dimensions; i++) {
        sum[i] += vector[i];
    }
    if (!isnan(reply->sentiment)) {
        thread->rated++;
        thread->sentiment += reply->sentiment;
    }
}

/* The square of a sum of unit vectors is their number plus the cosines of all ordered pairs. */
static void add_thread(ReactionStudy *study, Label label, Thread thread, const float *sum,
                       const float *post, size_t stride) {
    float count = thread.embedded;
    float values[REACTION_COUNT] = {
        count > 1 ? (lanes_dot(sum, sum, stride) - count) / (count * (count - 1)) : NAN,
        count > 0 && !vector_is_zero(post, stride) ? lanes_dot(sum, post, stride) / count : NAN,
        thread.rated > 0 ? thread.sentiment / thread.rated : NAN};
    for (size_t i = 0; i < REACTION_COUNT; i++) {
        contrast_add(&study->contrasts[i], label, values[i]);
    }
    study->stories++;
    study->replies += (size_t)thread.replies;
}

bool reaction_study(ReactionStudy *study, const Gists *texts, size_t story_count,
                    const Embedder *embedder, Error *error) {
    g_auto(Vectors) vectors = embed_texts(texts, embedder);
    g_auto(Vectors) sums = vectors_of(vectors.dimensions, story_count);
    g_autofree Thread *threads = g_new0(Thread, story_count);
    for (size_t i = story_count; i < texts->count; i++) {
        size_t story = texts->items[i].article->story;
        add_reply(&threads[story], vectors_row(&sums, story), &texts->items[i],
                  vectors_row(&vectors, i), vectors.dimensions);
    }
    for (size_t story = 0; story < story_count; story++) {
        Label label = gist_label(&texts->items[story]);
        if (label != LABEL_NONE && threads[story].replies > 0) {
            add_thread(study, label, threads[story], vectors_row(&sums, story),
                       vectors_row(&vectors, story), vectors.stride);
        }
    }
    for (size_t i = 0; i < REACTION_COUNT; i++) {
        contrast_settle(&study->contrasts[i]);
    }
    return study->stories > 0 || fail(error, "no story that has a reply is labelled fake or real");
}

void reaction_study_free(ReactionStudy *study) {
    for (size_t i = 0; i < REACTION_COUNT; i++) {
        contrast_free(&study->contrasts[i]);
    }
}
