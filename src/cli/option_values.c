#include "cli/option_values.h"

#include <math.h>

#include "base/number.h"
#include "base/times.h"

static const char *dashes(const char *name) {
    return name[1] ? "--" : "-";
}

bool option_count(const char *name, const char *text, uint32_t least, uint32_t most,
                  uint32_t *count, Error *error) {
    double number;
    if (!text) {
        return true;
    }
    if (!number_parse(text_of(text), &number) || number < least || number > most ||
        number != (uint32_t)number) {
        return fail_usage(error, "%s%s takes a whole number from %u to %u, not \"%s\"",
                          dashes(name), name, least, most, text);
    }
    *count = (uint32_t)number;
    return true;
}

bool option_number(const char *name, const char *text, double least, double most, double *number,
                   Error *error) {
    return !text || (number_parse(text_of(text), number) && *number >= least && *number <= most) ||
           fail_usage(error, "--%s takes a number from %g to %g, not \"%s\"", name, least, most,
                      text);
}

bool option_size(const char *name, const char *text, size_t least, size_t *bytes, Error *error) {
    if (!text) {
        return true;
    }
    size_t digits = strspn(text, "0123456789.");
    static const char *const units[] = {"k", "kb", "kib", "m", "mb", "mib",
                                        "g", "gb", "gib", "t", "tb", "tib"};
    int unit = text_choice(text_of(text + digits), units, G_N_ELEMENTS(units));
    double size = 0;
    bool readable = unit >= 0 && number_parse((Text){text, digits}, &size);
    size = ldexp(size, 10 * (unit / 3 + 1));
    if (!readable || size < (double)least || size > 0x1p60) {
        return fail_usage(error, "--%s takes a size from %zu%c up, such as 4G; not \"%s\"", name,
                          least >> (least >> 20 ? 20 : 10), least >> 20 ? 'M' : 'K', text);
    }
    *bytes = (size_t)size;
    return true;
}

static bool blame_option(const char *name, Error *error) {
    error->kind = ERROR_USAGE;
    return fail_at(error, "--%s", name);
}

bool option_duration(const char *name, const char *text, double *seconds, Error *error) {
    return !text || duration_parse(text_of(text), seconds, error) || blame_option(name, error);
}

bool option_time(const char *name, const char *text, double *time, Error *error) {
    size_t digits = text && !text[strspn(text, "0123456789")] ? strlen(text) : 0;
    bool like_a_date = digits > 0 &&
                       (g_str_has_prefix(text, "19") || g_str_has_prefix(text, "20")) &&
                       (digits == strlen("2020") || digits == strlen("20200225"));
    if (like_a_date) {
        return fail_usage(error,
                          "--%s %s could be a date or seconds; write it as %.4s-01-31 or %s.0",
                          name, text, text, text);
    }
    return !text || time_parse(text_of(text), time, error) || blame_option(name, error);
}

bool option_choice(const char *name, const char *text, const char *const *words, int *choice,
                   Error *error) {
    if (!text) {
        return true;
    }
    *choice = text_choice(text_of(text), words, g_strv_length((char **)words));
    g_autofree char *list = g_strjoinv(", ", (char **)words);
    return *choice >= 0 || fail_usage(error, "--%s takes one of %s; not \"%s\"", name, list, text);
}

bool option_choices(const char *name, const char *text, const char *const *words, unsigned *bits,
                    Error *error) {
    if (!text) {
        return true;
    }
    *bits = 0;
    g_auto(GStrv) chosen = g_strsplit(strcmp(text, "none") == 0 ? "" : text, ",", 0);
    for (size_t i = 0; chosen[i]; i++) {
        int position = 0;
        if (!option_choice(name, g_strstrip(chosen[i]), words, &position, error)) {
            return false;
        }
        *bits |= 1U << position;
    }
    return true;
}
