#include "shared/map/checks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "shared/map/messages.h"
#include "shared/sim/limits.h"
#include "shared/sim/slope.h"

/* A value and what it may be. Messages give `high` in `unit`s, of `scale` each. */
typedef struct Bound {
    const char *what;
    int64_t value, low, high, scale;
    const char *unit;
} Bound;

static int check_bounds(const MapBuilder *builder, Place place, const Bound *bounds, size_t count)
{
    for (const Bound *bound = bounds; bound < bounds + count; bound++) {
        if (bound->value > bound->high) {
            return builder_fail(builder, place, HOIST_ERROR_LIMIT,
                                "%s is past the limit of %" PRId64 " %s", bound->what,
                                bound->high / bound->scale, bound->unit);
        }
        if (bound->value < bound->low) {
            return builder_fail(builder, place, HOIST_ERROR_FORMAT, "%s is %s", bound->what,
                                bound->value < 0    ? "negative"
                                : bound->value == 0 ? "zero"
                                                    : "less than a pixel");
        }
    }
    return HOIST_OK;
}

static int check_extent(const MapBuilder *builder, Place place, const char *what, HoistBox box)
{
    if (MIN(box.x, box.y) < -LIMIT_EXTENT || (int64_t)box.x + box.w > LIMIT_EXTENT ||
        (int64_t)box.y + box.h > LIMIT_EXTENT) {
        return builder_fail(builder, place, HOIST_ERROR_LIMIT,
                            "the %s goes past the limit of %d pixels from the map's corner", what,
                            LIMIT_EXTENT / HOIST_PIXEL);
    }
    return HOIST_OK;
}

