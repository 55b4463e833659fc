/* Reads the keys of a text map's sections. A NULL section is one with no keys. */
#ifndef SHARED_MAPS_TEXT_SECTION_H
#define SHARED_MAPS_TEXT_SECTION_H

#include "shared/maps/level/value.h"
#include "shared/maps/text/outline.h"

/* The key that places a copy of what a section describes. It alone may be given more than once. */
#define AT "at"

/* The most keys that a kind of section has. */
enum { SECTION_MAX_KEYS = 24 };

/* The first entry with this key, or NULL. */
const Entry *section_find(const Section *section, const char *key);

/* The entry after `entry`, or the first if that is NULL, passing over each `at`. NULL at the end.
 */
const Entry *section_next(const Section *section, const Entry *entry);

/* Begins the value of an entry. `key` and `example` are for messages. */
Value section_value(const MapBuilder *builder, const Entry *entry, const char *key,
                    const char *example);

/* Refuses a key that is not one of `keys`, and one that is given twice. */
int section_check_keys(const MapBuilder *builder, const Section *section, const char *const *keys);

/* Finds a section of which a map has one at most, and checks its keys. */
int section_find_only(const MapBuilder *builder, const Outline *outline, SectionKind kind,
                      const char *const *keys, const Section **found);

/* Reads a key whose value is one of `words`. Without the key, `choice` is 0. */
int section_choice(const MapBuilder *builder, const Section *section, const char *key,
                   const char *const *words, int *choice);

/* Reads `size` into a box at the map's corner. Without the key, the box is one tile. */
int section_box(const MapBuilder *builder, const Section *section, HoistBox *box);

/* Puts one copy of what a section describes at `corner`. */
typedef int Placer(MapBuilder *builder, const void *subject, Place place, Point corner);

/* Calls `put` for each position in each `at`. There must be one. */
int section_place_copies(MapBuilder *builder, const Section *section, Placer *put,
                         const void *subject);

#endif
