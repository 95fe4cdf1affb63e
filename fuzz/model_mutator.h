/* Changes one value of a model file, and keeps its msgpack sound. Changes to bytes at random fall
 * mostly among the weights, or else break the syntax, and so seldom reach the loaders' checks. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Returns the file's new size. It is 0 for any other kind of file, and now and then for a model,
 * which leaves the change to libFuzzer. */
size_t model_mutate(uint8_t *file, size_t size, size_t room, unsigned seed);

/* libFuzzer's own change. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
