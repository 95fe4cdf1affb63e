#include "model_mutator.h"

#include <math.h>

#include "base/pack.h"
#include "base/random.h"
#include "targets.h"

enum { WINDOW = 64 };

/* Goes down from the root by lot, so that a short list counts as much as a megabyte of weights. */
static msgpack_object *choose_value(msgpack_object *value, Random *random) {
    for (bool root = true; root || random_below(random, 16) > 0; root = false) {
        if (packed_count(value) > 0) {
            value = &value->via.array.ptr[random_below(random, value->via.array.size)];
        } else if (packed_entry_count(value) > 0) {
            value = &value->via.map.ptr[random_below(random, value->via.map.size)].val;
        } else {
            break;
        }
    }
    return value;
}

static void change_number(msgpack_object *value, Random *random) {
    double old = packed_scalar(value).number;
    const double choices[] = {0,       1,         -1,         0.5,      old + 1, old - 1,
                              old * 2, old / 2,   255,        65536,    1e9,     1e-300,
                              1e300,   INT32_MAX, UINT32_MAX, INFINITY, NAN};
    value->type = MSGPACK_OBJECT_FLOAT64;
    value->via.f64 = choices[random_below(random, G_N_ELEMENTS(choices))];
}

/* The bytes lie in libFuzzer's own copy of the input. */
static void change_bytes(msgpack_object_bin *bytes, Random *random) {
    uint32_t at = random_below(random, bytes->size);
    uint32_t cut = 1U << random_below(random, 8);
    if (random_below(random, 4) == 0) {
        bytes->size -= MIN(bytes->size, cut);
    } else if (bytes->size > 0) {
        size_t size = MIN(bytes->size - at, WINDOW);
        LLVMFuzzerMutate((uint8_t *)bytes->ptr + at, size, size);
    }
}

static void change_value(msgpack_object *value, Random *random) {
    if (random_below(random, 16) == 0) {
        value->type = MSGPACK_OBJECT_NIL;
    } else if (value->type == MSGPACK_OBJECT_BIN || value->type == MSGPACK_OBJECT_STR) {
        change_bytes(&value->via.bin, random);
    } else if (value->type == MSGPACK_OBJECT_ARRAY || value->type == MSGPACK_OBJECT_MAP) {
        value->via.array.size -= value->via.array.size > 0;
    } else if (value->type == MSGPACK_OBJECT_BOOLEAN) {
        value->via.boolean = !value->via.boolean;
    } else {
        change_number(value, random);
    }
}

static int add_packed(void *buffer, const char *bytes, size_t length) {
    buffer_add(buffer, bytes, length);
    return 0;
}

size_t model_mutate(uint8_t *file, size_t size, size_t room, unsigned seed) {
    Text rest = {(const char *)file, size};
    if (size <= MODEL_HEADER_SIZE || !text_take(&rest, "RESHARE\n")) {
        return 0;
    }
    rest = text_after((Text){(const char *)file, size}, MODEL_HEADER_SIZE);
    g_auto(Unpacker) unpacker = {0};
    Packed root;
    Random random = random_stream(seed, 0);
    if (random_below(&random, 8) == 0 || unpack_next(&unpacker, &rest, &root) != UNPACKED) {
        return 0;
    }
    change_value(choose_value(&unpacker.root, &random), &random);
    g_auto(Buffer) changed = {0};
    msgpack_pack_object(&(msgpack_packer){&changed, add_packed}, *root);
    if (MODEL_HEADER_SIZE + changed.count > room) {
        return 0;
    }
    memcpy(file + MODEL_HEADER_SIZE, changed.items, changed.count);
    return MODEL_HEADER_SIZE + changed.count;
}
