#include "tests/physics/sim_fixture.h"

#include <math.h>
#include <stdio.h>

#include "shared/sim/step.h"
#include "shared/sim/world_data.h"

static bool is_mirrored(const SimFixture *sim)
{
    return sim->way & SIM_MIRRORED;
}

/* Turns a left edge as the test has it into one as the world has it, and back. */
static HoistUnits mirror(const SimFixture *sim, HoistUnits x, HoistUnits w)
{
    return is_mirrored(sim) ? mirrored_x(sim->parsed, x, w) : x;
}

static void strike(SimFixture *sim)
{
    hoist_world_destroy(sim->world);
    map_variant_close(&sim->variant);
    hoist_map_destroy(sim->parsed);
    *sim = (SimFixture){.way = sim->way};
}

int sim_setup(void **state)
{
    SimFixture *sim = calloc(1, sizeof *sim);
    assert_non_null(sim);
    sim->way = *(const unsigned *)*state;
    *state = sim;
    return 0;
}

int sim_teardown(void **state)
{
    strike(*state);
    free(*state);
    return 0;
}

static Edges edges_of(const SimFixture *sim, HoistBox box)
{
    HoistUnits x = mirror(sim, box.x, box.w);
    return (Edges){x * UNIT, box.y * UNIT, (x + box.w) * UNIT, (box.y + box.h) * UNIT};
}

static void look(SimFixture *sim)
{
    const HoistBody *body = hoist_world_body(sim->world, 0);
    sim->body = body ? *body : (HoistBody){0};
    Edges edges = edges_of(sim, sim->body.box);
    sim->left = edges.left;
    sim->right = edges.right;
    sim->head = edges.top;
    sim->feet = edges.bottom;
    sim->vx = (is_mirrored(sim) ? -sim->body.vx : sim->body.vx) * UNIT / HOIST_TICK_RATE;
    sim->vy = sim->body.vy * UNIT / HOIST_TICK_RATE;
    sim->airborne = sim->body.support == HOIST_SUPPORT_AIR;
}

void sim_set_with_rules(SimFixture *sim, const char *text, const HoistRules *rules)
{
    HoistError error;
    strike(sim);
    sim->parsed = hoist_map_parse("sim.map", text, strlen(text), NULL, &error);
    if (!sim->parsed) {
        fail_msg("%s", error.message);
    }
    map_variant_open(&sim->variant, sim->parsed, sim->way);
    sim->world = hoist_world_create(&sim->variant.map, rules);
    assert_non_null(sim->world);
    sim_command(sim, (HoistCommand){HOIST_COMMAND_ADD_BODY, 0, 0, -1});
}

void sim_set(SimFixture *sim, const char *text)
{
    sim_set_with_rules(sim, text, NULL);
}

void sim_set_lift(SimFixture *sim, const char *kind, const char *text)
{
    char whole[1024];
    snprintf(whole, sizeof whole, "[platform lift]\nkind = %s\n%s", kind, text);
    sim_set(sim, whole);
}

void sim_command(SimFixture *sim, HoistCommand command)
{
    world_apply(sim->world, &command, 1);
    look(sim);
}

static HoistUnits units(double pixels)
{
    return (HoistUnits)lround(pixels * HOIST_PIXEL);
}

void sim_put(SimFixture *sim, double left, double feet)
{
    HoistBox box = sim->body.box;
    sim_command(sim, (HoistCommand){HOIST_COMMAND_TELEPORT, 0, mirror(sim, units(left), box.w),
                                    units(feet) - box.h});
    assert_pixels(sim->left, left);
    assert_pixels(sim->feet, feet);
}

void sim_push(SimFixture *sim, double vx, double vy)
{
    sim_command(sim, (HoistCommand){HOIST_COMMAND_PUSH, 0,
                                    units((is_mirrored(sim) ? -vx : vx) * HOIST_TICK_RATE),
                                    units(vy * HOIST_TICK_RATE)});
}

static void keep_event(void *user, const HoistEvent *event)
{
    SimFixture *sim = user;
    assert_true(sim->event_count < SIM_EVENTS);
    sim->events[sim->event_count++] = *event;
}

void sim_run(SimFixture *sim, int ticks, unsigned buttons)
{
    unsigned sideways = buttons & (LEFT | RIGHT);
    if (is_mirrored(sim) && (sideways == LEFT || sideways == RIGHT)) {
        buttons ^= LEFT | RIGHT;
    }
    HoistCommand hold = {HOIST_COMMAND_BUTTONS, 0, (int32_t)buttons};
    for (int i = 0; i < ticks; i++) {
        hoist_world_step(sim->world, &hold, 1, keep_event, sim);
    }
    look(sim);
}

bool sim_has_platform(const SimFixture *sim, size_t index)
{
    HoistBox box;
    return hoist_world_platform(sim->world, index, &box);
}

Edges sim_platform(const SimFixture *sim, size_t index)
{
    HoistBox box = {0};
    assert_true(hoist_world_platform(sim->world, index, &box));
    return edges_of(sim, box);
}

size_t sim_count(const SimFixture *sim, HoistEventType type)
{
    size_t count = 0;
    for (size_t i = 0; i < sim->event_count; i++) {
        count += sim->events[i].type == type;
    }
    return count;
}
