/* Searches of several resolutions take turns. A coarse one finds most ways at once, and a fine one
 * finds those that need precision. */
#include "client/solver/solver.h"

#include <stdlib.h>

#include "client/solver/search.h"
#include "client/solver/tidy.h"

enum {
    STEPS_PER_TURN = 4096,
    POLISH_STEPS = 4000000 /* spent on looking for a quicker way, once there is one */
};

/* From coarse to fine. The first hurries to any way, and the second looks for a quick one. */
static const struct {
    int cells_per_tile, ticks;
    uint32_t weight;
    uint64_t share; /* of the steps */
} plans[] = {{2, 6, 200, 4}, {2, 6, 110, 4}, {4, 3, 130, 2}, {8, 1, 200, 1}};

enum { SEARCHES = COUNT_OF(plans) };

typedef struct Solver {
    const SolveLimits *limits;
    Solution *solution;
    Trial trial;
    Estimate estimate;
    Best best;
    Search searches[SEARCHES];
} Solver;

/* The running search that has had the least of its share, or NULL. */
static Search *next_search(Solver *solver)
{
    Search *next = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < SEARCHES; i++) {
        Search *search = &solver->searches[i];
        if (search->status == SEARCH_RUNNING && search->steps / plans[i].share < least) {
            least = search->steps / plans[i].share;
            next = search;
        }
    }
    return next;
}

static size_t peak_memory(const Solver *solver)
{
    size_t bytes = estimate_memory(&solver->estimate);
    for (size_t i = 0; i < SEARCHES; i++) {
        bytes += solver->searches[i].peak_memory;
    }
    return bytes;
}

static void take_turn(Search *search)
{
    uint64_t end = search->steps + STEPS_PER_TURN;
    while (search->status == SEARCH_RUNNING && search->steps < end) {
        search_advance(search);
    }
    if (search->status != SEARCH_RUNNING) {
        search_free(search);
    }
}

static void describe_failure(Solver *solver)
{
    Solution *solution = solver->solution;
    solution->outcome = next_search(solver) ? SOLVE_OUT_OF_TIME : SOLVE_OUT_OF_MEMORY;
    for (size_t i = 0; i < SEARCHES; i++) {
        const Search *search = &solver->searches[i];
        if (search->status == SEARCH_FINISHED) {
            solution->outcome = SOLVE_OUT_OF_PLACES;
            solution->cell = search->resolution.cell;
            solution->ticks = search->resolution.ticks;
            solution->is_finest = i == SEARCHES - 1;
        }
    }
    solution->nearest = solver->best.nearest;
    solution->gap = solver->best.gap;
    solution->reached = bounds_box(solver->best.reached);
}

static void update_solution(Solver *solver)
{
    solver->solution->memory = peak_memory(solver);
    solver->solution->steps = solver->trial.steps;
    solver->solution->inputs.ticks = solver->best.inputs.ticks;
    if (solver->best.solved) {
        solver->solution->outcome = SOLVE_FOUND;
    } else {
        describe_failure(solver);
    }
}

static void run_searches(Solver *solver)
{
    const SolveLimits *limits = solver->limits;
    uint64_t last_step = UINT64_MAX;
    for (Search *search; (search = next_search(solver)) && solver->trial.steps < last_step;) {
        take_turn(search);
        update_solution(solver);
        if (solver->best.solved) {
            last_step = MIN(last_step, solver->trial.steps + POLISH_STEPS);
        }
        if (!limits->has_time(limits->user, solver->solution)) {
            break;
        }
    }
}

/* Each keeps to a share of the memory, since what one frees may not go back to the system. */
static void begin_searches(Solver *solver, const HoistMap *map)
{
    size_t memory = solver->limits->memory;
    size_t share = (memory - MIN(estimate_memory(&solver->estimate), memory)) / SEARCHES;
    for (size_t i = 0; i < SEARCHES; i++) {
        solver->searches[i] =
            (Search){&solver->trial,  &solver->estimate,
                     &solver->best,   resolution_for(map, plans[i].cells_per_tile, plans[i].ticks),
                     plans[i].weight, share};
        search_begin(&solver->searches[i]);
    }
}

bool solve(const HoistMap *map, const SolveLimits *limits, Solution *solution)
{
    *solution = (Solution){SOLVE_NO_TARGET, trial_target(map)};
    if (solution->target == HOIST_ROLE_NONE) {
        return true;
    }
    Solver solver = {limits, solution};
    bool ready = trial_init(&solver.trial, map) &&
                 estimate_init(&solver.estimate, map, solution->target, limits->memory);
    if (ready) {
        begin_searches(&solver, map);
        run_searches(&solver);
        update_solution(&solver);
    }
    for (size_t i = 0; i < SEARCHES; i++) {
        search_free(&solver.searches[i]);
    }
    estimate_free(&solver.estimate);
    trial_free(&solver.trial);
    solution->inputs = solver.best.inputs;
    return ready && (!solver.best.solved || tidy_inputs(map, &solution->inputs));
}

void solution_free(Solution *solution)
{
    free(solution->inputs.held);
    *solution = (Solution){0};
}
