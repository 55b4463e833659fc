#include "tests/physics/scenario.h"

#include <stdio.h>
#include <string.h>

#include "shared/sim/map_index.h"
#include "tests/physics/scenario_features.h"

#define YEAR (365U * 24 * 3600 * HOIST_TICK_RATE)

static void write_physics(const Plan *plan)
{
    buffer_printf(plan->text, "[map]\ntile = %d %d\n[physics]\n", plan->tile_w, plan->tile_h);
    if (!plan->is_plain) {
        write_moves(plan);
    }
    if (random_chance(plan->random, 0.3)) {
        return;
    }
    double w = amount(plan->random, 0, 2) * plan->tile_w;
    double h = amount(plan->random, 0, 2.5) * plan->tile_h;
    buffer_printf(plan->text, "body = %.3f %.3f\n", MAX(w, 0.01), MAX(h, 0.01));
    buffer_printf(plan->text, "run_speed = %.3f\n", speed(plan, 4));
    buffer_printf(plan->text, "jump_speed = %.3f\n", speed(plan, 10));
    buffer_printf(plan->text, "gravity = %.3f\n", 4 * speed(plan, 10));
    buffer_printf(plan->text, "max_fall = %.3f\n", speed(plan, 15));
}

static void write_path(const Plan *plan)
{
    Random *random = plan->random;
    /* A path may lead nearly as far as the limits allow. */
    double far = random_chance(random, 0.03) ? 0.9 * LIMIT_EXTENT / HOIST_PIXEL / 1024 : 6;
    double x = 0;
    double y = 0;
    buffer_printf(plan->text, "path = 0 0");
    for (int left = pick(random, 1, 4); left > 0; left--) {
        int axes = pick(random, 1, 3);
        x = axes & 1 ? amount(random, -far, far) : x;
        y = axes & 2 ? amount(random, -far, far) : y;
        buffer_printf(plan->text, ", %.3f %.3f", x, y);
    }
    buffer_printf(plan->text, "\nloop = %s\n", pick(random, 0, 1) ? "yes" : "no");
}

static void write_motion(const Plan *plan)
{
    static const char *const directions[] = {"up", "down", "left", "right"};
    Random *random = plan->random;
    buffer_printf(plan->text, "speed = %.3f\n", speed(plan, 6));
    if (random_chance(random, 0.5)) {
        write_path(plan);
    } else {
        buffer_printf(plan->text, "direction = %s\n", directions[pick(random, 0, 3)]);
        buffer_printf(plan->text, "range = %.3f", amount(random, -6, 0));
        buffer_printf(plan->text, " %.3f\n", amount(random, 0, 6));
    }
    if (random_chance(random, 0.3)) {
        buffer_printf(plan->text, "wait = %.3f\n", amount(random, 0, 0.5));
    }
    if (random_chance(random, 0.3)) {
        buffer_printf(plan->text, "phase = %.3f\n", amount(random, 0, 1));
    }
    if (random_chance(random, 0.3)) {
        buffer_printf(plan->text, "ease = sine\n");
    }
}

static void write_items(const Plan *plan)
{
    Random *random = plan->random;
    double solid_share = amount(random, 0, 1);
    int count = pick(random, 0, plan->is_plain || pick(random, 0, 1) ? SCENARIO_PLATFORMS : 3);
    for (int i = count; i > 0; i--) {
        buffer_printf(plan->text, "[platform p%d]\nkind = %s\n", i,
                      random_chance(random, solid_share) ? "solid" : "cloud");
        write_place(plan);
        if (random_chance(random, 0.85)) {
            write_motion(plan);
        }
        if (random_chance(random, 0.12)) {
            buffer_printf(plan->text, "crumble = %.3f", amount(random, 0, 0.5));
            buffer_printf(plan->text, " %.3f\n", amount(random, 0, 1));
        }
        if (!plan->is_plain && random_chance(random, 0.15)) {
            write_material(plan);
        }
    }
    if (!plan->is_plain) {
        write_tiles_and_switches(plan, count);
    }
    for (int i = pick(random, 0, 3); i > 0; i--) {
        buffer_printf(plan->text, "[zone z%d]\n", i);
        write_place(plan);
    }
}

