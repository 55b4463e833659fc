/* The built-in maps for one player, and the times that the solver has to match. */
#ifndef TESTS_SOLVER_STORED_SCRIPT_H
#define TESTS_SOLVER_STORED_SCRIPT_H

#include <hoist/map.h>

/* Their names, ended by NULL. */
extern const char *const one_player_maps[];

/* The tick on which the stored script of a built-in map wins, or 0 if it does not. */
uint32_t stored_script_ticks(const char *name, const HoistMap *map);

#endif
