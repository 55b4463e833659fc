/* What the second busy scenario adds to the map of the first. */
#include "shared/base/macros.h"
#include "tests/physics/busy.h"

#define PX(pixels) ((pixels)*HOIST_PIXEL)

enum { SPRING = 1, BELT, ICE, SOLID = HOIST_TILE_SOLID };

static HoistMaterial materials[] = {[SPRING - 1] = {PX(500), 0, HOIST_FULL_GRIP},
                                    [BELT - 1] = {0, -10007, HOIST_FULL_GRIP},
                                    [ICE - 1] = {0, 0, 120}};

/* Two ramps, a hill with a steep side, a one-way line, a ceiling, and a spike. */
static HoistSlope slopes[] = {
    {PX(16), PX(43), {PX(170), PX(192)}, {PX(192), PX(192)}, SOLID},
    {PX(176), PX(208), {PX(192), PX(160)}, {PX(192), PX(192)}, SOLID},
    {PX(384), PX(430) + 7, {PX(192), PX(173) + 3}, {PX(192), PX(192)}, SOLID, BELT},
    {PX(430) + 7, PX(439), {PX(173) + 3, PX(192)}, {PX(192), PX(192)}, SOLID},
    {PX(50), PX(141), {PX(140), PX(111)}, {PX(140), PX(111)}, HOIST_TILE_ONE_WAY, ICE},
    {PX(304), PX(368), {PX(128), PX(128)}, {PX(128), PX(159)}, SOLID},
    {PX(500), PX(512), {PX(192), PX(180)}, {PX(192), PX(192)}, HOIST_TILE_HAZARD},
};

static HoistBox ladders[] = {{PX(64), PX(64), PX(16), PX(128)},
                             {PX(270) + 1, PX(90), PX(15), PX(80)}};

static HoistBox crates[] = {{PX(80), PX(176), PX(16), PX(16)},
                            {PX(240), PX(176), PX(16), PX(16)},
                            {PX(243), PX(160), PX(16), PX(16)},
                            {PX(320), PX(96), PX(23), PX(11)},
                            {PX(448), PX(120), PX(16), PX(16)}};

static HoistSwitch switches[] = {
    {"lift",
     {PX(130), PX(176), PX(16), PX(16)},
     HOIST_SWITCH_RUNS,
     HOIST_SWITCH_TOGGLE,
     (const uint16_t[]){0, 6},
     2},
    {"gate",
     {PX(260), PX(176), PX(16), PX(16)},
     HOIST_SWITCH_OPENS,
     HOIST_SWITCH_HOLD,
     (const uint16_t[]){5},
     1},
    {"tour",
     {PX(400), PX(150), PX(16), PX(40)},
     HOIST_SWITCH_RUNS,
     HOIST_SWITCH_ONCE,
     (const uint16_t[]){3},
     1},
    {"reset", {PX(70), PX(48), PX(8), PX(16)}, HOIST_SWITCH_RESETS, HOIST_SWITCH_HOLD},
};

static void add_moves(HoistTuning *tuning)
{
    tuning->bodies_collide = true;
    tuning->max_slope = 50 * HOIST_DEGREE;
    tuning->step_up = PX(5);
    tuning->climb_speed = PX(61);
    tuning->push_speed = PX(53);
    tuning->air_jumps = 1;
    tuning->wall_slide = PX(70);
    tuning->wall_jump_x = PX(150);
    tuning->wall_jump_y = PX(380);
    tuning->dash_speed = PX(361);
    tuning->dash_ticks = 9;
}

void busy_add_features(Busy *busy)
{
    enum { FLOOR = 12 * BUSY_COLUMNS };
    static const uint8_t tile_materials[BUSY_COLUMNS * BUSY_ROWS] = {
        [FLOOR + 9] = SPRING, [FLOOR + 14] = BELT, [FLOOR + 15] = BELT, [FLOOR + 21] = ICE};
    HoistMap *map = &busy->map;
    add_moves(&map->tuning);
    map->slopes = slopes;
    map->slope_count = COUNT_OF(slopes);
    map->ladders = ladders;
    map->ladder_count = COUNT_OF(ladders);
    map->crates = crates;
    map->crate_count = COUNT_OF(crates);
    map->switches = switches;
    map->switch_count = COUNT_OF(switches);
    map->materials = materials;
    map->material_count = COUNT_OF(materials);
    map->tile_materials = tile_materials;
    busy->platforms[1].info.material = BELT;
    busy->rects[0].material = SPRING;
}
