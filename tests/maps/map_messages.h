/* Checks what the text reader says of a map named a.map. */
#ifndef TESTS_MAPS_MAP_MESSAGES_H
#define TESTS_MAPS_MAP_MESSAGES_H

#include "tests/maps/map_fixture.h"

/* The map is refused, with a plain message that begins with `start`. */
void assert_refused(const char *text, const char *start);
void assert_refused_sized(const char *text, size_t size, const char *start);

/* The same, for a map with `count` of `item` in the middle. */
void assert_repeats_refused(const char *before, const char *item, int count, const char *after,
                            const char *start);

/* The map is read, with just these warnings, each on a line. */
void assert_warns(const char *text, const char *expected);

#endif
