#include "client/solver/tidy.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/macros.h"

/* Each edit is tried to the end of the run, so a very long run is only partly tidied. */
enum { MAX_STEPS = 10000000 };

/* Buttons that are edited together, and what to try in their place. */
typedef struct Edit {
    HoistButtons mask;
    enum { RELEASE, HOLD_PREVIOUS, HOLD_NEXT } kind;
} Edit;

enum { STEERING = HOIST_BUTTON_LEFT | HOIST_BUTTON_RIGHT };

static const Edit edits[] = {
    {HOIST_BUTTON_JUMP, RELEASE},       {HOIST_BUTTON_DASH, RELEASE},   {HOIST_BUTTON_UP, RELEASE},
    {HOIST_BUTTON_DOWN, RELEASE},       {STEERING, HOLD_PREVIOUS},      {STEERING, HOLD_NEXT},
    {HOIST_BUTTONS_ALL, HOLD_PREVIOUS}, {HOIST_BUTTONS_ALL, HOLD_NEXT},
};

typedef struct Tidier {
    Trial trial;
    HoistWorld *start;
    Inputs *inputs;
    Inputs draft;
    bool changed;
} Tidier;

/* The end of the stretch, from `start`, in which these buttons do not change. */
static uint32_t stretch_end(const Inputs *inputs, uint32_t start, HoistButtons mask)
{
    uint32_t end = start + 1;
    while (end < inputs->ticks && !((inputs->held[end] ^ inputs->held[start]) & mask)) {
        end++;
    }
    return end;
}

static HoistButtons replacement(const Inputs *inputs, Edit edit, uint32_t start, uint32_t end)
{
    switch (edit.kind) {
    case HOLD_PREVIOUS:
        return inputs->held[start > 0 ? start - 1 : start] & edit.mask;
    case HOLD_NEXT:
        return inputs->held[end < inputs->ticks ? end : start] & edit.mask;
    default:
        return 0;
    }
}

/* Edits the stretch that starts at the saved world, if the run then wins as soon or sooner. */
static void try_edit(Tidier *tidier, Edit edit, uint32_t start, uint32_t end)
{
    Inputs *inputs = tidier->inputs;
    HoistButtons buttons = replacement(inputs, edit, start, end);
    if (buttons == (inputs->held[start] & edit.mask)) {
        return;
    }
    memcpy(tidier->draft.held, inputs->held, inputs->ticks * sizeof(HoistButtons));
    for (uint32_t tick = start; tick < end; tick++) {
        tidier->draft.held[tick] = (inputs->held[tick] & ~edit.mask) | buttons;
    }
    if (trial_play(&tidier->trial, &tidier->draft, inputs->ticks) == TRIAL_WON) {
        inputs->ticks = trial_tick(&tidier->trial);
        memcpy(inputs->held, tidier->draft.held, inputs->ticks * sizeof(HoistButtons));
        tidier->changed = true;
    }
    trial_rewind(&tidier->trial);
}

static void try_everywhere(Tidier *tidier, Edit edit)
{
    Trial *trial = &tidier->trial;
    hoist_world_copy(trial->world, tidier->start);
    for (uint32_t start = 0; start < tidier->inputs->ticks && trial->steps < MAX_STEPS;) {
        uint32_t end = stretch_end(tidier->inputs, start, edit.mask);
        trial_play(trial, tidier->inputs, start);
        trial_save(trial);
        try_edit(tidier, edit, start, end);
        start = end;
    }
}

bool tidy_inputs(const HoistMap *map, Inputs *inputs)
{
    Tidier tidier = {.start = hoist_world_create(map, NULL),
                     .inputs = inputs,
                     .draft = {calloc(inputs->ticks, sizeof(HoistButtons)), inputs->ticks}};
    bool ready = trial_init(&tidier.trial, map) && tidier.start && tidier.draft.held;
    if (ready) {
        hoist_world_copy(tidier.start, tidier.trial.world);
        do {
            tidier.changed = false;
            for (size_t i = 0; i < COUNT_OF(edits); i++) {
                try_everywhere(&tidier, edits[i]);
            }
        } while (tidier.changed && tidier.trial.steps < MAX_STEPS);
    }
    trial_free(&tidier.trial);
    hoist_world_destroy(tidier.start);
    free(tidier.draft.held);
    return ready;
}
