/* What the tests of maps share: levels that use every key, and ways to read and compare maps. */
#ifndef TESTS_MAPS_MAP_FIXTURE_H
#define TESTS_MAPS_MAP_FIXTURE_H

#include "shared/base/buffer.h"
#include "shared/sim/map_data.h"
#include "tests/support/check.h"

#define PX(pixels) ((HoistUnits)((pixels)*HOIST_PIXEL))

#define assert_box(box, left, top, width, height)                                                  \
    assert_memory_equal(&(box), (&(HoistBox){PX(left), PX(top), PX(width), PX(height)}),           \
                        sizeof(HoistBox))

extern const char every_key_level[];

/* The file of a level with every key for slopes, ladders, crates, materials and switches. */
extern const char every_feature_path[];

/* Reads that level. */
HoistMap *fixture_every_feature(void);

/* Options that add each warning, as a line, to `warnings`. */
HoistMapOptions fixture_options(Buffer *warnings);

/* Reads a text map named a.map, or fails the test. `options` may be NULL. */
HoistMap *fixture_parse(const char *text, const HoistMapOptions *options);

/* The map's compiled form. */
Buffer fixture_encode(const HoistMap *map);

void fixture_assert_same(const HoistMap *a, const HoistMap *b);

/* The map's object that is `nth` of those with this role, or NULL. */
const HoistObject *fixture_object(const HoistMap *map, HoistRole role, size_t nth);

#endif
