#include "shared/maps/level/level.h"

#include <string.h>

#include "shared/maps/level/crate_check.h"
#include "shared/maps/level/decimal.h"
#include "shared/maps/level/goal_check.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/spawn_trial.h"
#include "shared/maps/level/terrain_query.h"
#include "shared/maps/level/warnings.h"
#include "shared/sim/limits.h"

static const Place spawn_option = {.label = "--spawn"};

static int add_spawn(MapBuilder *builder, Place place, HoistBox box)
{
    ObjectData spawn = {.info = {.role = HOIST_ROLE_SPAWN, .box = box}};
    return builder_add_object(builder, place, &spawn);
}

static bool parse_pixel(const char *text, size_t size, HoistUnits *units)
{
    for (; size > 0 && *text == ' '; size--) {
        text++;
    }
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    int64_t value = 0;
    bool valid = decimal_parse(text, size, HOIST_PIXEL, &value);
    *units = decimal_narrow(value);
    return valid;
}

static bool parse_corner(const char *text, HoistBox *box)
{
    const char *comma = strchr(text, ',');
    return comma && parse_pixel(text, (size_t)(comma - text), &box->x) &&
           parse_pixel(comma + 1, strlen(comma + 1), &box->y);
}

/* The objects of this name or class become the only spawns. */
static int spawn_at_name(MapBuilder *builder, const char *name)
{
    HoistMap *map = builder->map;
    for (size_t i = 0, count = map->object_count; i < count; i++) {
        const HoistObject *object = &map->objects[i].info;
        const char *const names[] = {object->name, object->class_name, NULL};
        int status = key_find(names, name) >= 0
                         ? add_spawn(builder, builder->objects.places[i], object->box)
                         : HOIST_OK;
        if (status) {
            return status;
        }
    }
    return builder_has_spawn(builder)
               ? HOIST_OK
               : builder_fail(builder, spawn_option, HOIST_ERROR_ARGUMENT,
                              "'%.60s' is neither X,Y in pixels nor the name of an object", name);
}

static void retire_spawns(HoistMap *map)
{
    for (size_t i = 0; i < map->object_count; i++) {
        if (map->objects[i].info.role == HOIST_ROLE_SPAWN) {
            map->objects[i].info.role = HOIST_ROLE_NONE;
        }
    }
}

static void move_spawn(HoistBox *box, Point move)
{
    HoistBox moved = {box->x + move.x, box->y + move.y, box->w, box->h};
    if (MIN(moved.x, moved.y) >= -LIMIT_EXTENT &&
        MAX(moved.x + moved.w, moved.y + moved.h) <= LIMIT_EXTENT) {
        *box = moved;
    }
}

static bool settle_on_ground(TerrainQuery *query, HoistBox *spawn)
{
    Point move = {0, 0};
    if (!terrain_query_find_ground(query, terrain_query_body_at(query->map, *spawn),
                                   query->map->grid.tile_h, &move.y)) {
        return false;
    }
    move_spawn(spawn, move);
    return true;
}

/* A marker that is sunk in the ground rises out of it. Any other is first nudged clear of walls. */
static void settle(TerrainQuery *query, HoistBox *spawn)
{
    HoistBox body = terrain_query_body_at(query->map, *spawn);
    HoistBox feet = {body.x + body.w / 2, body.y + body.h - 1, 1, 1};
    if (terrain_query_overlaps(query, feet, HOIST_TILE_SOLID, NULL) &&
        settle_on_ground(query, spawn)) {
        return;
    }
    Point move;
    if (!terrain_query_has_space(query, body) && terrain_query_find_space(query, body, &move)) {
        move_spawn(spawn, move);
    }
    settle_on_ground(query, spawn);
}

/* A spawn that is drawn in a grid cannot follow terrain that is off the grid, so it is stood on
 * any that it is sunk in. */
static void lift(TerrainQuery *query, HoistBox *spawn)
{
    if (terrain_query_is_blocked_off_grid(query, terrain_query_body_at(query->map, *spawn))) {
        settle_on_ground(query, spawn);
    }
}

static int spawn_above_map(MapBuilder *builder, TerrainQuery *query, const Remedies *remedies)
{
    const HoistTuning *tuning = &builder->map->tuning;
    HoistBox body = {0, -tuning->body_h, tuning->body_w, tuning->body_h};
    while (body.y > -LIMIT_EXTENT / 2 && !terrain_query_has_space(query, body)) {
        body.y *= 2;
    }
    builder_warn(builder, NOWHERE,
                 "the map has no spawn, and no ground with room for one, so players start above "
                 "its top-left corner%s",
                 remedies->no_ground.text);
    return add_spawn(builder, NOWHERE, body);
}

static int choose_spawn(MapBuilder *builder, TerrainQuery *query, Placement placement,
                        const Remedies *remedies)
{
    HoistBox body;
    bool has_room = terrain_query_find_start(query, &body);
    if (!has_room && placement == PLACED_TENTATIVELY) {
        return spawn_above_map(builder, query, remedies);
    }
    if (!has_room) {
        return builder_fail(builder, NOWHERE, HOIST_ERROR_FORMAT,
                            "the map has no spawn, and no ground with room for one; add an object "
                            "named 'spawn', or use --spawn X,Y");
    }
    builder_warn(builder, NOWHERE,
                 "the map has no spawn, so one was chosen on solid ground at pixel %s,%s; add an "
                 "object named 'spawn', or use --spawn",
                 decimal_pixels(body.x).text, decimal_pixels(body.y).text);
    return add_spawn(builder, NOWHERE, body);
}

