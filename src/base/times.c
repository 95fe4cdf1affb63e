#include "base/times.h"

#include <math.h>
#include <time.h>

#include "base/number.h"

bool time_from_epoch(double count, double *time, Error *error) {
    for (int thousands = 0; thousands <= 3; thousands++) {
        double seconds = count / (double[]){1, 1e3, 1e6, 1e9}[thousands];
        if (fabs(seconds) < 1e11) {
            *time = seconds;
            return true;
        }
    }
    return fail(error, "%g is too large to be a time", count);
}

static const char *skip_spaces(const char *at) {
    return at + strspn(at, " ");
}

/* Reads "14:07", "14:07:25.5" or "2:07 PM" as seconds since midnight. NULL if it is none. */
static const char *parse_clock(const char *at, double *seconds) {
    struct tm clock = {0};
    const char *end = strptime(at, "%H:%M", &clock);
    if (!end) {
        return NULL;
    }
    double second = 0;
    if (*end == ':') {
        Text digits = {end + 1, strspn(end + 1, "0123456789.")};
        if (!number_parse(digits, &second) || second >= 61) {
            return NULL;
        }
        end = digits.bytes + digits.length;
    }
    end = skip_spaces(end);
    bool afternoon = g_ascii_strncasecmp(end, "PM", 2) == 0;
    if (afternoon || g_ascii_strncasecmp(end, "AM", 2) == 0) {
        clock.tm_hour = clock.tm_hour % 12 + (afternoon ? 12 : 0);
        end += 2;
    }
    *seconds = clock.tm_hour * HOUR + clock.tm_min * MINUTE + second;
    return skip_spaces(end);
}

/* Reads what may follow a date, a clock time and a zone, as seconds since midnight in UTC. */
static bool parse_after_date(const char *at, double *seconds) {
    *seconds = 0;
    if (*at == '\0') {
        return true;
    }
    size_t gap = strspn(at, "Tt, ");
    at = gap > 0 ? parse_clock(at + gap, seconds) : NULL;
    if (!at) {
        return false;
    }
    if (g_str_has_prefix(at, "UTC") || g_str_has_prefix(at, "GMT")) {
        at += 3;
    }
    struct tm zone = {0};
    at = *at ? strptime(at, "%z", &zone) : at;
    *seconds -= (double)zone.tm_gmtoff;
    return at && *at == '\0';
}

/* `date` has what was read before. */
static bool parse_rest(const char *spelling, const char *date_format, struct tm date,
                       double *time) {
    const char *rest = strptime(spelling, date_format, &date);
    double seconds;
    if (!rest || !parse_after_date(rest, &seconds)) {
        return false;
    }
    int day = date.tm_mday;
    seconds -= (double)date.tm_gmtoff;
    *time = (double)timegm(&date) + seconds;
    /* timegm() moves February 30 into March, and %Y takes "24" for the year 24. */
    return date.tm_mday == day && date.tm_year >= -900;
}

static bool parse_as(const char *spelling, const char *date_format, double *time) {
    return parse_rest(spelling, date_format, (struct tm){0}, time);
}

/* "Wed Aug 27 13:08:45 +0000 2008", of which a tweet has up to four. strptime() would spend a sixth
 * of a crawl's reading on the names of days and months. */
static bool parse_twitters(const char *spelling, double *time) {
    static const char MONTHS[] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec ";
    if (strlen(spelling) != strlen("Wed Aug 27 13:08:45 +0000 2008") || spelling[3] != ' ') {
        return false;
    }
    const char *month = memmem(MONTHS, sizeof MONTHS, spelling + 4, 4);
    struct tm date = {.tm_mon = month ? (int)(month - MONTHS) / 4 : 0};
    return month && spelling[7] == ' ' && parse_rest(spelling + 8, "%d %H:%M:%S %z %Y", date, time);
}

static bool parse_spelled(const char *spelling, double *time) {
    static const char *const formats[] = {
        "%a %b %d %H:%M:%S %z %Y",
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%d.%m.%Y",
        "%d %b %Y",
        "%d-%b-%Y",
        "%b %d, %Y",
        "%b %d %Y",
        "%a, %d %b %Y",
        "%a, %b %d, %Y",
        "%Y%m%dT%H%M%S%z",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        /* Month and day names are slow to rule out. */
        bool needs_name = formats[i][1] == 'a' || formats[i][1] == 'b';
        if (needs_name != g_ascii_isdigit(spelling[0]) && parse_as(spelling, formats[i], time)) {
            return true;
        }
    }
    return false;
}

