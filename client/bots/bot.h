/* A client that a pilot plays. */
#ifndef CLIENT_BOTS_BOT_H
#define CLIENT_BOTS_BOT_H

#include <hoist/client.h>

#include "client/bots/pilot.h"

/* Set `client`, `seed` and `skill`, and leave the rest zero. */
typedef struct Bot {
    HoistClient *client; /* not owned */
    uint64_t seed;
    PilotSkill skill;
    Pilot *pilot;
} Bot;

/* Pass it each of the client's events. */
void bot_notice(Bot *bot, const HoistClientEvent *event);

/* Sets the client's buttons. Call it after each update, once the events are polled. */
void bot_steer(Bot *bot);

void bot_free(Bot *bot);

#endif
