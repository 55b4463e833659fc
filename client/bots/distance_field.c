#include "client/bots/distance_field.h"

#include <stdlib.h>

#include <hoist/world.h>

#include "shared/base/macros.h"

enum {
    MAX_TILES = 1 << 18,
    LEAP_TILES = 2, /* sideways from a standable tile, at the top of a jump */
    PLATFORM_TICKS = 30 * HOIST_TICK_RATE,
    PLATFORM_STRIDE = 4
};

/* What is known of a tile. */
enum { BLOCKED = 1, STANDABLE = 2, IN_REACH = 4, QUEUED = 8 };

typedef struct FieldBuilder {
    const HoistMap *map;
    DistanceField *field;
    int32_t columns, rows, count;
    uint8_t *marks;
    int32_t *queue; /* a ring, which holds each tile at most once */
    int32_t first, queued;
} FieldBuilder;

static int32_t tile_at(const HoistGrid *grid, int64_t x, int64_t y)
{
    int64_t column = CLAMP(x / grid->tile_w, 0, grid->columns - 1);
    int64_t row = CLAMP(y / grid->tile_h, 0, grid->rows - 1);
    return (int32_t)(row * grid->columns + column);
}

int32_t distance_field_tile(const DistanceField *field, HoistBox body)
{
    return tile_at(field->grid, (int64_t)body.x + body.w / 2, (int64_t)body.y + body.h - 1);
}

int32_t distance_field_at(const DistanceField *field, HoistBox body)
{
    return field->distances ? field->distances[distance_field_tile(field, body)] : DISTANCE_UNKNOWN;
}

/* Marks the tiles from the one at (left, top) to the one at (right, bottom). */
static void mark(FieldBuilder *builder, int64_t left, int64_t top, int64_t right, int64_t bottom,
                 uint8_t what)
{
    int32_t first = tile_at(builder->field->grid, left, top);
    int32_t last = tile_at(builder->field->grid, right, bottom);
    for (int32_t row = first / builder->columns; row <= last / builder->columns; row++) {
        for (int32_t column = first % builder->columns; column <= last % builder->columns;
             column++) {
            builder->marks[row * builder->columns + column] |= what;
        }
    }
}

static void mark_top(FieldBuilder *builder, HoistBox box)
{
    mark(builder, box.x, box.y - 1, (int64_t)box.x + box.w - 1, box.y - 1, STANDABLE);
}

static void mark_terrain(FieldBuilder *builder)
{
    const HoistGrid *grid = builder->field->grid;
    for (int32_t i = 0; i < builder->count; i++) {
        builder->marks[i] |= grid->tiles[i] & (HOIST_TILE_SOLID | HOIST_TILE_HAZARD) ? BLOCKED : 0;
        if (i >= builder->columns && grid->tiles[i] & (HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY)) {
            builder->marks[i - builder->columns] |= STANDABLE;
        }
    }
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(builder->map, i)); i++) {
        HoistBox box = rect->box;
        if (rect->flags & (HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY)) {
            mark_top(builder, box);
        }
        if (rect->flags & (HOIST_TILE_SOLID | HOIST_TILE_HAZARD)) { /* the tiles that it fills */
            mark(builder, (int64_t)box.x + grid->tile_w - 1, (int64_t)box.y + grid->tile_h - 1,
                 (int64_t)box.x + box.w - grid->tile_w, (int64_t)box.y + box.h - grid->tile_h,
                 BLOCKED);
        }
    }
}

/* Every tile that a platform passes under is standable, since a bot can wait for the platform. */
static bool mark_platforms(FieldBuilder *builder)
{
    HoistWorld *world = hoist_world_create(builder->map, NULL);
    for (int tick = 0; world && tick < PLATFORM_TICKS; tick++) {
        HoistBox box;
        for (size_t i = 0; tick % PLATFORM_STRIDE == 0 && hoist_world_platform(world, i, &box);
             i++) {
            mark_top(builder, box);
        }
        hoist_world_step(world, NULL, 0, NULL, NULL);
    }
    bool made = world != NULL;
    hoist_world_destroy(world);
    return made;
}

