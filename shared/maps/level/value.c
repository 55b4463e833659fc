#include "shared/maps/level/value.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/maps/level/decimal.h"
#include "shared/maps/level/key_names.h"
#include "shared/sim/limits.h"

#define SPACES " \t\r\n"

enum { WORD_SHOWN = 40 };

/* A word of the value, cut short if it is longer than any that makes sense. */
typedef struct Word {
    char text[WORD_SHOWN];
    Place place;
    const char *start;
    size_t length;
} Word;

Value value_begin(const MapBuilder *builder, Place place, const char *key, const char *text,
                  const char *example)
{
    return (Value){builder, place, key, example, text, text, HOIST_OK};
}

int value_begin_key(Value *value, const MapBuilder *builder, Place place, KeyList keys,
                    const char *name, const char *text)
{
    int index = key_find(keys.names, name);
    if (index >= 0) {
        *value = value_begin(builder, place, keys.names[index], text, keys.examples[index]);
    } else {
        *value = value_begin(builder, place, name, text, "");
        value->status = builder_fail(builder, place, HOIST_ERROR_FORMAT, "unknown key '%.40s'%s",
                                     name, key_advice(keys.names, name).text);
    }
    return index;
}

bool value_has_word(Value *value)
{
    value->at += strspn(value->at, SPACES);
    return *value->at && *value->at != ',';
}

Place value_place(Value *value)
{
    value->at += strspn(value->at, SPACES);
    Place place = value->place;
    place.column += place.column ? (uint32_t)(value->at - value->text) : 0;
    return place;
}

static void reject(Value *value, Place place, const char *fault, const char *word)
{
    const char *at = value->at;
    bool decimal_comma = at > value->text && *at == ',' && at[1] >= '0' && at[1] <= '9';
    value->status = builder_fail(value->builder, place, HOIST_ERROR_FORMAT,
                                 "%s %s%s%s%s; write it as in '%s = %s'%s", value->key, fault,
                                 *word ? " '" : "", word, *word ? "'" : "", value->key,
                                 value->example, decimal_comma ? " (decimals take a point)" : "");
}

static bool take_word(Value *value, const char *missing, Word *word)
{
    if (value->status) {
        return false;
    }
    word->place = value_place(value);
    if (!value_has_word(value)) {
        reject(value, word->place, missing, "");
        return false;
    }
    word->start = value->at;
    word->length = strcspn(value->at, "," SPACES);
    text_copy_sized(word->text, sizeof word->text, word->start, word->length);
    value->at += word->length;
    return true;
}

int32_t value_number(Value *value, Quantity quantity)
{
    Word word;
    int64_t number;
    if (!take_word(value, "lacks a number", &word)) {
        return 0;
    }
    if (!decimal_parse(word.start, word.length, quantity.scale, &number)) {
        reject(value, word.place, "needs a number, not", word.text);
    } else if (number > quantity.high || (number < quantity.low && quantity.low < 0)) {
        int32_t limit = number > 0 ? quantity.high : quantity.low;
        value->status = builder_fail(value->builder, word.place, HOIST_ERROR_LIMIT,
                                     "%s %s is past the limit of %s %s", value->key, word.text,
                                     decimal_format(limit, quantity.scale).text, quantity.unit);
    } else if (number < quantity.low && quantity.low > 1) {
        value->status = builder_fail(value->builder, word.place, HOIST_ERROR_FORMAT,
                                     "%s must be %s or more, not %s", value->key,
                                     decimal_format(quantity.low, quantity.scale).text, word.text);
    } else if (number < quantity.low) {
        value->status =
            builder_fail(value->builder, word.place, HOIST_ERROR_FORMAT, "%s must be %s, not %s",
                         value->key, quantity.low ? "more than zero" : "zero or more", word.text);
    }
    return value->status ? 0 : (int32_t)number;
}

int32_t value_count(Value *value, int32_t high, const char *unit)
{
    enum { PARTS = 1000 }; /* enough to tell a fraction from a whole number */
    Place place = value_place(value);
    int32_t parts = value_number(value, (Quantity){PARTS, 0, high * PARTS, unit});
    if (parts % PARTS != 0) {
        reject(value, place, "needs a whole number, not", decimal_format(parts, PARTS).text);
    }
    return value->status ? 0 : parts / PARTS;
}

static Point tile_pair(Value *value, HoistUnits low, HoistUnits high)
{
    const HoistGrid *grid = &value->builder->map->grid;
    Point pair;
    pair.x = value_number(value, (Quantity){grid->tile_w, low, high, "tiles"});
    pair.y = value_number(value, (Quantity){grid->tile_h, low, high, "tiles"});
    return pair;
}

Point value_position(Value *value)
{
    return tile_pair(value, -LIMIT_EXTENT, LIMIT_EXTENT);
}

Point value_size(Value *value, HoistUnits limit)
{
    return tile_pair(value, 1, limit);
}

int value_choice(Value *value, const char *const *words)
{
    Word word;
    if (!take_word(value, "has no value", &word)) {
        return 0;
    }
    int index = key_find(words, word.text);
    if (index < 0) {
        value->status =
            builder_fail(value->builder, word.place, HOIST_ERROR_FORMAT, "%s cannot be '%s'%s",
                         value->key, word.text, key_advice(words, word.text).text);
    }
    return MAX(index, 0);
}

bool value_flag(Value *value)
{
    static const char *const words[] = {"yes", "no", "true", "false", "on", "off", "1", "0", NULL};
    return value_choice(value, words) % 2 == 0;
}

bool value_is_off(Value *value)
{
    Value ahead = *value;
    Word word;
    bool off = value_has_word(&ahead) && take_word(&ahead, "", &word) &&
               key_compare(word.text, "off") == 0;
    if (off) {
        *value = ahead;
    }
    return off;
}

void value_name(Value *value, char name[MAP_MAX_NAME + 1])
{
    Word first;
    name[0] = '\0';
    if (!take_word(value, "lacks a name", &first)) {
        return;
    }
    const char *end = value->at;
    for (Word next; value_has_word(value) && take_word(value, "", &next);) {
        end = value->at;
    }
    text_copy_sized(name, MAP_MAX_NAME + 1, first.start, (size_t)(end - first.start));
}

uint32_t value_color(Value *value)
{
    Word word;
    if (!take_word(value, "has no value", &word)) {
        return 0;
    }
    const char *digits = word.text + (word.text[0] == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] || (count != 3 && count != 6 && count != 8)) {
        reject(value, word.place, "needs six hexadecimal digits, not", word.text);
        return 0;
    }
    uint32_t color = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3) {
        return ((color & 0xf00) << 8 | (color & 0xf0) << 4 | (color & 0xf)) * 0x11;
    }
    return color & 0xffffff;
}

bool value_next_item(Value *value)
{
    if (value->status || value_has_word(value) || !*value->at) {
        return false;
    }
    value->at++;
    return value_has_word(value);
}

int value_end(Value *value)
{
    Place place = value_place(value);
    if (!value->status && *value->at) {
        char rest[WORD_SHOWN];
        text_copy(rest, sizeof rest, value->at);
        reject(value, place, "has too much in it, from", rest);
    }
    return value->status;
}
