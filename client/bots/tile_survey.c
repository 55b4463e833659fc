#include "client/bots/tile_survey.h"

#include <stdlib.h>

#include <hoist/world.h>

#include "shared/sim/map_data.h"
#include "shared/sim/map_index.h"
#include "shared/sim/slope.h"

enum {
    LEAP_TILES = 2, /* sideways from a support, at the top of a jump */
    PLATFORM_TICKS = 30 * HOIST_TICK_RATE,
    PLATFORM_STRIDE = 4,
    BLOCKS = HOIST_TILE_SOLID | HOIST_TILE_HAZARD,
    SUPPORTS = HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY
};

typedef struct Survey {
    const HoistMap *map;
    const HoistGrid *grid;
    SurveyedTile *tiles;
} Survey;

int32_t tile_survey_index(const HoistGrid *grid, int64_t x, int64_t y)
{
    int64_t column = CLAMP(x / grid->tile_w, 0, grid->columns - 1);
    int64_t row = CLAMP(y / grid->tile_h, 0, grid->rows - 1);
    return (int32_t)(row * grid->columns + column);
}

bool tile_survey_is_open(const SurveyedTile *tiles, const HoistGrid *grid, int32_t column,
                         int32_t row)
{
    return column >= 0 && row >= 0 && column < grid->columns && row < grid->rows &&
           !tiles[row * grid->columns + column].blocked;
}

/* Adds `what` to the tiles from the one at (left, top) to the one at (right, bottom). */
static void mark(Survey *survey, int64_t left, int64_t top, int64_t right, int64_t bottom,
                 SurveyedTile what)
{
    int32_t columns = survey->grid->columns;
    int32_t first = tile_survey_index(survey->grid, left, top);
    int32_t last = tile_survey_index(survey->grid, right, bottom);
    for (int32_t row = first / columns; row <= last / columns; row++) {
        for (int32_t column = first % columns; column <= last % columns; column++) {
            SurveyedTile *tile = &survey->tiles[row * columns + column];
            tile->blocked |= what.blocked;
            tile->launch = MAX(tile->launch, what.launch);
        }
    }
}

static SurveyedTile support_of(const Survey *survey, size_t material)
{
    HoistUnits jump = MAX(hoist_map_tuning(survey->map)->jump_speed, 1);
    HoistUnits bounce = hoist_map_material(survey->map, material)->bounce;
    return (SurveyedTile){.launch = MAX(jump, bounce)};
}

static void mark_top(Survey *survey, HoistBox box, size_t material)
{
    mark(survey, box.x, box.y - 1, (int64_t)box.x + box.w - 1, box.y - 1,
         support_of(survey, material));
}

static void mark_tiles(Survey *survey)
{
    const HoistGrid *grid = survey->grid;
    for (int32_t i = 0; i < grid->columns * grid->rows; i++) {
        survey->tiles[i].blocked = grid->tiles[i] & BLOCKS;
        if (i >= grid->columns && grid->tiles[i] & SUPPORTS) {
            size_t material =
                hoist_map_tile_material(survey->map, i % grid->columns, i / grid->columns);
            survey->tiles[i - grid->columns].launch = support_of(survey, material).launch;
        }
    }
}

static void mark_rects(Survey *survey)
{
    const HoistGrid *grid = survey->grid;
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(survey->map, i)); i++) {
        HoistBox box = rect->box;
        if (rect->flags & SUPPORTS) {
            mark_top(survey, box, rect->material);
        }
        if (rect->flags & BLOCKS) { /* the tiles that it fills */
            mark(survey, (int64_t)box.x + grid->tile_w - 1, (int64_t)box.y + grid->tile_h - 1,
                 (int64_t)box.x + box.w - grid->tile_w, (int64_t)box.y + box.h - grid->tile_h,
                 (SurveyedTile){.blocked = true});
        }
    }
}

/* The part of a slope from `left` to `right` blocks the tiles that are mostly below its top. That
 * is at least one, so that no route leads through a line. */
