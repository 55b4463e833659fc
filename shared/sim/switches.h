/* The switches of a world, and what they do to platforms and crates. A switch acts when it changes,
 * so a game's command to one of its platforms holds until then. */
#ifndef SHARED_SIM_SWITCHES_H
#define SHARED_SIM_SWITCHES_H

#include "shared/sim/step_data.h"

/* Turns them all off, and pauses the platforms that run only while one is on. */
void switches_clear(HoistWorld *world);

/* Makes a platform that has been restarted obey its switches again. */
void switches_apply_to(HoistWorld *world, uint16_t platform);

/* Finds which are pressed now that the bodies have moved, and acts on each that has changed. */
void switches_update(HoistStep *step);

#endif