static void write_rects(const Plan *plan, Scenario *scenario, uint32_t count)
{
    static const uint32_t flags[] = {HOIST_TILE_SOLID, HOIST_TILE_SOLID, HOIST_TILE_ONE_WAY,
                                     HOIST_TILE_HAZARD};
    int w = plan->tile_w * HOIST_PIXEL;
    int h = plan->tile_h * HOIST_PIXEL;
    for (uint32_t i = 0; i < count; i++) {
        HoistRect *rect = &scenario->rects[i];
        rect->flags = flags[pick(plan->random, 0, 3)];
        rect->box.x = pick(plan->random, -w, plan->columns * w);
        rect->box.y = pick(plan->random, 3 * h, plan->rows * h);
        rect->box.w = pick(plan->random, 0, 3) ? pick(plan->random, 1, 3 * w) : 1;
        rect->box.h = pick(plan->random, 0, 3) ? pick(plan->random, 1, h) : 1;
        buffer_printf(plan->text, "; rectangle of flags %u, in units: %d %d %d %d\n", rect->flags,
                      rect->box.x, rect->box.y, rect->box.w, rect->box.h);
    }
}

/* The top three rows have room for any body around the two spawns. */
static void write_grid(const Plan *plan)
{
    Random *random = plan->random;
    double density = amount(random, 0, 3) / 10;
    bool floored = random_chance(random, 0.8);
    const char *floors = plan->is_plain || pick(random, 0, 1) ? "#" : "#####xyz";
    const char *tiles =
        plan->is_plain ? "###########======^CG" : "########====^CG////\\\\\\\\HHHHxyz";
    int spawn = pick(random, 1, plan->columns - 2);
    buffer_printf(plan->text, "[grid]\n");
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            const char *tile = ".";
            if (row < 3 && column >= spawn - 1 && column <= spawn + 1) {
                tile = row > 0 && column == spawn ? "S" : ".";
            } else if (floored && row == plan->rows - 1) {
                tile = &floors[pick(random, 0, (int)strlen(floors) - 1)];
            } else if (random_chance(random, density)) {
                tile = &tiles[pick(random, 0, (int)strlen(tiles) - 1)];
            }
            buffer_append(plan->text, tile, 1);
        }
        buffer_append(plan->text, "\n", 1);
    }
}

bool scenario_open(Scenario *scenario, uint64_t seed)
{
    static const int tiles[] = {16, 16, 16, 16, 1, 7, 32, 128, 1024};
    static const HoistTick starts[] = {0, 0, YEAR, UINT32_MAX - 100000};
    *scenario = (Scenario){.random = {seed}};
    Random *random = &scenario->random;
    Plan plan = {random, &scenario->text};
    plan.is_plain = scenario->is_plain = random_chance(random, 0.25);
    plan.columns = pick(random, 4, 16);
    plan.rows = pick(random, 5, 12);
    plan.tile_w = tiles[pick(random, 0, COUNT_OF(tiles) - 1)];
    plan.tile_h = random_chance(random, 0.8) ? plan.tile_w : (plan.tile_w + 1) / 2;
    plan.pace = 60.0 * plan.tile_h / 16;
    scenario->start = starts[pick(random, 0, COUNT_OF(starts) - 1)];
    uint32_t rect_count = random_chance(random, 0.3) ? SCENARIO_RECTS : 0;
    write_physics(&plan);
    write_items(&plan);
    write_rects(&plan, scenario, rect_count);
    write_grid(&plan);

    HoistError error;
    scenario->parsed =
        hoist_map_parse("random.map", scenario->text.data, scenario->text.size, NULL, &error);
    if (!scenario->parsed) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    scenario->map = *scenario->parsed;
    scenario->map.rects = scenario->rects;
    scenario->map.rect_count = rect_count;
    if (!plan.is_plain) {
        add_slopes_and_crates(&plan, scenario);
    }
    scenario->map.index = map_index_create(&scenario->map);
    return scenario->map.index != NULL;
}

void scenario_close(Scenario *scenario)
{
    map_index_destroy(scenario->map.index);
    hoist_map_destroy(scenario->parsed);
    buffer_free(&scenario->text);
}
