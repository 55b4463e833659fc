#include "shared/map/checks.h"

#include <inttypes.h>

#include "shared/map/messages.h"
#include "shared/sim/limits.h"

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

int check_tuning_limits(const MapBuilder *builder, Place place, const HoistTuning *tuning)
{
    const HoistGrid *grid = &builder->map->grid;
    const Bound bounds[] = {
        {"the body's width", tuning->body_w, 1, LIMIT_BODY_SIZE, HOIST_PIXEL, "pixels"},
        {"the body's height", tuning->body_h, 1, LIMIT_BODY_SIZE, HOIST_PIXEL, "pixels"},
        {"the body's width", tuning->body_w, 1, (int64_t)LIMIT_BODY_TILES * grid->tile_w,
         grid->tile_w, "tiles"},
        {"the body's height", tuning->body_h, 1, (int64_t)LIMIT_BODY_TILES * grid->tile_h,
         grid->tile_h, "tiles"},
        {"run_speed", tuning->run_speed, 0, LIMIT_SPEED, HOIST_PIXEL, "pixels a second"},
        {"jump_speed", tuning->jump_speed, 0, LIMIT_SPEED, HOIST_PIXEL, "pixels a second"},
        {"max_fall", tuning->max_fall, 0, LIMIT_SPEED, HOIST_PIXEL, "pixels a second"},
        {"gravity", tuning->gravity, 0, LIMIT_GRAVITY, HOIST_PIXEL, "pixels a second, a second"},
    };
    int status = check_bounds(builder, place, bounds, COUNT_OF(bounds));
    if (!status && tuning->body_w > grid->columns * grid->tile_w) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT, "the body is wider than the map");
    }
    return status;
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
    return status ? status : check_extent(builder, place, "rectangle", rect.box);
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
        {"the platform's speed", platform->speed, 0, LIMIT_SPEED, HOIST_PIXEL, "pixels a second"},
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
    return status;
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
