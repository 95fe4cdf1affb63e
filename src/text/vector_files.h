/* Reads the embeddings that users bring. */
#pragma once

#include "base/names.h"
#include "text/vectors.h"

/* Which words to keep: the `first` so many, and those that it `wants`. {0} keeps all. */
typedef struct {
    size_t first;
    bool (*wants)(const void *context, Text word);
    const void *context;
} WordChoice;

/* Word vectors in the text form of word2vec, fastText or GloVe, or as CSV: a word and its numbers
 * on each line. Words are folded as tokens are, and of two that then match the first counts.
 * `words` and `vectors` start as {0}. */
bool word_vectors_read(const char *path, WordChoice choice, Names *words, Vectors *vectors,
                       Error *error);

/* A two-dimensional NumPy array of 16-, 32- or 64-bit floats, with its rows scaled to length 1. */
bool npy_read(const char *path, Vectors *vectors, Error *error);
