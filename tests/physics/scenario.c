#include "tests/physics/scenario.h"

#include <stdio.h>

#include "shared/sim/limits.h"
#include "shared/sim/map_index.h"

#define YEAR (365U * 24 * 3600 * HOIST_TICK_RATE)

/* What the parts of one map have in common. */
typedef struct Plan {
    Random *random;
    Buffer *text;
    int columns, rows;
    int tile_w, tile_h; /* pixels */
    double pace;        /* pixels a second that count as a walk */
} Plan;

static int pick(Random *random, int low, int high)
{
    return (int)random_between(random, low, high);
}

/* Round numbers bring about exact fits and ties, and the others bring about rounding. */
static double amount(Random *random, double low, double high)
{
    int grain = random_chance(random, 0.6) ? 2 : 1000;
    return low + pick(random, 0, (int)((high - low) * grain)) / (double)grain;
}

/* Mostly up to `usual` times the pace, and at times far more. */
static double speed(const Plan *plan, double usual)
{
    double most = random_chance(plan->random, 0.15) ? 12 * usual : usual;
    double chosen = amount(plan->random, 0, most) * plan->pace;
    return MIN(chosen, (double)LIMIT_SPEED / HOIST_PIXEL);
}

static void write_physics(const Plan *plan)
{
    buffer_printf(plan->text, "[map]\ntile = %d %d\n", plan->tile_w, plan->tile_h);
    if (random_chance(plan->random, 0.3)) {
        return;
    }
    double w = amount(plan->random, 0, 2) * plan->tile_w;
    double h = amount(plan->random, 0, 2.5) * plan->tile_h;
    buffer_printf(plan->text, "[physics]\nbody = %.3f %.3f\n", MAX(w, 0.01), MAX(h, 0.01));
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

static void write_place(const Plan *plan)
{
    double w = amount(plan->random, 0, 4);
    double h = amount(plan->random, 0, 2);
    double x = amount(plan->random, 0, plan->columns - 1);
    double y = amount(plan->random, 0, plan->rows - 1);
    buffer_printf(plan->text, "size = %.3f %.3f\nat = %.3f %.3f\n", MAX(w, 0.05), MAX(h, 0.05), x,
                  y);
}

static void write_items(const Plan *plan)
{
    Random *random = plan->random;
    double solid_share = amount(random, 0, 1);
    for (int i = pick(random, 0, SCENARIO_PLATFORMS); i > 0; i--) {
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
    int spawn = pick(random, 1, plan->columns - 2);
    buffer_printf(plan->text, "[grid]\n");
    for (int row = 0; row < plan->rows; row++) {
        for (int column = 0; column < plan->columns; column++) {
            const char *tile = ".";
            if (row < 3 && column >= spawn - 1 && column <= spawn + 1) {
                tile = row > 0 && column == spawn ? "S" : ".";
            } else if (floored && row == plan->rows - 1) {
                tile = "#";
            } else if (random_chance(random, density)) {
                tile = &"###########======^CG"[pick(random, 0, 19)];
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
    scenario->map.index = map_index_create(&scenario->map);
    return scenario->map.index != NULL;
}

void scenario_close(Scenario *scenario)
{
    map_index_destroy(scenario->map.index);
    hoist_map_destroy(scenario->parsed);
    buffer_free(&scenario->text);
}

/* Mostly from `low` to `high`, and at times the worst that could come. */
static int32_t argument(Random *random, int low, int high)
{
    static const int32_t extremes[] = {INT32_MIN, -LIMIT_EXTENT, -1, 0, LIMIT_EXTENT, INT32_MAX};
    return random_chance(random, 0.03) ? extremes[pick(random, 0, COUNT_OF(extremes) - 1)]
                                       : pick(random, low, high);
}

/* Puts a body on a platform or next to one, where the faults are. */
static HoistCommand teleport(Scenario *scenario, const HoistWorld *world, uint16_t id)
{
    Random *random = &scenario->random;
    const HoistTuning *tuning = &scenario->map.tuning;
    HoistBox near = {0, 0, scenario->map.index->width, scenario->map.index->height};
    hoist_world_platform(world, (size_t)pick(random, 0, SCENARIO_PLATFORMS), &near);
    int32_t x = argument(random, near.x - 2 * tuning->body_w, near.x + near.w + tuning->body_w);
    int32_t y = argument(random, near.y - 2 * tuning->body_h, near.y + near.h + tuning->body_h);
    return (HoistCommand){HOIST_COMMAND_TELEPORT, id, x,
                          random_chance(random, 0.5) ? y : near.y - tuning->body_h};
}

static HoistCommand any_command(Scenario *scenario)
{
    Random *random = &scenario->random;
    const HoistGrid *grid = &scenario->map.grid;
    HoistCommand command = {(uint16_t)pick(random, 0, HOIST_COMMAND_RESTORE_PLATFORM + 1)};
    int low = 0;
    int high = 1;
    switch (command.type) {
    case HOIST_COMMAND_PUSH:
        high = 200 * grid->tile_w;
        low = -high;
        break;
    case HOIST_COMMAND_TELEPORT:
    case HOIST_COMMAND_SET_CHECKPOINT:
        high = scenario->map.index->width;
        break;
    case HOIST_COMMAND_RESIZE:
        high = 2 * grid->tile_h;
        break;
    case HOIST_COMMAND_FREEZE:
        high = random_chance(random, 0.3);
        break;
    case HOIST_COMMAND_RESPAWN:
        high = (int)scenario->map.object_count;
        break;
    default:
        break;
    }
    command.target = (uint16_t)pick(random, 0, SCENARIO_BODIES - 1);
    command.a = argument(random, low, high);
    command.b = argument(random, low, high);
    return command;
}

size_t scenario_frame(Scenario *scenario, const HoistWorld *world, HoistCommand *frame)
{
    Random *random = &scenario->random;
    size_t count = 0;
    for (uint16_t id = 0; id < (uint16_t)SCENARIO_BODIES; id++) {
        if (!hoist_world_body(world, id)) {
            frame[count++] = (HoistCommand){HOIST_COMMAND_ADD_BODY, id, 0, -1};
        } else if (random_chance(random, 0.015)) {
            frame[count++] = teleport(scenario, world, id);
        }
        /* The first body fidgets, and the last mostly stands and is moved about. */
        if (random_chance(random, 0.3 / (1 + id * id))) {
            int buttons = pick(random, 0, pick(random, 0, 3) ? 7 : 15);
            frame[count++] = (HoistCommand){HOIST_COMMAND_BUTTONS, id, buttons};
        }
    }
    if (random_chance(random, 0.05)) {
        frame[count++] = any_command(scenario);
    }
    return count;
}
