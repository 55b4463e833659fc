/* A weighted A* search through the real physics, at one resolution. It advances a state at a time,
 * so that several can take turns. */
#ifndef CLIENT_SOLVER_SEARCH_H
#define CLIENT_SOLVER_SEARCH_H

#include "client/solver/estimate.h"
#include "client/solver/heap.h"
#include "client/solver/nodes.h"
#include "client/solver/state_key.h"

/* The best that any search of a map has done. */
typedef struct Best {
    bool solved;
    Inputs inputs;      /* to the target, or else to the nearest place to it */
    HoistBox nearest;   /* that place */
    HoistUnits gap;     /* from there to the target, in a straight line */
    uint32_t tile_cost; /* and by the estimate */
    Bounds reached;     /* holds every place that the player has been in */
} Best;

typedef enum SearchStatus {
    SEARCH_RUNNING,
    SEARCH_FINISHED, /* it found a way, or has no state left that could lead to a quicker one */
    SEARCH_OUT_OF_MEMORY
} SearchStatus;

/* Set the first six fields, and zero the rest. Searches may share what they point at. */
typedef struct Search {
    Trial *trial;
    const Estimate *estimate;
    Best *best;
    Resolution resolution;
    uint32_t weight; /* of the estimate, in percent. Over 100 trades a route's time for speed */
    size_t memory;   /* the most bytes that it may hold */
    size_t peak_memory;
    SearchStatus status;
    uint64_t steps;
    Nodes nodes;
    Heap open;
} Search;

/* Starts from the trial's world. */
void search_begin(Search *search);

/* Tries every action from the most promising state. */
void search_advance(Search *search);

/* Frees its states, and keeps its status. */
void search_free(Search *search);

#endif
