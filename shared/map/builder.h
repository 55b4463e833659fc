/* Puts a compiled map together, and checks each item against the limits as it comes. The readers
 * and the decoder all build through it, so the simulation can trust any map. */
#ifndef SHARED_MAP_BUILDER_H
#define SHARED_MAP_BUILDER_H

#include "shared/map/builder_data.h"
#include "shared/map/messages.h"

/* Functions that return an int return 0, or a negative code with `error` filled. All that they
 * are given is copied: a NULL string as "", and names as plain text. `options` and `error` may be
 * NULL. */
int builder_begin(MapBuilder *builder, const char *path, const HoistMapOptions *options,
                  HoistError *error);

/* Nothing depends on a title, so one that is too long is cut, with a warning. */
int builder_set_title(MapBuilder *builder, const char *title);

/* Makes an empty grid. It comes before the tuning and the items. */
int builder_set_grid(MapBuilder *builder, Place place, int64_t columns, int64_t rows,
                     int64_t tile_w, int64_t tile_h);

int builder_set_tuning(MapBuilder *builder, Place place, const HoistTuning *tuning);
int builder_add_rect(MapBuilder *builder, Place place, HoistRect rect);
int builder_add_slope(MapBuilder *builder, Place place, HoistSlope slope);
int builder_add_ladder(MapBuilder *builder, Place place, HoistBox box);
int builder_add_crate(MapBuilder *builder, Place place, HoistBox box);
int builder_add_platform(MapBuilder *builder, Place place, const PlatformData *platform);

/* It comes after the platforms that obey it. */
int builder_add_switch(MapBuilder *builder, Place place, const HoistSwitch *item);

/* Properties are stored in order of name. Of two with one name, the later counts. */
int builder_add_object(MapBuilder *builder, Place place, const ObjectData *object);

bool builder_has_spawn(const MapBuilder *builder);

/* Hands over the map, or NULL if it has no spawn. Readers call level_finish in its place. */
HoistMap *builder_finish(MapBuilder *builder);

/* Frees what the builder still holds. Call it once, however things went. */
void builder_end(MapBuilder *builder);

#endif