/* Why a body cannot start there, or NULL. */
static const char *spawn_fault(TerrainQuery *query, HoistBox body)
{
    const HoistGrid *grid = &query->map->grid;
    Piece piece;
    if (terrain_query_overlaps(query, body, HOIST_TILE_SOLID, &piece)) {
        return piece_is_box(&piece) ? "inside a wall" : "inside a slope";
    }
    if (!terrain_query_has_space(query, body)) {
        return "inside the wall at the side of the map";
    }
    return body.y >= grid->rows * grid->tile_h ? "below the map" : NULL;
}

static void retire_if_unfit(MapBuilder *builder, TerrainQuery *query, size_t index,
                            const Remedies *remedies)
{
    HoistObject *spawn = &builder->map->objects[index].info;
    const char *fault = spawn_fault(query, terrain_query_body_at(query->map, spawn->box));
    if (fault) {
        builder_warn(builder, builder->objects.places[index],
                     "the spawn is %s, so players do not start there%s", fault,
                     remedies->wrong_spawn.text);
        spawn->role = HOIST_ROLE_NONE;
    }
}

static void adjust_spawns(MapBuilder *builder, TerrainQuery *query, Placement placement,
                          const Remedies *remedies)
{
    for (size_t i = 0; i < builder->map->object_count; i++) {
        HoistObject *object = &builder->map->objects[i].info;
        if (object->role != HOIST_ROLE_SPAWN) {
            continue;
        }
        (placement == PLACED_AS_DRAWN ? lift : settle)(query, &object->box);
        if (placement == PLACED_TENTATIVELY) {
            retire_if_unfit(builder, query, i, remedies);
        }
    }
}

static int place_spawns(MapBuilder *builder, TerrainQuery *query, Placement placement,
                        const Remedies *remedies)
{
    HoistMap *map = builder->map;
    const char *wanted = builder->options.spawn;
    HoistBox body = {0, 0, map->tuning.body_w, map->tuning.body_h};
    bool exact = wanted && parse_corner(wanted, &body);
    if (wanted && *wanted) {
        retire_spawns(map);
        int status = exact ? HOIST_OK : spawn_at_name(builder, wanted);
        if (status) {
            return status;
        }
    }
    adjust_spawns(builder, query, placement, remedies);
    if (exact) {
        return add_spawn(builder, spawn_option, body);
    }
    if (builder_has_spawn(builder)) {
        return HOIST_OK;
    }
    return placement != PLACED_AS_DRAWN
               ? choose_spawn(builder, query, placement, remedies)
               : builder_fail(builder, builder->grid_place, HOIST_ERROR_FORMAT,
                              "the map has no spawn: put an S in the grid");
}

static int check_spawn(const MapBuilder *builder, TerrainQuery *query, Place place, HoistBox body,
                       const Remedies *remedies)
{
    const char *fault = spawn_fault(query, body);
    if (fault) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the spawn is %s: a body of %s by %s pixels does not fit there%s",
                            fault, decimal_pixels(body.w).text, decimal_pixels(body.h).text,
                            remedies->wrong_spawn.text);
    }
    if (terrain_query_overlaps(query, body, HOIST_TILE_HAZARD, NULL)) {
        builder_warn(builder, place, "a body at this spawn touches a hazard, and dies at once%s",
                     remedies->hazard.text);
    }
    return HOIST_OK;
}

static int check_spawns(const MapBuilder *builder, TerrainQuery *query, const Remedies *remedies)
{
    const HoistMap *map = builder->map;
    int status = HOIST_OK;
    for (size_t i = 0; !status && i < map->object_count; i++) {
        const HoistObject *object = &map->objects[i].info;
        if (object->role == HOIST_ROLE_SPAWN) {
            status = check_spawn(builder, query, builder->objects.places[i],
                                 terrain_query_body_at(map, object->box), remedies);
        }
    }
    return status;
}

HoistMap *level_finish(MapBuilder *builder, Placement placement, const Remedies *remedies)
{
    static const Remedies none = {0};
    remedies = remedies ? remedies : &none;
    TerrainQuery query;
    int status = terrain_query_begin(&query, builder->map)
                     ? place_spawns(builder, &query, placement, remedies)
                     : out_of_memory(builder->error);
    if (!status) {
        status = check_spawns(builder, &query, remedies);
    }
    if (!status) {
        status = placement != PLACED_AS_DRAWN ? crate_check_loosely(builder, &query)
                                              : crate_check_all(builder, &query);
    }
    HoistMap *map = status ? NULL : builder_finish(builder);
    if (map && builder->options.report) {
        warnings_give(builder, &query);
    }
    terrain_query_end(&query);
    if (map && builder->options.thorough) {
        spawn_trial_run(builder, map, remedies);
        goal_check_run(builder, map, remedies);
    }
    return map;
}
