#include "news/glossary.h"

#include "base/order.h"

void term_counter_free(TermCounter *counter) {
    map_free(&counter->positions);
    array_free(&counter->counts);
}

bool glossary_add(Glossary *terms, uint64_t key) {
    bool added = map_add(&terms->numbers, key, (uint32_t)terms->keys.count);
    if (added) {
        array_push(&terms->keys, key);
    }
    return added;
}

Glossary glossary_of(const TermCounter *counter, size_t least, size_t limit) {
    Indices common = {0};
    Floats rarity = {0};
    for (uint32_t i = 0; i < counter->counts.count; i++) {
        if (counter->counts.items[i].texts >= least) {
            array_push(&common, i);
            array_push(&rarity, -(float)counter->counts.items[i].texts);
        }
    }
    g_autofree uint32_t *order = sorted_order(rarity.items, rarity.count);
    Glossary terms = {0};
    for (size_t i = 0; i < MIN(common.count, limit); i++) {
        glossary_add(&terms, counter->counts.items[common.items[order[i]]].key);
    }
    array_free(&common);
    array_free(&rarity);
    return terms;
}

void glossary_number(const Glossary *terms, WordList hashes, Indices *numbers) {
    array_reserve(numbers, numbers->count + hashes.count);
    for (size_t i = 0; i < hashes.count; i++) {
        uint32_t number = map_get(&terms->numbers, hashes.items[i]);
        numbers->items[numbers->count] = number;
        numbers->count += number != MAP_ABSENT;
    }
}

void glossary_save(const Glossary *terms, Buffer *out, const char *key) {
    pack_array(out, key, &terms->keys);
}

void glossary_load(Glossary *terms, Packed map, const char *key) {
    size_t count;
    g_autofree uint64_t *keys = packed_copy(map, key, sizeof *keys, &count);
    for (size_t i = 0; i < count; i++) {
        glossary_add(terms, keys[i]);
    }
}

void glossary_free(Glossary *terms) {
    array_free(&terms->keys);
    map_free(&terms->numbers);
}