int check_grid_limits(const MapBuilder *builder, Place place, int64_t columns, int64_t rows,
                      int64_t tile_w, int64_t tile_h)
{
    const Bound sides[] = {
        {"the tile's width", tile_w, LIMIT_TILE_MIN, LIMIT_TILE_MAX, HOIST_PIXEL, "pixels"},
        {"the tile's height", tile_h, LIMIT_TILE_MIN, LIMIT_TILE_MAX, HOIST_PIXEL, "pixels"},
        {"the map's width", columns, 1, LIMIT_GRID_SIDE, 1, "tiles"},
        {"the map's height", rows, 1, LIMIT_GRID_SIDE, 1, "tiles"},
    };
    int status = check_bounds(builder, place, sides, COUNT_OF(sides));
    if (status) {
        return status;
    }
    const Bound products[] = {
        {"the map's area", columns * rows, 1, LIMIT_TILES, 1, "tiles"},
        {"the map's width", columns * tile_w, 1, LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the map's height", rows * tile_h, 1, LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
    };
    return check_bounds(builder, place, products, COUNT_OF(products));
}

/* Checks a size that a body will have. `noun` is "body" or "crate". */
static int check_body_size(const MapBuilder *builder, Place place, const char *noun, HoistUnits w,
                           HoistUnits h)
{
    const HoistGrid *grid = &builder->map->grid;
    char width[32];
    char height[32];
    snprintf(width, sizeof width, "the %s's width", noun);
    snprintf(height, sizeof height, "the %s's height", noun);
    const Bound bounds[] = {
        {width, w, 1, LIMIT_BODY_SIZE, HOIST_PIXEL, "pixels"},
        {height, h, 1, LIMIT_BODY_SIZE, HOIST_PIXEL, "pixels"},
        {width, w, 1, (int64_t)LIMIT_BODY_TILES * grid->tile_w, grid->tile_w, "tiles"},
        {height, h, 1, (int64_t)LIMIT_BODY_TILES * grid->tile_h, grid->tile_h, "tiles"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    if (!status && w > grid->columns * grid->tile_w) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT, "the %s is wider than the map",
                            noun);
    }
    return status;
}

static Bound speed_bound(const char *what, int64_t speed)
{
    return (Bound){what, speed, 0, LIMIT_SPEED, HOIST_PIXEL, "pixels a second"};
}

int check_tuning_limits(const MapBuilder *builder, Place place, const HoistTuning *tuning)
{
    const Bound bounds[] = {
        speed_bound("run_speed", tuning->run_speed),
        speed_bound("jump_speed", tuning->jump_speed),
        speed_bound("max_fall", tuning->max_fall),
        {"gravity", tuning->gravity, 0, LIMIT_GRAVITY, HOIST_PIXEL, "pixels a second, a second"},
        {"max_slope", tuning->max_slope, 0, LIMIT_MAX_SLOPE, HOIST_DEGREE, "degrees"},
        {"step_up", tuning->step_up, 0, LIMIT_STEP_UP, HOIST_PIXEL, "pixels"},
        speed_bound("climb_speed", tuning->climb_speed),
        speed_bound("push_speed", tuning->push_speed),
        {"air_jumps", tuning->air_jumps, 0, LIMIT_AIR_JUMPS, 1, "jumps"},
        speed_bound("wall_slide", tuning->wall_slide),
        speed_bound("wall_jump", tuning->wall_jump_x),
        speed_bound("wall_jump", tuning->wall_jump_y),
        speed_bound("dash", tuning->dash_speed),
        {"dash", tuning->dash_ticks, 0, LIMIT_DASH_TICKS, HOIST_TICK_RATE, "seconds"},
    };
    int status = check_body_size(builder, place, "body", tuning->body_w, tuning->body_h);
    return status ? status : check_bounds(builder, place, bounds, COUNT_OF(bounds));
}

int check_material_limits(const MapBuilder *builder, Place place, HoistMaterial material)
{
    const Bound bounds[] = {
        {"the map", builder->map->material_count + 1, 0, LIMIT_MATERIALS, 1,
         "combinations of bounce, belt and grip"},
        speed_bound("bounce", material.bounce),
        speed_bound("belt", llabs(material.belt)),
    };
    if (material.grip < LIMIT_GRIP_MIN || material.grip > HOIST_FULL_GRIP) {
        return builder_fail(builder, place, HOIST_ERROR_LIMIT, "grip is not from 0.05 to 1");
    }
    return check_bounds(builder, place, bounds, COUNT_OF(bounds));
}

int check_material_index(const MapBuilder *builder, Place place, unsigned index)
{
    return index <= builder->map->material_count
               ? HOIST_OK
               : builder_fail(builder, place, HOIST_ERROR_FORMAT, "there is no material %u", index);
}

int check_rect_limits(const MapBuilder *builder, Place place, HoistRect rect)
{
    const Bound bounds[] = {
        {"the map", builder->map->rect_count + 1, 0, LIMIT_RECTS, 1, "rectangles"},
        {"the rectangle's width", rect.box.w, 1, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the rectangle's height", rect.box.h, 1, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the rectangle", rect.flags, 0, UINT8_MAX, 1, "for flags"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    if (!status) {
        status = check_material_index(builder, place, rect.material);
    }
    return status ? status : check_extent(builder, place, "rectangle", rect.box);
}

int check_slope_limits(const MapBuilder *builder, Place place, const HoistSlope *slope)
{
    Bounds box = slope_bounds(slope);
    int64_t width = (int64_t)box.max[AXIS_X] - box.min[AXIS_X];
    int64_t height = (int64_t)box.max[AXIS_Y] - box.min[AXIS_Y];
    const Bound bounds[] = {
        {"the map", builder->map->slope_count + 1, 0, LIMIT_SLOPES, 1, "slopes"},
        {"the slope's width", width, 1, HOIST_MAX_SLOPE_SIZE, HOIST_PIXEL, "pixels"},
        {"the slope's height", height, 1, HOIST_MAX_SLOPE_SIZE, HOIST_PIXEL, "pixels"},
        {"the slope", slope->flags, 0, UINT8_MAX, 1, "for flags"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    if (!status) {
        status = check_extent(builder, place, "slope", bounds_box(box));
    }
    if (!status && !slope_is_valid(slope)) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the slope's bottom edge is above its top");
    }
    return status ? status : check_material_index(builder, place, slope->material);
}

int check_ladder_limits(const MapBuilder *builder, Place place, HoistBox box)
{
    const Bound bounds[] = {
        {"the map", builder->map->ladder_count + 1, 0, LIMIT_LADDERS, 1, "ladders"},
        {"the ladder's width", box.w, 1, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the ladder's height", box.h, 1, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    return status ? status : check_extent(builder, place, "ladder", box);
}

/* A crate that passes is one that terrain_allows_box allows. */
int check_crate_limits(const MapBuilder *builder, Place place, HoistBox box)
{
    const HoistGrid *grid = &builder->map->grid;
    const Bound count = {"the map", builder->map->crate_count + 1,
                         0,         LIMIT_CRATES,
                         1,         "crates: there are no more body ids for them"};
    int status = check_bounds(builder, place, &count, 1);
    if (!status) {
        status = check_body_size(builder, place, "crate", box.w, box.h);
    }
    if (!status && (box.x < 0 || box.x > grid->columns * grid->tile_w - box.w)) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the crate is inside the wall at the side of the map");
    }
    return status ? status : check_extent(builder, place, "crate", box);
}

static bool starts_on_first_leg(const PlatformData *platform)
{
    const Point *from = platform->points;
    const Point *to = platform->point_count > 1 ? from + 1 : from;
    int64_t dx = (int64_t)to->x - from->x;
    int64_t dy = (int64_t)to->y - from->y;
    int64_t start = platform->head_start;
    return start >= 0 && start * start <= dx * dx + dy * dy;
}

int check_platform_limits(const MapBuilder *builder, Place place, const PlatformData *platform)
{
    const HoistPlatform *info = &platform->info;
    const Bound bounds[] = {
        {"the map", builder->map->platform_count + 1, 0, LIMIT_PLATFORMS, 1, "platforms"},
        {"the platform's width", info->w, 1, LIMIT_PLATFORM_SIZE, HOIST_PIXEL, "pixels"},
        {"the platform's height", info->h, 1, LIMIT_PLATFORM_SIZE, HOIST_PIXEL, "pixels"},
        speed_bound("the platform's speed", platform->speed),
        {"the path's length", platform->point_count, 1, LIMIT_POINTS, 1, "waypoints"},
        {"the map", (int64_t)builder->point_count + platform->point_count, 0, LIMIT_MAP_POINTS, 1,
         "waypoints"},
        {"the phase", platform->phase, 0, PHASE_WHOLE - 1, 1, "65536ths of a cycle"},
        {"the wait", platform->wait, 0, LIMIT_TICKS, HOIST_TICK_RATE, "seconds"},
        {"crumbling", MAX(platform->crumble_after, platform->crumble_for), 0, LIMIT_TICKS,
         HOIST_TICK_RATE, "seconds"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    for (size_t i = 0; !status && i < platform->point_count; i++) {
        HoistBox box = {platform->points[i].x, platform->points[i].y, info->w, info->h};
        status = check_extent(builder, place, "platform", box);
    }
    if (!status && !starts_on_first_leg(platform)) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the platform starts outside its range");
    }
    return status ? status : check_material_index(builder, place, info->material);
}

static bool links_are_valid(const HoistMap *map, const HoistSwitch *item)
{
    for (size_t i = 0; i < item->platform_count; i++) {
        bool ascends = i == 0 || item->platforms[i] > item->platforms[i - 1];
        if (!ascends || item->platforms[i] >= map->platform_count) {
            return false;
        }
    }
    return true;
}

int check_switch_limits(const MapBuilder *builder, Place place, const HoistSwitch *item)
{
    const Bound bounds[] = {
        {"the map", builder->map->switch_count + 1, 0, LIMIT_SWITCHES, 1, "switches"},
        {"the map", (int64_t)builder->link_count + item->platform_count, 0, LIMIT_SWITCH_LINKS, 1,
         "links from a switch to a platform"},
        {"the switch's width", item->box.w, 1, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the switch's height", item->box.h, 1, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the switch", item->action, 0, HOIST_SWITCH_RESETS, 1, "for its action"},
        {"the switch", item->mode, 0, HOIST_SWITCH_ONCE, 1, "for its mode"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    if (!status && !links_are_valid(builder->map, item)) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the switch's platforms are not the map's, in ascending order");
    }
    return status ? status : check_extent(builder, place, "switch", item->box);
}

int check_object_limits(const MapBuilder *builder, Place place, const ObjectData *object)
{
    HoistBox box = object->info.box;
    const Bound bounds[] = {
        {"the map", builder->map->object_count + 1, 0, LIMIT_OBJECTS, 1, "objects"},
        {"the object's width", box.w, 0, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the object's height", box.h, 0, 2 * LIMIT_EXTENT, HOIST_PIXEL, "pixels"},
        {"the object", object->property_count, 0, MAP_MAX_PROPERTIES, 1, "properties"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    return status ? status : check_extent(builder, place, "object", box);
}
