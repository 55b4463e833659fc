/* Checks the parts of a map against the simulation's limits. Each check returns 0, or fills the
 * builder's error and returns its code. */
#ifndef SHARED_MAP_CHECKS_H
#define SHARED_MAP_CHECKS_H

#include "shared/map/builder_data.h"

int check_grid_limits(const MapBuilder *builder, Place place, int64_t columns, int64_t rows,
                      int64_t tile_w, int64_t tile_h);
int check_tuning_limits(const MapBuilder *builder, Place place, const HoistTuning *tuning);
int check_material_limits(const MapBuilder *builder, Place place, HoistMaterial material);
int check_material_index(const MapBuilder *builder, Place place, unsigned index);
int check_rect_limits(const MapBuilder *builder, Place place, HoistRect rect);
int check_slope_limits(const MapBuilder *builder, Place place, const HoistSlope *slope);
int check_ladder_limits(const MapBuilder *builder, Place place, HoistBox box);
int check_crate_limits(const MapBuilder *builder, Place place, HoistBox box);
int check_platform_limits(const MapBuilder *builder, Place place, const PlatformData *platform);
int check_switch_limits(const MapBuilder *builder, Place place, const HoistSwitch *item);
int check_object_limits(const MapBuilder *builder, Place place, const ObjectData *object);

#endif
