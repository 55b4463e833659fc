#include "shared/maps/meanings/suggestion.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

/* It leaves room for a tile's id within the limit on a name. */
enum { NAME_CAPACITY = MAP_MAX_NAME - 15 };

static bool is_syntax(char letter)
{
    return (unsigned char)letter < ' ' || letter == '\x7f' || strchr(",;:=[]#/<{'", letter);
}

/* Punctuation does not count in a name, so a space can stand for any that the file would misread.
 * Returns false if what is left would not match the name. */
static bool spell(const char *name, char spelt[NAME_CAPACITY])
{
    char folded[NAME_CAPACITY];
    size_t length = 0;
    if (!name || strlen(name) >= NAME_CAPACITY) {
        return false;
    }
    for (const char *at = name; *at; at++) {
        if (!is_syntax(*at) && *at != ' ') {
            spelt[length++] = *at;
        } else if (length > 0 && spelt[length - 1] != ' ') {
            spelt[length++] = ' ';
        }
    }
    while (length > 0 && (spelt[length - 1] == ' ' || spelt[length - 1] == '-')) {
        length--;
    }
    spelt[length] = '\0';
    return text_is_plain(spelt, length) && !strstr(spelt, "\xc2\xa0") &&
           name_fold(spelt, length, folded, sizeof folded) && folded[0];
}

Suggestion suggestion_to_pick(const char *section, Mention mention)
{
    char name[NAME_CAPACITY];
    Suggestion suggestion = {0};
    if (spell(mention.name, name)) {
        suggestion.section = section;
        snprintf(suggestion.line, sizeof suggestion.line, "%s = %s",
                 selector_keys[mention.selector], name);
    }
    return suggestion;
}

Suggestion suggestion_to_pick_tile(const char *section, const char *tileset, int64_t id)
{
    bool fits = id >= 0 && id <= MEANINGS_MAX_TILE_ID;
    Suggestion suggestion = suggestion_to_pick(section, (Mention){BY_TILE, fits ? tileset : NULL});
    size_t used = strlen(suggestion.line);
    snprintf(suggestion.line + used, sizeof suggestion.line - used, " %" PRId64, id);
    return suggestion;
}

Suggestion suggestion_to_change(const char *section, const char *property, const char *value)
{
    char name[NAME_CAPACITY];
    Suggestion suggestion = {0};
    if (spell(property, name)) {
        suggestion.section = section;
        snprintf(suggestion.line, sizeof suggestion.line, "%s = %s", name, value);
    }
    return suggestion;
}

void suggestion_offer(const MapBuilder *builder, const Suggestion *suggestion, const char *reason,
                      bool likely)
{
    const HoistMapOptions *options = &builder->options;
    if (options->on_suggestion && suggestion->section) {
        options->on_suggestion(options->user, &(HoistSuggestion){suggestion->section,
                                                                 suggestion->line, reason, likely});
    }
}

Advice suggestion_advice(const MapBuilder *builder, const char *condition, Suggestion suggestion)
{
    const char *file = builder->options.meanings;
    Advice advice = {""};
    if (suggestion.section) {
        snprintf(advice.text, sizeof advice.text, "; %.80s, add the lines '[%s]' and '%s' to %s",
                 condition, suggestion.section, suggestion.line,
                 file && *file ? "the meanings file" : MEANINGS_FILE);
    }
    return advice;
}

Advice suggestion_advise(const MapBuilder *builder, const char *condition, Suggestion suggestion)
{
    suggestion_offer(builder, &suggestion, condition, false);
    return suggestion_advice(builder, condition, suggestion);
}
