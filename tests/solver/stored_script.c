#include "tests/solver/stored_script.h"

#include <stdio.h>

#include "client/solver/trial.h"
#include "client/tools/script.h"

enum { MAX_TICKS = 120 * HOIST_TICK_RATE };

const char *const one_player_maps[] = {"meadow", "gauntlet", "crushers", "hills", NULL};

uint32_t stored_script_ticks(const char *name, const HoistMap *map)
{
    char path[4096];
    snprintf(path, sizeof path, SOURCE_DIR "/shared/maps/built_in/%s.script", name);
    Buffer text = {0};
    Script script;
    Trial trial;
    bool ready = trial_init(&trial, map) && script_load(&script, path, &text, NULL) == HOIST_OK;
    TrialResult result = ready ? TRIAL_GOES_ON : TRIAL_LOST;
    while (result == TRIAL_GOES_ON && trial_tick(&trial) < MAX_TICKS) {
        result = trial_step(&trial, script_next(&script));
    }
    uint32_t ticks = result == TRIAL_WON ? trial_tick(&trial) : 0;
    trial_free(&trial);
    buffer_free(&text);
    return ticks;
}
