/* Queues a step's events, and delivers them once every body has moved. */
#ifndef SHARED_SIM_EVENTS_H
#define SHARED_SIM_EVENTS_H

#include "shared/sim/step_data.h"

void step_queue_event(HoistStep *step, HoistEventType type, const Body *body, int32_t index);

/* Puts the body back at its checkpoint, and queues its death. */
void step_kill(HoistStep *step, Body *body, HoistDeath death);

/* Passes each event to `on_event`, which may be NULL, and then to the rules. */
void step_deliver_events(HoistStep *step, HoistEventHandler *on_event, void *user);

#endif
