/* Takes a room's snapshots without simulating them, so that one core can run thousands of bots. The
 * server cannot tell such a client from any other. */
#ifndef CLIENT_LOAD_ACKNOWLEDGER_H
#define CLIENT_LOAD_ACKNOWLEDGER_H

#include "client/session/state.h"

/* `reached` keeps the tick that the snapshots have led to. */
SessionSink acknowledger_sink(HoistTick *reached);

#endif
