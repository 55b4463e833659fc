/* Reads the value of a key: numbers, pairs and words, with a message for whatever is wrong. */
#ifndef SHARED_MAPS_LEVEL_VALUE_H
#define SHARED_MAPS_LEVEL_VALUE_H

#include "shared/map/builder.h"

/* After the first fault `status` keeps its code and reads give 0, so that a caller checks once. */
typedef struct Value {
    const MapBuilder *builder;
    Place place;         /* of its first character */
    const char *key;     /* for messages */
    const char *example; /* likewise: a value that would do */
    const char *text;
    const char *at; /* what is left of the text */
    int status;
} Value;

/* What a number may be. `low` and `high` are scaled, and messages give them in `unit`. */
typedef struct Quantity {
    int32_t scale, low, high;
    const char *unit;
} Quantity;

Value value_begin(const MapBuilder *builder, Place place, const char *key, const char *text,
                  const char *example);

/* The keys of one kind of thing: their names, ended by NULL, and a value that would do for each. */
typedef struct KeyList {
    const char *const *names, *const *examples;
} KeyList;

/* Begins the value of the key called `name`, and returns the key's index. If there is no such key
 * it fails, with a suggestion, and returns -1. */
int value_begin_key(Value *value, const MapBuilder *builder, Place place, KeyList keys,
                    const char *name, const char *text);

/* Where its next word is. */
Place value_place(Value *value);

/* Whether there is a word before the next comma or the end. */
bool value_has_word(Value *value);

int32_t value_number(Value *value, Quantity quantity);

/* A whole number, from 0 to `high`. */
int32_t value_count(Value *value, int32_t high, const char *unit);

/* A column and a row, which may be fractional, in units. */
Point value_position(Value *value);

/* A width and a height in tiles, in units up to `limit`. */
Point value_size(Value *value, HoistUnits limit);

/* Which of `words`, a list ended by NULL, comes next. */
int value_choice(Value *value, const char *const *words);

bool value_flag(Value *value);

/* Takes the word `off`, if it comes next. */
bool value_is_off(Value *value);

/* Takes all up to the next comma, less the spaces around it, as a name. */
void value_name(Value *value, char name[MAP_MAX_NAME + 1]);

/* 0xRRGGBB, from RGB, RRGGBB or AARRGGBB, with or without a # before. */
uint32_t value_color(Value *value);

/* Takes the comma between two items of a list. False once the list is over. */
bool value_next_item(Value *value);

/* Checks that nothing is left, and returns the status. */
int value_end(Value *value);

#endif
