/* What the bots of one thread share. */
#ifndef LOAD_GROUND_H
#define LOAD_GROUND_H

#include "load/plan.h"
#include "load/probe.h"
#include "load/problems.h"
#include "load/quarantine.h"

typedef struct Ground {
    const LoadPlan *plan;
    const char *run_name; /* starts the names of the rooms, so that two runs never share one */
    unsigned input_interval;
    Relay *relay; /* NULL on a clean link */
    int epoll; /* of the sockets of the bots that run the full session; each points to its LoadBot
                */
    HoistTime now;
    int64_t tick; /* of the thread's own clock */
    Tally tally;
    Problems problems;
    Probe probe;
    Quarantine quarantine;
} Ground;

#endif
