#include "client/solver/search.h"

#include <stdlib.h>

#include "client/solver/actions.h"

/* Of two routes that take about as long, the one with fewer presses wins. */
enum { CHANGE_COST = COST_PER_TICK / 16, JUMP_COST = COST_PER_TICK / 4 };

static void keep_inputs(Search *search, const Node *node)
{
    Inputs inputs;
    if (nodes_trace(&search->nodes, node, &inputs)) {
        free(search->best->inputs.held);
        search->best->inputs = inputs;
    } else {
        search->status = SEARCH_OUT_OF_MEMORY;
    }
}

static void note_win(Search *search, const Node *node)
{
    Best *best = search->best;
    search->status = SEARCH_FINISHED;
    if (!best->solved || node->tick < best->inputs.ticks) {
        keep_inputs(search, node);
        best->solved |= search->status == SEARCH_FINISHED;
    }
}

static void note_place(Search *search, const Node *node, HoistBox box)
{
    Best *best = search->best;
    bool is_first = !best->inputs.held;
    best->reached = is_first ? bounds_of(box) : bounds_hull(best->reached, bounds_of(box));
    uint32_t tile_cost = estimate_tile_cost(search->estimate, box);
    if (best->solved || (!is_first && tile_cost > best->tile_cost)) {
        return;
    }
    HoistUnits gap = estimate_gap(search->estimate, box);
    if (is_first || tile_cost < best->tile_cost || gap < best->gap) {
        best->nearest = box;
        best->gap = gap;
        best->tile_cost = tile_cost;
        keep_inputs(search, node);
    }
}

/* Adds the trial's world to the open states, unless it is no better than one that is known. */
static void offer(Search *search, Node node)
{
    const Node *known = nodes_find(&search->nodes, node.key);
    if (known && !known->world) {
        return;
    }
    HoistBox box = trial_player(search->trial)->box;
    uint64_t spent = (uint64_t)node.tick * COST_PER_TICK;
    uint64_t left = estimate_cost(search->estimate, box);
    uint64_t cost = spent + node.effort + left * search->weight / 100;
    node.cost = (uint32_t)MIN(cost, UINT32_MAX);
    bool is_late = search->best->solved && node.tick >= search->best->inputs.ticks;
    if (is_late || (known && known->cost <= node.cost)) {
        return;
    }
    const Node *stored = nodes_store(&search->nodes, node, search->trial->world);
    if (stored &&
        heap_push(&search->open, (HeapItem){node.cost, (uint32_t)(stored - search->nodes.items)})) {
        note_place(search, stored, box);
    } else {
        search->status = SEARCH_OUT_OF_MEMORY;
    }
}

void search_begin(Search *search)
{
    offer(search, (Node){state_key(search->trial->world, &search->resolution).rounded});
}

static uint32_t effort_of(HoistButtons before, HoistButtons after)
{
    return (before != after ? CHANGE_COST : 0U) +
           (after & ~before & HOIST_BUTTON_JUMP ? JUMP_COST : 0U);
}

static void try_action(Search *search, uint32_t from, StateKey key, HoistButtons held)
{
    const Node *parent = &search->nodes.items[from];
    trial_rewind(search->trial);
    TrialResult result = action_play(search->trial, &search->resolution, held, &key);
    Node node = {key.rounded, .parent = from, .tick = trial_tick(search->trial), .held = held,
                 .effort = parent->effort + effort_of(parent->held, held)};
    if (result == TRIAL_WON) {
        note_win(search, &node);
    } else if (result == TRIAL_GOES_ON) {
        offer(search, node);
    }
}

static void expand(Search *search, uint32_t index)
{
    Trial *trial = search->trial;
    nodes_take_world(&search->nodes, &search->nodes.items[index], trial->world);
    trial_save(trial);
    StateKey key = state_key(trial->world, &search->resolution);
    HoistButtons actions[MAX_ACTIONS];
    size_t count = actions_list(trial, &search->resolution, actions);
    uint64_t steps_before = trial->steps;
    for (size_t i = 0; i < count && search->status == SEARCH_RUNNING; i++) {
        try_action(search, index, key, actions[i]);
    }
    search->steps += trial->steps - steps_before;
}

/* Whether an expansion fits, even if it makes every array grow. */
static bool has_memory(Search *search)
{
    size_t nodes = nodes_memory(&search->nodes, MAX_ACTIONS);
    size_t bytes = nodes + 2 * (search->open.count + MAX_ACTIONS) * sizeof(HeapItem);
    if (bytes > search->memory) {
        return false;
    }
    search->peak_memory = MAX(search->peak_memory, bytes);
    return true;
}

/* A state that was improved is in the heap twice, and has no world when its older item comes up. */
void search_advance(Search *search)
{
    HeapItem item;
    if (!has_memory(search)) {
        search->status = SEARCH_OUT_OF_MEMORY;
    } else if (!heap_pop(&search->open, &item)) {
        search->status = SEARCH_FINISHED;
    } else if (search->nodes.items[item.index].world) {
        expand(search, item.index);
    }
}

void search_free(Search *search)
{
    nodes_free(&search->nodes);
    heap_free(&search->open);
}
