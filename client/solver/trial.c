#include "client/solver/trial.h"

#include "shared/sim/step.h"

enum { PLAYER = 0 };

typedef struct Referee {
    HoistEventType winning;
    TrialResult result;
} Referee;

HoistRole trial_target(const HoistMap *map)
{
    HoistRole target = HOIST_ROLE_NONE;
    const HoistObject *object;
    for (size_t i = 0; target != HOIST_ROLE_GOAL && (object = hoist_map_object(map, i)); i++) {
        if (object->role == HOIST_ROLE_GOAL || object->role == HOIST_ROLE_DOOR) {
            target = object->role;
        }
    }
    return target;
}

bool trial_init(Trial *trial, const HoistMap *map)
{
    *trial =
        (Trial){hoist_world_create(map, NULL), hoist_world_create(map, NULL), trial_target(map)};
    if (!trial->world || !trial->saved) {
        return false;
    }
    world_apply(trial->world, &(HoistCommand){HOIST_COMMAND_ADD_BODY, PLAYER, .b = -1}, 1);
    trial_save(trial);
    return true;
}

void trial_free(Trial *trial)
{
    hoist_world_destroy(trial->world);
    hoist_world_destroy(trial->saved);
    *trial = (Trial){0};
}

/* Events come in the order of the body's path, so the first that matters decides. */
static void judge(void *user, const HoistEvent *event)
{
    Referee *referee = user;
    if (event->body != PLAYER || referee->result != TRIAL_GOES_ON) {
        return;
    }
    if (event->type == referee->winning) {
        referee->result = TRIAL_WON;
    } else if (event->type == HOIST_EVENT_DIED || event->type == HOIST_EVENT_DOOR) {
        referee->result = TRIAL_LOST;
    }
}

TrialResult trial_step(Trial *trial, HoistButtons held)
{
    Referee referee = {trial->target == HOIST_ROLE_DOOR ? HOIST_EVENT_DOOR : HOIST_EVENT_GOAL};
    HoistCommand command = {HOIST_COMMAND_BUTTONS, PLAYER, (int32_t)held};
    hoist_world_step(trial->world, &command, 1, judge, &referee);
    trial->steps++;
    return referee.result;
}

TrialResult trial_play(Trial *trial, const Inputs *inputs, uint32_t until)
{
    TrialResult result = TRIAL_GOES_ON;
    for (HoistTick tick = trial_tick(trial); tick < until && result == TRIAL_GOES_ON; tick++) {
        result = trial_step(trial, inputs->held[tick]);
    }
    return result;
}
