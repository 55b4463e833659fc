#include "client/bots/bot.h"

void bot_handle_event(Bot *bot, const HoistClientEvent *event)
{
    if (event->type == HOIST_CLIENT_ENTERED) {
        bot_free(bot); /* the map may be another */
    }
}

void bot_steer(Bot *bot)
{
    const HoistScene *scene = hoist_client_scene(bot->client);
    const HoistClientStatus *status = hoist_client_status(bot->client);
    if (!scene || status->state != HOIST_STATE_PLAYING) {
        return;
    }
    if (!bot->ai) {
        bot->ai = bot_ai_create(hoist_scene_map(scene), bot->skill, bot->seed);
    }
    if (bot->ai) {
        hoist_client_set_buttons(bot->client, bot_ai_steer(bot->ai, scene, status->seat));
    }
}

void bot_free(Bot *bot)
{
    bot_ai_destroy(bot->ai);
    bot->ai = NULL;
}
