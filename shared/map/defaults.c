#include "shared/map/defaults.h"

#include "shared/sim/slope.h"

/* Scales a number of pixels on a map of 16 px tiles. */
static HoistUnits scaled(int64_t pixels, HoistUnits tile)
{
    return (HoistUnits)((pixels * tile + 8) / 16);
}

HoistTuning physics_defaults(HoistUnits tile_w, HoistUnits tile_h)
{
    return (HoistTuning){
        .body_w = scaled(12, tile_w),
        .body_h = scaled(14, tile_h),
        .run_speed = scaled(120, tile_w),
        .jump_speed = scaled(420, tile_h),
        .gravity = scaled(1440, tile_h),
        .max_fall = scaled(600, tile_h),
        .max_slope = DEFAULT_MAX_SLOPE,
        .climb_speed = scaled(60, tile_h),
        .push_speed = scaled(60, tile_w),
    };
}
