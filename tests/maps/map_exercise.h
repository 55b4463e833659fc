/* Puts any map that loaded through its paces, for the fuzzers and the tests of damaged maps. */
#ifndef TESTS_MAPS_MAP_EXERCISE_H
#define TESTS_MAPS_MAP_EXERCISE_H

#include <hoist/map.h>

/* Plays a few bodies on the map and on its decoded copy. Aborts if they differ in bytes or play. */
void map_exercise(const HoistMap *map);

#endif
