/* The random choices that the writers of a scenario's map share. */
#ifndef TESTS_PHYSICS_SCENARIO_PLAN_H
#define TESTS_PHYSICS_SCENARIO_PLAN_H

#include "shared/sim/limits.h"
#include "tests/physics/scenario.h"

/* What the parts of one map have in common. */
typedef struct Plan {
    Random *random;
    Buffer *text;
    int columns, rows;
    int tile_w, tile_h; /* pixels */
    double pace;        /* pixels a second that count as a walk */
    bool is_plain;
} Plan;

static inline int pick(Random *random, int low, int high)
{
    return (int)random_between(random, low, high);
}

/* Round numbers bring about exact fits and ties, and the others bring about rounding. */
static inline double amount(Random *random, double low, double high)
{
    int grain = random_chance(random, 0.6) ? 2 : 1000;
    return low + pick(random, 0, (int)((high - low) * grain)) / (double)grain;
}

/* Mostly up to `usual` times the pace, and at times far more. */
static inline double speed(const Plan *plan, double usual)
{
    double most = random_chance(plan->random, 0.15) ? 12 * usual : usual;
    double chosen = amount(plan->random, 0, most) * plan->pace;
    return MIN(chosen, (double)LIMIT_SPEED / HOIST_PIXEL);
}

static inline void write_place(const Plan *plan)
{
    double w = amount(plan->random, 0, 4);
    double h = amount(plan->random, 0, 2);
    double x = amount(plan->random, 0, plan->columns - 1);
    double y = amount(plan->random, 0, plan->rows - 1);
    buffer_printf(plan->text, "size = %.3f %.3f\nat = %.3f %.3f\n", MAX(w, 0.05), MAX(h, 0.05), x,
                  y);
}

#endif
