// The only C++ in the project: simdjson's handles, carried in C structs of the same size.
#include <simdjson.h>

#include "base/json_reader.h"

extern "C" {
#include "base/input.h"
#include "base/json_repair.h"
}

using simdjson::dom::array;
using simdjson::dom::element;
using simdjson::dom::element_type;
using simdjson::dom::object;

struct JsonParser {
    simdjson::dom::parser parser;
    Buffer padded{}; // simdjson reads a little past the end of its input
};

namespace {

template <typename To, typename From> To recast(const From &from) {
    static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<From>);
    To to;
    memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

template <typename Container> JsonCursor cursor_over(JsonValue value) {
    Container container;
    if (!value.document || recast<element>(value).get(container)) {
        return {};
    }
    return {recast<JsonValue>(container.begin()), recast<JsonValue>(container.end())};
}

Text text_from(std::string_view view) {
    return {view.data(), view.size()};
}

simdjson::error_code parse_padded(JsonParser *parser, element &parsed) {
    buffer_room(&parser->padded, simdjson::SIMDJSON_PADDING);
    return parser->parser.parse(parser->padded.items, parser->padded.count, false).get(parsed);
}

} // namespace

JsonParser *json_parser_new() {
    return new JsonParser;
}

void json_parser_free(JsonParser *parser) {
    buffer_free(&parser->padded);
    delete parser;
}

bool json_parse(JsonParser *parser, Text text, JsonValue *root, Error *error) {
    parser->padded.count = 0;
    buffer_room(&parser->padded, text.length + simdjson::SIMDJSON_PADDING);
    buffer_add_text(&parser->padded, text);
    element parsed;
    auto problem = parse_padded(parser, parsed);
    if (problem && !simdjson::validate_utf8(parser->padded.items, text.length)) {
        return fail_encoding(error);
    }
    parser->padded.count = 0;
    if (problem && json_repair(text, &parser->padded)) {
        problem = parse_padded(parser, parsed);
    }
    if (problem) {
        return fail(error, "broken JSON (%s)", simdjson::error_message(problem));
    }
    *root = recast<JsonValue>(parsed);
    return true;
}

bool json_is_object(JsonValue value) {
    return value.document && recast<element>(value).is_object();
}

bool json_is_list(JsonValue value) {
    return value.document && recast<element>(value).is_array();
}

JsonValue json_member(JsonValue value, const char *key) {
    element member;
    if (!value.document || recast<element>(value).at_key(key).get(member)) {
        return {};
    }
    return recast<JsonValue>(member);
}

Scalar json_scalar(JsonValue value) {
    auto item = recast<element>(value);
    Scalar scalar{};
    switch (value.document ? item.type() : element_type::NULL_VALUE) {
    case element_type::NULL_VALUE:
        return scalar;
    case element_type::STRING:
        return scalar_of_text(text_from(item.get_string().value_unsafe()));
    case element_type::INT64:
        return scalar_of_signed(item.get_int64().value_unsafe());
    case element_type::UINT64:
        return scalar_of_whole(item.get_uint64().value_unsafe());
    case element_type::DOUBLE:
        return scalar_of_number(item.get_double().value_unsafe());
    case element_type::BOOL:
        return scalar_of_truth(item.get_bool().value_unsafe());
    default:
        scalar.kind = SCALAR_NESTED;
        return scalar;
    }
}

JsonCursor json_items(JsonValue list) {
    return cursor_over<array>(list);
}

bool json_next_item(JsonCursor *cursor, JsonValue *item) {
    if (cursor->at.position == cursor->end.position) {
        return false;
    }
    auto at = recast<array::iterator>(cursor->at);
    *item = recast<JsonValue>(*at);
    cursor->at = recast<JsonValue>(++at);
    return true;
}

JsonCursor json_members(JsonValue value) {
    return cursor_over<object>(value);
}

bool json_next_member(JsonCursor *cursor, Text *key, JsonValue *value) {
    if (cursor->at.position == cursor->end.position) {
        return false;
    }
    auto at = recast<object::iterator>(cursor->at);
    *key = text_from(at.key());
    *value = recast<JsonValue>(at.value());
    cursor->at = recast<JsonValue>(++at);
    return true;
}
