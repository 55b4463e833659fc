/* A client whose buttons are set by a BotAi. */
#ifndef CLIENT_BOTS_BOT_H
#define CLIENT_BOTS_BOT_H

#include <hoist/client.h>

#include "client/bots/bot_ai.h"

/* Set `client`, `seed` and `skill`, and leave the rest zero. */
typedef struct Bot {
    HoistClient *client; /* not owned */
    uint64_t seed;
    BotSkill skill;
    BotAi *ai;
} Bot;

/* Pass it each of the client's events. */
void bot_handle_event(Bot *bot, const HoistClientEvent *event);

/* Sets the client's buttons. Call it after each update, once the events are polled. */
void bot_steer(Bot *bot);

void bot_free(Bot *bot);

#endif