static void mark_slope_column(Survey *survey, const HoistSlope *slope, HoistUnits left,
                              HoistUnits right, bool walkable)
{
    HoistUnits middle = left + (right - left) / 2;
    HoistUnits half = survey->grid->tile_h / 2;
    HoistUnits top = walkable ? slope_top(slope, middle, middle) : slope_top(slope, left, right);
    HoistUnits bottom =
        walkable ? slope_bottom(slope, middle, middle) : slope_bottom(slope, left, right);
    if (walkable && (slope->flags & SUPPORTS)) {
        mark(survey, middle, top - half, middle, top - half, support_of(survey, slope->material));
    }
    if ((slope->flags & BLOCKS) && bottom > 0 &&
        top + half < survey->grid->rows * survey->grid->tile_h) {
        mark(survey, middle, top + half, middle, MAX(top + half, bottom - half - 1),
             (SurveyedTile){.blocked = true});
    }
}

static void mark_slopes(Survey *survey)
{
    HoistUnits tile_w = survey->grid->tile_w;
    size_t count;
    const HoistSlope *slopes = hoist_map_slopes(survey->map, &count);
    for (size_t i = 0; i < count; i++) {
        const HoistSlope *slope = &slopes[i];
        bool walkable = !slope_is_steeper(slope, survey->map->index->max_gradient);
        HoistUnits end = MIN(slope->right, survey->grid->columns * tile_w);
        for (HoistUnits x = MAX(slope->left, 0); x < end; x += tile_w - x % tile_w) {
            mark_slope_column(survey, slope, x, MIN(x + tile_w - x % tile_w, end), walkable);
        }
    }
}

static void mark_ladders(Survey *survey)
{
    const HoistBox *box;
    for (size_t i = 0; (box = hoist_map_ladder(survey->map, i)); i++) {
        mark(survey, box->x, box->y - 1, (int64_t)box->x + box->w - 1, (int64_t)box->y + box->h - 1,
             support_of(survey, 0));
    }
}

/* Every tile that a platform passes under has a support, since a bot can wait for the platform. */
static bool mark_platforms(Survey *survey)
{
    HoistWorld *world = hoist_world_create(survey->map, NULL);
    for (int tick = 0; world && tick < PLATFORM_TICKS; tick++) {
        const HoistPlatform *platform;
        for (size_t i = 0;
             tick % PLATFORM_STRIDE == 0 && (platform = hoist_map_platform(survey->map, i)); i++) {
            HoistBox box;
            if (hoist_world_platform(world, i, &box)) {
                mark_top(survey, box, platform->material);
            }
        }
        hoist_world_step(world, NULL, 0, NULL, NULL);
    }
    bool made = world != NULL;
    hoist_world_destroy(world);
    return made;
}

static bool is_open(const Survey *survey, int32_t column, int32_t row)
{
    return tile_survey_is_open(survey->tiles, survey->grid, column, row);
}

static void mark_leap(Survey *survey, int32_t column, int32_t row, int direction, int length)
{
    for (int i = 0; i <= length && is_open(survey, column + i * direction, row); i++) {
        survey->tiles[row * survey->grid->columns + column + i * direction].in_reach = true;
    }
}

/* A bounce spreads only at its top. Otherwise the ground beside a spring would seem as good a place
 * to rise from as the spring. */
static void mark_rise(Survey *survey, int32_t column, int32_t row, int64_t launch)
{
    const HoistTuning *tuning = hoist_map_tuning(survey->map);
    int64_t rows = launch * launch / 2 / MAX(tuning->gravity, 1) / survey->grid->tile_h;
    for (int32_t up = 0; up <= rows && is_open(survey, column, row - up); up++) {
        bool is_top = up == rows || !is_open(survey, column, row - up - 1);
        int length = is_top || launch <= tuning->jump_speed ? LEAP_TILES : 0;
        mark_leap(survey, column, row - up, -1, length);
        mark_leap(survey, column, row - up, 1, length);
    }
}

static void mark_reach(Survey *survey)
{
    int32_t columns = survey->grid->columns;
    for (int32_t i = 0; i < columns * survey->grid->rows; i++) {
        if (survey->tiles[i].launch > 0) {
            mark_rise(survey, i % columns, i / columns, survey->tiles[i].launch);
        }
    }
}

SurveyedTile *tile_survey(const HoistMap *map)
{
    const HoistGrid *grid = hoist_map_grid(map);
    Survey survey = {map, grid,
                     calloc((size_t)grid->columns * (size_t)grid->rows, sizeof(SurveyedTile))};
    if (!survey.tiles) {
        return NULL;
    }
    mark_tiles(&survey);
    mark_rects(&survey);
    mark_slopes(&survey);
    mark_ladders(&survey);
    if (!mark_platforms(&survey)) {
        free(survey.tiles);
        return NULL;
    }
    mark_reach(&survey);
    return survey.tiles;
}
