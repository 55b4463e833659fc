/* What the bots of one thread share. */
#ifndef CLIENT_LOAD_GROUND_H
#define CLIENT_LOAD_GROUND_H

#include "client/load/plan.h"
#include "client/load/probe.h"
#include "client/load/problems.h"
#include "client/load/quarantine.h"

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
