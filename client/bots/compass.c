#include "client/bots/compass.h"

#include <stdlib.h>

#include <hoist/world.h>

#include "shared/base/macros.h"

enum {
    MOST_TILES = 1 << 18,
    LEAP_TILES = 2, /* sideways from a footing, at the top of a jump */
    PLATFORM_TICKS = 30 * HOIST_TICK_RATE,
    PLATFORM_STRIDE = 4
};

/* What is known of a tile. */
enum { BLOCKED = 1, FOOTING = 2, IN_REACH = 4, QUEUED = 8 };

typedef struct Survey {
    const HoistMap *map;
    Compass *compass;
    int32_t columns, rows, count;
    uint8_t *marks;
    int32_t *queue; /* a ring, which holds each tile at most once */
    int32_t first, queued;
} Survey;

static int32_t tile_at(const HoistGrid *grid, int64_t x, int64_t y)
{
    int64_t column = CLAMP(x / grid->tile_w, 0, grid->columns - 1);
    int64_t row = CLAMP(y / grid->tile_h, 0, grid->rows - 1);
    return (int32_t)(row * grid->columns + column);
}

int32_t compass_tile(const Compass *compass, HoistBox body)
{
    return tile_at(compass->grid, (int64_t)body.x + body.w / 2, (int64_t)body.y + body.h - 1);
}

int32_t compass_distance(const Compass *compass, HoistBox body)
{
    return compass->distances ? compass->distances[compass_tile(compass, body)] : COMPASS_FAR;
}

/* Marks the tiles from the one at (left, top) to the one at (right, bottom). */
static void mark(Survey *survey, int64_t left, int64_t top, int64_t right, int64_t bottom,
                 uint8_t what)
{
    int32_t first = tile_at(survey->compass->grid, left, top);
    int32_t last = tile_at(survey->compass->grid, right, bottom);
    for (int32_t row = first / survey->columns; row <= last / survey->columns; row++) {
        for (int32_t column = first % survey->columns; column <= last % survey->columns; column++) {
            survey->marks[row * survey->columns + column] |= what;
        }
    }
}

static void mark_top(Survey *survey, HoistBox box)
{
    mark(survey, box.x, box.y - 1, (int64_t)box.x + box.w - 1, box.y - 1, FOOTING);
}

static void mark_terrain(Survey *survey)
{
    const HoistGrid *grid = survey->compass->grid;
    for (int32_t i = 0; i < survey->count; i++) {
        survey->marks[i] |= grid->tiles[i] & (HOIST_TILE_SOLID | HOIST_TILE_HAZARD) ? BLOCKED : 0;
        if (i >= survey->columns && grid->tiles[i] & (HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY)) {
            survey->marks[i - survey->columns] |= FOOTING;
        }
    }
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(survey->map, i)); i++) {
        HoistBox box = rect->box;
        if (rect->flags & (HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY)) {
            mark_top(survey, box);
        }
        if (rect->flags & (HOIST_TILE_SOLID | HOIST_TILE_HAZARD)) { /* the tiles that it fills */
            mark(survey, (int64_t)box.x + grid->tile_w - 1, (int64_t)box.y + grid->tile_h - 1,
                 (int64_t)box.x + box.w - grid->tile_w, (int64_t)box.y + box.h - grid->tile_h,
                 BLOCKED);
        }
    }
}

/* Wherever a platform passes is a footing, for one who waits. */
static bool mark_platforms(Survey *survey)
{
    HoistWorld *world = hoist_world_create(survey->map, NULL);
    for (int tick = 0; world && tick < PLATFORM_TICKS; tick++) {
        HoistBox box;
        for (size_t i = 0; tick % PLATFORM_STRIDE == 0 && hoist_world_platform(world, i, &box);
             i++) {
            mark_top(survey, box);
        }
        hoist_world_step(world, NULL, 0, NULL, NULL);
    }
    bool made = world != NULL;
    hoist_world_destroy(world);
    return made;
}

