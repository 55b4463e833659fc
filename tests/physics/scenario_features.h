/* The parts of a random map that is not plain: moves, materials, switches, slopes and crates. */
#ifndef TESTS_PHYSICS_SCENARIO_FEATURES_H
#define TESTS_PHYSICS_SCENARIO_FEATURES_H

#include "tests/physics/scenario_plan.h"

/* Keys of the [physics] section. */
void write_moves(const Plan *plan);

/* Keys of a platform or a tile. */
void write_material(const Plan *plan);

/* Describes the tiles x, y and z, and switches for the platforms p1 and up. */
void write_tiles_and_switches(const Plan *plan, int platform_count);

/* Adds them to the scenario's map, below the rows of its spawns. */
void add_slopes_and_crates(const Plan *plan, Scenario *scenario);

#endif
