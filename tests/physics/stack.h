/* A stack of players on the head of body 0. */
#ifndef TESTS_PHYSICS_STACK_H
#define TESTS_PHYSICS_STACK_H

#include "tests/physics/sim_fixture.h"

/* Adds players 1 to `count`, each on the head of the one before. */
static inline void stack_players(SimFixture *sim, int count)
{
    for (int id = 1; id <= count; id++) {
        sim_add(sim, id, sim->left, sim_body(sim, id - 1).head);
    }
}

/* Asserts that they still stand so. */
static inline void assert_stacked(const SimFixture *sim, int count)
{
    for (int id = 1; id <= count; id++) {
        assert_pixels(sim_body(sim, id).left, sim->left);
        assert_stands_on(sim, id, id - 1);
    }
}

#endif
