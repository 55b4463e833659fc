#include "shared/maps/level/spawn_trial.h"

#include <hoist/world.h>

#include "shared/maps/level/warnings.h"

enum { TRIAL_TICKS = 30 * HOIST_TICK_RATE, MAX_SPAWNS = 256 };

/* How a body's trial ended, if it has. */
typedef struct Outcome {
    bool is_over, has_died;
    HoistDeath cause;
} Outcome;

/* A body that is carried to the goal or through a door has left the map. */
static void hear_event(void *user, const HoistEvent *event)
{
    Outcome *outcome = user;
    if (event->body != 0 || outcome->is_over) {
        return;
    }
    if (event->type == HOIST_EVENT_DIED) {
        *outcome = (Outcome){true, true, (HoistDeath)event->index};
    } else if (event->type == HOIST_EVENT_GOAL || event->type == HOIST_EVENT_DOOR) {
        outcome->is_over = true;
    }
}

static void warn_of_death(const MapBuilder *builder, Place place, HoistDeath cause, int ticks,
                          const Remedies *remedies)
{
    static const char *const causes[] = {[HOIST_DEATH_HAZARD] = "meets a hazard",
                                         [HOIST_DEATH_CRUSHED] = "is crushed",
                                         [HOIST_DEATH_FELL] = "falls out of the map"};
    const Advice *advice = cause == HOIST_DEATH_FELL     ? &remedies->no_ground
                           : cause == HOIST_DEATH_HAZARD ? &remedies->hazard
                                                         : &remedies->wrong_spawn;
    builder_warn(builder, place,
                 "with no key pressed, a body at this spawn %s and dies on tick %d%s",
                 causes[cause], ticks, advice->text);
}

static void try_spawn(const MapBuilder *builder, const HoistMap *map, size_t index,
                      const Remedies *remedies)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    const HoistCommand add = {HOIST_COMMAND_ADD_BODY, .b = (int32_t)index};
    Outcome outcome = {0};
    int ticks = 0;
    for (; world && ticks < TRIAL_TICKS && !outcome.is_over; ticks++) {
        hoist_world_step(world, &add, ticks == 0, hear_event, &outcome);
    }
    if (!world) {
        builder_warn(builder, builder->objects.places[index],
                     "there was too little memory to try this spawn");
    }
    /* A spawn that touches a hazard has been warned of already. */
    if (outcome.has_died && !(ticks == 1 && outcome.cause == HOIST_DEATH_HAZARD)) {
        warn_of_death(builder, builder->objects.places[index], outcome.cause, ticks, remedies);
    }
    if (outcome.has_died) {
        warnings_mark_unplayable(builder);
    }
    hoist_world_destroy(world);
}

void spawn_trial_run(const MapBuilder *builder, const HoistMap *map, const Remedies *remedies)
{
    size_t spawns = 0;
    for (size_t i = 0; i < map->object_count; i++) {
        if (map->objects[i].info.role == HOIST_ROLE_SPAWN && spawns++ < MAX_SPAWNS) {
            try_spawn(builder, map, i, remedies);
        }
    }
    if (spawns > MAX_SPAWNS) {
        builder_remark(builder, NOWHERE, "only the first %d of the %zu spawns were tried",
                       MAX_SPAWNS, spawns);
    }
}
