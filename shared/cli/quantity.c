#include "shared/cli/quantity.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/macros.h"
#include "shared/base/text.h"

#define SPACES " \t\r\n"

enum { SPELLINGS_MAX = 6 };

/* A row with no size ends a table. */
typedef struct Suffix {
    double size;
    const char *spellings[SPELLINGS_MAX];
} Suffix;

struct Unit {
    const char *name, *noun, *hint;
    const Suffix *suffixes;
    double size; /* on the scale of its suffixes */
};

static const Suffix times[] = {
    {1, {"ms", "msec", "millisecond", "milliseconds"}},
    {1e3, {"s", "sec", "secs", "second", "seconds"}},
    {60e3, {"m", "min", "mins", "minute", "minutes"}},
    {3600e3, {"h", "hr", "hrs", "hour", "hours"}},
    {86400e3, {"d", "day", "days"}},
    {0},
};

/* As in Docker, MB is a spelling of MiB. */
static const Suffix sizes[] = {
    {1, {"k", "kb", "ki", "kib"}},
    {0x1p10, {"m", "mb", "mi", "mib"}},
    {0x1p20, {"g", "gb", "gi", "gib"}},
    {0x1p30, {"t", "tb", "ti", "tib"}},
    {0},
};

static const Suffix shares[] = {{1, {"%", "percent"}}, {0}};
static const Suffix factors[] = {{1, {"x"}}, {0}};
static const Suffix rates[] = {{1, {"hz", "/s"}}, {0}};

static const Unit units[] = {
    {"MS", "milliseconds", "ms, s, m, h or d", times, 1},
    {"S", "seconds", "ms, s, m, h or d", times, 1e3},
    {"KIB", "KiB", "KiB, MiB, GiB or TiB", sizes, 1},
    {"MIB", "MiB", "KiB, MiB, GiB or TiB", sizes, 0x1p10},
    {"PERCENT", "percent", "%", shares, 1},
    {"FACTOR", "times", "x", factors, 1},
    {"HZ", "a second", "Hz or /s", rates, 1},
};

const Unit *unit_find(const char *name)
{
    for (size_t i = 0; name && i < COUNT_OF(units); i++) {
        if (strcmp(name, units[i].name) == 0) {
            return &units[i];
        }
    }
    return NULL;
}

const char *unit_noun(const Unit *unit)
{
    return unit->noun;
}

const char *unit_suffixes(const Unit *unit)
{
    return unit->hint;
}

/* Returns 0 for a word that is none of the suffixes. */
static double suffix_size(const Suffix *suffix, const char *word)
{
    for (; suffix->size > 0; suffix++) {
        for (const char *const *spelling = suffix->spellings; *spelling; spelling++) {
            if (text_distance(word, *spelling) == 0) {
                return suffix->size;
            }
        }
    }
    return 0;
}

/* Reads a number and its suffix, whose size it returns, or 0. */
static double read_term(const char **text, const Unit *unit, double *count)
{
    char word[16];
    char *end;
    *count = strtod(*text, &end);
    if (end == *text) {
        return 0;
    }
    end += strspn(end, SPACES);
    size_t length = strcspn(end, SPACES "0123456789");
    text_copy_sized(word, sizeof word, end, length);
    *text = end + length + strspn(end + length, SPACES);
    return suffix_size(unit->suffixes, word);
}

/* Several terms add up if each has a smaller unit than the last, as in 1h30m. */
static bool read_terms(const char *text, const Unit *unit, double *number)
{
    double total = 0;
    double last_size = 0;
    do {
        double count;
        double size = read_term(&text, unit, &count);
        if (size == 0 || (last_size > 0 && (size >= last_size || count < 0))) {
            return false;
        }
        total += count * size;
        last_size = size;
    } while (*text);
    *number = total / unit->size;
    return true;
}

bool quantity_parse(const char *text, const Unit *unit, double *number)
{
    char *end;
    *number = strtod(text, &end);
    return (end > text && !end[strspn(end, SPACES)]) || read_terms(text, unit, number);
}

bool quantity_is_whole(double number, long *whole)
{
    static const double rounding = 1e-6;
    long nearest = (long)(number < 0 ? number - 0.5 : number + 0.5);
    if (number < (double)nearest - rounding || number > (double)nearest + rounding) {
        return false;
    }
    *whole = nearest;
    return true;
}
