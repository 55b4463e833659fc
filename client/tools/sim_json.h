/* The line of JSON that `hoist sim` prints for a tick, which docs/maps.md describes. */
#ifndef CLIENT_TOOLS_SIM_JSON_H
#define CLIENT_TOOLS_SIM_JSON_H

#include <hoist/world.h>

#include "shared/json/json_output.h"

/* Adds an event to a list. `list` is a `json_t **`, so that this is a HoistEventHandler. */
void sim_json_add_event(void *list, const HoistEvent *event);

/* The world, whose first player is body 0, and the list of the tick's events, which it takes over.
 * NULL if memory ran out. */
json_t *sim_json_tick(const HoistWorld *world, json_t *events);

#endif