static bool is_open(const FieldBuilder *builder, int32_t column, int32_t row)
{
    return column >= 0 && row >= 0 && column < builder->columns && row < builder->rows &&
           !(builder->marks[row * builder->columns + column] & BLOCKED);
}

static void mark_leap(FieldBuilder *builder, int32_t column, int32_t row, int direction)
{
    for (int i = 0; i <= LEAP_TILES && is_open(builder, column + i * direction, row); i++) {
        builder->marks[row * builder->columns + column + i * direction] |= IN_REACH;
    }
}

static void mark_reach(FieldBuilder *builder)
{
    const HoistTuning *tuning = hoist_map_tuning(builder->map);
    int64_t jump = (int64_t)tuning->jump_speed * tuning->jump_speed / 2 / MAX(tuning->gravity, 1);
    int64_t jump_tiles = jump / builder->field->grid->tile_h;
    for (int32_t i = 0; i < builder->count; i++) {
        int32_t column = i % builder->columns;
        int32_t row = i / builder->columns;
        for (int32_t up = 0; (builder->marks[i] & STANDABLE) && up <= jump_tiles &&
                             is_open(builder, column, row - up);
             up++) {
            mark_leap(builder, column, row - up, -1);
            mark_leap(builder, column, row - up, 1);
        }
    }
}

static void relax(FieldBuilder *builder, int32_t tile, int32_t distance)
{
    if (distance >= builder->field->distances[tile]) {
        return;
    }
    builder->field->distances[tile] = distance;
    if (!(builder->marks[tile] & QUEUED)) {
        builder->marks[tile] |= QUEUED;
        builder->queue[(builder->first + builder->queued++) % builder->count] = tile;
    }
}

/* Spreads distances outward from the tiles in the queue, against the direction of travel. */
static void spread(FieldBuilder *builder)
{
    static const struct {
        int dx, dy;           /* to where the body comes from */
        int in_reach, beyond; /* the cost, by whether the destination is IN_REACH */
    } steps[] = {{-1, 0, DISTANCE_PER_TILE, 12},
                 {1, 0, DISTANCE_PER_TILE, 12},
                 {0, 1, 3, 80},
                 {0, -1, 1, 1}};
    for (; builder->queued > 0; builder->first = (builder->first + 1) % builder->count) {
        int32_t tile = builder->queue[builder->first];
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int32_t column = tile % builder->columns + steps[i].dx;
            int32_t row = tile / builder->columns + steps[i].dy;
            int cost = builder->marks[tile] & IN_REACH ? steps[i].in_reach : steps[i].beyond;
            if (is_open(builder, column, row)) {
                relax(builder, row * builder->columns + column,
                      builder->field->distances[tile] + cost);
            }
        }
        builder->marks[tile] &= (uint8_t)~QUEUED;
        builder->queued--;
    }
}

static void start_at_goals(FieldBuilder *builder)
{
    for (int32_t i = 0; i < builder->count; i++) {
        builder->field->distances[i] = DISTANCE_UNKNOWN;
    }
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(builder->map, i)); i++) {
        if (object->role == HOIST_ROLE_GOAL) {
            relax(builder, distance_field_tile(builder->field, object->box), 0);
        }
    }
}

bool distance_field_build(DistanceField *field, const HoistMap *map)
{
    const HoistGrid *grid = hoist_map_grid(map);
    *field = (DistanceField){grid};
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    if (count > MAX_TILES) {
        return true;
    }
    FieldBuilder builder = {map,
                            field,
                            grid->columns,
                            grid->rows,
                            (int32_t)count,
                            calloc(count, 1),
                            calloc(count, sizeof(int32_t))};
    field->distances = calloc(count, sizeof(int32_t));
    bool made = builder.marks && builder.queue && field->distances && mark_platforms(&builder);
    if (made) {
        mark_terrain(&builder);
        mark_reach(&builder);
        start_at_goals(&builder);
        spread(&builder);
    }
    free(builder.marks);
    free(builder.queue);
    return made;
}

void distance_field_free(DistanceField *field)
{
    free(field->distances);
    *field = (DistanceField){0};
}
