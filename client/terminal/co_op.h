/* Co-op levels, which are those whose goal waits for everyone. */
#ifndef CLIENT_TERMINAL_CO_OP_H
#define CLIENT_TERMINAL_CO_OP_H

#include <hoist/scene.h>

/* How many players a co-op level is made for, which is one for each spawn. 0 for any other. */
int co_op_team_size(const HoistMap *map);

/* The players who are connected. */
int co_op_count_players(const HoistScene *scene);

#endif
