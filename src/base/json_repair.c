#include "base/json_repair.h"

enum { ESCAPE_LENGTH = sizeof "\\uD83D" - 1 };

typedef enum { HALF_NONE, HALF_FIRST, HALF_SECOND } Half;

static Half half_at(Text text) {
    if (text.length < ESCAPE_LENGTH || !text_take(&text, "\\u") ||
        g_ascii_tolower(text.bytes[0]) != 'd') {
        return HALF_NONE;
    }
    int digit = g_ascii_xdigit_value(text.bytes[1]);
    return digit >= 0xC ? HALF_SECOND : digit >= 0x8 ? HALF_FIRST : HALF_NONE;
}

/* The bytes of a text that go together; 0 for a lone half. */
static size_t unit_length(Text text) {
    Half half = half_at(text);
    if (half == HALF_NONE) {
        return text.bytes[0] == '\\' && text.length > 1 ? 2 : 1;
    }
    bool paired = half == HALF_FIRST && half_at(text_after(text, ESCAPE_LENGTH)) == HALF_SECOND;
    return paired ? 2 * ESCAPE_LENGTH : 0;
}

bool json_repair(Text json, Buffer *out) {
    bool repaired = false;
    for (bool in_text = false; json.length > 0;) {
        size_t length = in_text ? unit_length(json) : 1;
        if (length == 0) {
            buffer_add_string(out, "\\uFFFD");
            json = text_after(json, ESCAPE_LENGTH);
            repaired = true;
        } else if (!in_text && (text_take(&json, "NaN") || text_take(&json, "Infinity") ||
                                text_take(&json, "-Infinity"))) {
            buffer_add_string(out, "null");
            repaired = true;
        } else {
            in_text ^= json.bytes[0] == '"';
            buffer_add(out, json.bytes, length);
            json = text_after(json, length);
        }
    }
    return repaired;
}
