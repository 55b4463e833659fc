#include "client/bots/bot.h"

void bot_notice(Bot *bot, const HoistClientEvent *event)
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
    if (!bot->pilot) {
        bot->pilot = pilot_create(hoist_scene_map(scene), bot->skill, bot->seed);
    }
    if (bot->pilot) {
        hoist_client_set_buttons(bot->client, pilot_steer(bot->pilot, scene, status->seat));
    }
}

void bot_free(Bot *bot)
{
    pilot_destroy(bot->pilot);
    bot->pilot = NULL;
}