static bool is_open(const Survey *survey, int32_t column, int32_t row)
{
    return column >= 0 && row >= 0 && column < survey->columns && row < survey->rows &&
           !(survey->marks[row * survey->columns + column] & BLOCKED);
}

static void mark_leap(Survey *survey, int32_t column, int32_t row, int direction)
{
    for (int i = 0; i <= LEAP_TILES && is_open(survey, column + i * direction, row); i++) {
        survey->marks[row * survey->columns + column + i * direction] |= IN_REACH;
    }
}

static void mark_reach(Survey *survey)
{
    const HoistTuning *tuning = hoist_map_tuning(survey->map);
    int64_t jump = (int64_t)tuning->jump_speed * tuning->jump_speed / 2 / MAX(tuning->gravity, 1);
    int64_t jump_tiles = jump / survey->compass->grid->tile_h;
    for (int32_t i = 0; i < survey->count; i++) {
        int32_t column = i % survey->columns;
        int32_t row = i / survey->columns;
        for (int32_t up = 0;
             (survey->marks[i] & FOOTING) && up <= jump_tiles && is_open(survey, column, row - up);
             up++) {
            mark_leap(survey, column, row - up, -1);
            mark_leap(survey, column, row - up, 1);
        }
    }
}

static void offer(Survey *survey, int32_t tile, int32_t distance)
{
    if (distance >= survey->compass->distances[tile]) {
        return;
    }
    survey->compass->distances[tile] = distance;
    if (!(survey->marks[tile] & QUEUED)) {
        survey->marks[tile] |= QUEUED;
        survey->queue[(survey->first + survey->queued++) % survey->count] = tile;
    }
}

/* Spreads distances outward from the tiles in the queue, against the direction of travel. */
static void spread(Survey *survey)
{
    static const struct {
        int dx, dy;           /* to where the body comes from */
        int in_reach, beyond; /* the cost, by what the tile that it goes to is */
    } steps[] = {{-1, 0, COMPASS_STEP, 12}, {1, 0, COMPASS_STEP, 12}, {0, 1, 3, 80}, {0, -1, 1, 1}};
    for (; survey->queued > 0; survey->first = (survey->first + 1) % survey->count) {
        int32_t tile = survey->queue[survey->first];
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int32_t column = tile % survey->columns + steps[i].dx;
            int32_t row = tile / survey->columns + steps[i].dy;
            int cost = survey->marks[tile] & IN_REACH ? steps[i].in_reach : steps[i].beyond;
            if (is_open(survey, column, row)) {
                offer(survey, row * survey->columns + column,
                      survey->compass->distances[tile] + cost);
            }
        }
        survey->marks[tile] &= (uint8_t)~QUEUED;
        survey->queued--;
    }
}

static void start_at_goals(Survey *survey)
{
    for (int32_t i = 0; i < survey->count; i++) {
        survey->compass->distances[i] = COMPASS_FAR;
    }
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(survey->map, i)); i++) {
        if (object->role == HOIST_ROLE_GOAL) {
            offer(survey, compass_tile(survey->compass, object->box), 0);
        }
    }
}

bool compass_survey(Compass *compass, const HoistMap *map)
{
    const HoistGrid *grid = hoist_map_grid(map);
    *compass = (Compass){grid};
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    if (count > MOST_TILES) {
        return true;
    }
    Survey survey = {map,
                     compass,
                     grid->columns,
                     grid->rows,
                     (int32_t)count,
                     calloc(count, 1),
                     calloc(count, sizeof(int32_t))};
    compass->distances = calloc(count, sizeof(int32_t));
    bool made = survey.marks && survey.queue && compass->distances && mark_platforms(&survey);
    if (made) {
        mark_terrain(&survey);
        mark_reach(&survey);
        start_at_goals(&survey);
        spread(&survey);
    }
    free(survey.marks);
    free(survey.queue);
    return made;
}

void compass_free(Compass *compass)
{
    free(compass->distances);
    *compass = (Compass){0};
}
