#include "shared/cli/value.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/base/text.h"
#include "shared/cli/quantity.h"

static int set_flag(bool *flag, const char *source, const char *text, HoistError *error)
{
    static const char *const words[] = {"0", "1", "no", "yes", "false", "true", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (text_distance(text, words[i]) == 0) {
            *flag = i % 2 == 1;
            return HOIST_OK;
        }
    }
    return failure(error, HOIST_ERROR_ARGUMENT, "%s takes yes or no, not '%s'", source, text);
}

static const Unit *unit_of(const Option *option)
{
    const char *last_word = strrchr(option->name, '-');
    bool is_rate = last_word && strcmp(last_word, "-rate") == 0;
    return unit_find(is_rate ? "HZ" : option->metavar);
}

static bool is_in_range(const Option *option, double number)
{
    return number >= (double)option->min && number <= (double)option->max;
}

static bool set_bare_number(const Option *option, void *field, const char *text)
{
    bool whole = option->type == OPTION_INTEGER;
    char *end;
    errno = 0;
    long integer = whole ? strtol(text, &end, 10) : 0;
    double number = whole ? (double)integer : strtod(text, &end);
    if (end == text || *end || errno || !is_in_range(option, number)) {
        return false;
    }
    if (whole) {
        *(long *)field = integer;
    } else {
        *(double *)field = number;
    }
    return true;
}

static bool set_quantity(const Option *option, void *field, const char *text, const Unit *unit)
{
    double number;
    if (!quantity_parse(text, unit, &number) || !is_in_range(option, number)) {
        return false;
    }
    if (option->type == OPTION_INTEGER) {
        return quantity_is_whole(number, field);
    }
    *(double *)field = number;
    return true;
}

static int set_number(const Option *option, void *field, const char *source, const char *text,
                      HoistError *error)
{
    const Unit *unit = unit_of(option);
    if (unit ? set_quantity(option, field, text, unit) : set_bare_number(option, field, text)) {
        return HOIST_OK;
    }
    double number;
    bool is_unreadable = unit && !quantity_parse(text, unit, &number);
    return failure(
        error, HOIST_ERROR_ARGUMENT, "%s takes a %snumber from %ld to %ld%s%s, not '%s'%s%s",
        source, option->type == OPTION_INTEGER ? "whole " : "", option->min, option->max,
        unit ? " " : "", unit ? unit_noun(unit) : "", text,
        is_unreadable ? "; its unit may be " : "", is_unreadable ? unit_suffixes(unit) : "");
}

static int add_word(Words *words, const char *source, const char *text, HoistError *error)
{
    if (words->count == WORDS_MAX) {
        return failure(error, HOIST_ERROR_ARGUMENT, "%s takes at most %d values", source,
                       WORDS_MAX);
    }
    words->items[words->count++] = text;
    return HOIST_OK;
}

static const char *keyword_or_text(const Option *option, const char *text)
{
    for (const char *const *keyword = option->keywords; keyword && *keyword; keyword++) {
        if (text_distance(text, *keyword) == 0) {
            return *keyword;
        }
    }
    return text;
}

bool option_refuses_empty(const Option *option)
{
    return option->guards || (option->metavar && strcmp(option->metavar, "FILE") == 0);
}

int option_set(const Option *option, void *field, const char *source, const char *text,
               HoistError *error)
{
    if (option_refuses_empty(option) && !text[strspn(text, " \t\r\n")]) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "%s is empty; give it a value, or leave it out for the default", source);
    }
    switch (option->type) {
    case OPTION_FLAG:
        return set_flag(field, source, text, error);
    case OPTION_INTEGER:
    case OPTION_NUMBER:
        return set_number(option, field, source, text, error);
    case OPTION_LIST:
        return add_word(field, source, keyword_or_text(option, text), error);
    default:
        *(const char **)field = keyword_or_text(option, text);
        return HOIST_OK;
    }
}
