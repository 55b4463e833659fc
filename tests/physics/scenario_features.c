#include "tests/physics/scenario_features.h"

#include "tests/physics/oracle.h"

enum { SPAWN_ROWS = 3 };

static bool at_times(const Plan *plan)
{
    return random_chance(plan->random, 0.35);
}

static void write_speed(const Plan *plan, const char *before, double usual)
{
    double chosen = speed(plan, usual);
    buffer_printf(plan->text, "%s%.3f", before, MAX(chosen, 0.1));
}

void write_moves(const Plan *plan)
{
    Random *random = plan->random;
    buffer_printf(plan->text, "bodies = %s", random_chance(random, 0.7) ? "collide" : "pass");
    if (at_times(plan)) {
        buffer_printf(plan->text, "\nmax_slope = %d",
                      pick(random, 0, 1) ? 45 : pick(random, 0, 89));
    }
    if (at_times(plan)) {
        buffer_printf(plan->text, "\nstep_up = %.3f", amount(random, 0, 1) * plan->tile_h);
    }
    if (at_times(plan)) {
        write_speed(plan, "\nclimb_speed = ", 3);
        write_speed(plan, "\npush_speed = ", 3);
    }
    if (at_times(plan)) {
        buffer_printf(plan->text, "\nair_jumps = %d", pick(random, 1, 2));
    }
    if (at_times(plan)) {
        write_speed(plan, "\nwall_slide = ", 2);
        write_speed(plan, "\nwall_jump = ", 4);
        write_speed(plan, " ", 8);
    }
    if (at_times(plan)) {
        write_speed(plan, "\ndash = ", 10);
        buffer_printf(plan->text, " %.3f", 0.05 + amount(random, 0, 1) / 3);
    }
    buffer_printf(plan->text, "\n");
}

void write_material(const Plan *plan)
{
    buffer_printf(plan->text, "grip = %.3f", at_times(plan) ? amount(plan->random, 0.05, 1) : 1);
    if (at_times(plan)) {
        write_speed(plan, "\nbounce = ", 10);
    }
    if (!at_times(plan)) {
        write_speed(plan, pick(plan->random, 0, 1) ? "\nbelt = " : "\nbelt = -", 2);
    }
    buffer_printf(plan->text, "\n");
}

void write_tiles_and_switches(const Plan *plan, int platform_count)
{
    static const char *const modes[] = {"hold", "toggle", "once"};
    Random *random = plan->random;
    for (const char *tile = "xyz"; *tile; tile++) {
        buffer_printf(plan->text, "[tile %c]\nkind = %s\n", *tile,
                      *tile == 'z' ? "one-way" : "solid");
        write_material(plan);
    }
    for (int i = at_times(plan) ? pick(random, 1, SCENARIO_SWITCHES) : 0; i > 0; i--) {
        buffer_printf(plan->text, "[switch s%d]\nmode = %s\n", i, modes[pick(random, 0, 2)]);
        write_place(plan);
        if (platform_count == 0 || at_times(plan)) {
            buffer_printf(plan->text, "does = reset\n");
        } else {
            buffer_printf(plan->text, "does = %s\n", pick(random, 0, 1) ? "run" : "open");
            buffer_printf(plan->text, "platforms = p%d\n", pick(random, 1, platform_count));
        }
    }
}

/* A length in units, from `low` to `high` tiles of this many pixels. */
static HoistUnits length(Random *random, double low, double high, int tile)
{
    return (HoistUnits)(amount(random, low, high) * tile * HOIST_PIXEL);
}

static void add_slope(const Plan *plan, Scenario *scenario, HoistSlope slope)
{
    if (box_of_slope(&slope).h > 0 && scenario->map.slope_count < SCENARIO_SLOPES) {
        scenario->slopes[scenario->map.slope_count++] = slope;
        buffer_printf(plan->text,
                      "; slope of flags %u, in units: x %d %d, top %d %d, bottom %d %d\n",
                      slope.flags, slope.left, slope.right, slope.top[0], slope.top[1],
                      slope.bottom[0], slope.bottom[1]);
    }
}

/* An unbroken line of slopes: a floor, a ceiling, a plank, or a line of no thickness. */
static void add_hills(const Plan *plan, Scenario *scenario)
{
    static const uint16_t flags[] = {HOIST_TILE_SOLID,   HOIST_TILE_SOLID,   HOIST_TILE_SOLID,
                                     HOIST_TILE_ONE_WAY, HOIST_TILE_ONE_WAY, HOIST_TILE_HAZARD};
    Random *random = plan->random;
    HoistUnits highest = SPAWN_ROWS * plan->tile_h * HOIST_PIXEL;
    HoistUnits lowest = plan->rows * plan->tile_h * HOIST_PIXEL;
    HoistUnits thickness = pick(random, 0, 1) ? length(random, 0, 1, plan->tile_h) : 0;
    HoistSlope slope = {.flags = flags[pick(random, 0, COUNT_OF(flags) - 1)]};
    slope.material =
        (uint16_t)(at_times(plan) ? pick(random, 0, (int)scenario->map.material_count) : 0);
    slope.right = length(random, -1, plan->columns / 2.0, plan->tile_w);
    slope.top[1] = length(random, SPAWN_ROWS, plan->rows, plan->tile_h);
    int fill = pick(random, 0, 3);
    for (int left = pick(random, 1, 8); left > 0; left--) {
        slope.left = slope.right;
        slope.right += length(random, 0, 3, plan->tile_w) + pick(random, 0, 1);
        slope.right += slope.right == slope.left;
        slope.top[0] = slope.top[1];
        slope.top[1] += length(random, -1.5, 1.5, plan->tile_h);
        slope.top[1] = CLAMP(slope.top[1], highest, lowest);
        HoistSlope piece = slope;
        for (int end = 0; end < 2; end++) {
            piece.bottom[end] = fill == 0 ? lowest : slope.top[end] + thickness;
            piece.top[end] = fill == 1 ? MIN(slope.top[0], slope.top[1]) : slope.top[end];
        }
        add_slope(plan, scenario, piece);
    }
}

static void add_crate(const Plan *plan, Scenario *scenario)
{
    Random *random = plan->random;
    HoistBox box = {0, 0, plan->tile_w * HOIST_PIXEL, plan->tile_h * HOIST_PIXEL};
    box.x = length(random, 0, plan->columns - 1, plan->tile_w);
    box.y = length(random, 0, plan->rows - 2, plan->tile_h);
    if (at_times(plan)) {
        box.w = length(random, 0, 2, plan->tile_w) + 1;
        box.h = length(random, 0, 2, plan->tile_h) + 1;
    }
    if (!oracle_is_in_solid(&scenario->map, box)) {
        scenario->crates[scenario->map.crate_count++] = box;
        buffer_printf(plan->text, "; crate, in units: %d %d %d %d\n", box.x, box.y, box.w, box.h);
    }
}

void add_slopes_and_crates(const Plan *plan, Scenario *scenario)
{
    HoistMap *map = &scenario->map;
    for (size_t i = 0; i < map->slope_count; i++) {
        scenario->slopes[i] = map->slopes[i];
    }
    map->slopes = scenario->slopes;
    map->crates = scenario->crates;
    for (int left = pick(plan->random, 0, 3); left > 0; left--) {
        add_hills(plan, scenario);
    }
    for (int left = pick(plan->random, -2, SCENARIO_CRATES); left > 0; left--) {
        add_crate(plan, scenario);
    }
}