typedef struct {
    char text[81];
} Spelling;

static Spelling spelling_of(Text text) {
    Spelling spelling;
    size_t length = MIN(text.length, sizeof spelling.text - 1);
    memcpy(spelling.text, length ? text.bytes : "", length);
    spelling.text[length] = '\0';
    return spelling;
}

/* Both readings of a date such as 03/04/2020. Each is NaN if it is impossible. */
static void parse_both_ways(const char *spelling, double *day_first, double *month_first) {
    if (!parse_as(spelling, "%d/%m/%Y", day_first) && !parse_as(spelling, "%d-%m-%Y", day_first)) {
        *day_first = NAN;
    }
    if (!parse_as(spelling, "%m/%d/%Y", month_first) &&
        !parse_as(spelling, "%m-%d-%Y", month_first)) {
        *month_first = NAN;
    }
}

DateOrder date_order_of(Text text) {
    if (text.length < strlen("1/2/2020") || !g_ascii_isdigit(text.bytes[0]) ||
        (!memchr(text.bytes, '/', 3) && !memchr(text.bytes, '-', 3))) {
        return ORDER_NONE;
    }
    double day_first, month_first;
    parse_both_ways(spelling_of(text).text, &day_first, &month_first);
    if (isnan(day_first)) {
        return isnan(month_first) ? ORDER_NONE : ORDER_MONTH_FIRST;
    }
    if (isnan(month_first)) {
        return ORDER_DAY_FIRST;
    }
    return day_first == month_first ? ORDER_NONE : ORDER_EITHER;
}

bool time_parse_in_order(Text text, DateOrder order, double *time, Error *error) {
    text = text_trim(text);
    double count;
    if (number_parse(text, &count)) {
        return time_from_epoch(count, time, error);
    }
    Spelling spelling = spelling_of(text);
    if (parse_twitters(spelling.text, time) || parse_spelled(spelling.text, time)) {
        return true;
    }
    double day_first, month_first;
    parse_both_ways(spelling.text, &day_first, &month_first);
    if (order == ORDER_NONE && islessgreater(day_first, month_first)) {
        return fail(error,
                    "the date \"%s\" could be day first or month first; write dates as "
                    "year-month-day",
                    spelling.text);
    }
    bool by_month = isnan(day_first) || (order == ORDER_MONTH_FIRST && !isnan(month_first));
    *time = by_month ? month_first : day_first;
    return !isnan(*time) ||
           fail(error, "\"%s\" is not a time; use epoch seconds or 2024-03-01T14:30:00Z",
                spelling.text);
}

bool time_parse(Text text, double *time, Error *error) {
    return time_parse_in_order(text, ORDER_NONE, time, error);
}

static const struct {
    char letter;
    double seconds;
} units[] = {{'s', 1}, {'m', MINUTE}, {'h', HOUR}, {'d', DAY}, {'w', 7 * DAY}};

bool duration_parse(Text text, double *seconds, Error *error) {
    Text count = text_trim(text);
    double unit = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(units) && count.length > 0; i++) {
        if (count.bytes[count.length - 1] == units[i].letter) {
            unit = units[i].seconds;
            count.length--;
            break;
        }
    }
    if (!number_parse(text_trim(count), seconds) || *seconds <= 0 || *seconds * unit > 1e11) {
        return fail(error, "\"%.*s\" is not a duration such as 90s, 6h or 7d", TEXT_SHOWN(text));
    }
    *seconds *= unit;
    return true;
}

Phrase time_phrase(double time) {
    Phrase phrase = {"-"};
    time_t whole = isfinite(time) ? (time_t)floor(time) : 0;
    struct tm parts;
    if (isfinite(time) && gmtime_r(&whole, &parts)) {
        strftime(phrase.text, sizeof phrase.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    }
    return phrase;
}

Phrase duration_phrase(double seconds) {
    Phrase phrase = {"-"};
    size_t unit = 0;
    while (units[unit].letter != 'd' && seconds >= units[unit + 1].seconds) {
        unit++;
    }
    if (isfinite(seconds)) {
        double count = seconds / units[unit].seconds;
        g_snprintf(phrase.text, sizeof phrase.text, count < 999 ? "%.3g%c" : "%.0f%c", count,
                   units[unit].letter);
    }
    return phrase;
}

double stopwatch_seconds(void) {
    return (double)g_get_monotonic_time() / 1e6;
}
