/* Chooses a bot's buttons from what the scene shows. Whenever the body has a support, it simulates
 * a few dozen runs, jumps and climbs, and picks the safe one that ends nearest the goal. If none
 * gets nearer it waits, which is how it catches platforms and rides them. */
#ifndef CLIENT_BOTS_BOT_AI_H
#define CLIENT_BOTS_BOT_AI_H

#include <hoist/scene.h>

typedef struct BotAi BotAi;

/* All jump equally well. The less skilled stop more often, and for longer. */
typedef enum BotSkill { BOT_EXPERT, BOT_NOVICE, BOT_CASUAL, BOT_SKILLED, BOT_SKILLS } BotSkill;

/* Keeps its own copy of the map. NULL if memory ran out. */
BotAi *bot_ai_create(const HoistMap *map, BotSkill skill, uint64_t seed);

/* NULL is allowed. */
void bot_ai_destroy(BotAi *ai);

/* The buttons to hold now, for the body with this id. Call it at least once a tick. */
HoistButtons bot_ai_steer(BotAi *ai, const HoistScene *scene, int id);

#endif
