/* One thread of the generator, and its share of the bots. */
#ifndef CLIENT_LOAD_CREW_H
#define CLIENT_LOAD_CREW_H

#include "client/load/plan.h"
#include "client/load/problems.h"
#include "client/load/tally.h"

typedef struct Crew Crew;

/* A run goes through these in order. */
typedef enum Phase { PHASE_RAMP, PHASE_STEADY, PHASE_STOPPED, PHASE_LEAVE } Phase;

/* Starts the thread with this number, whose bots begin to join. The arguments must outlive it. */
Crew *crew_start(const LoadPlan *plan, const char *run_name, size_t number, HoistError *error);

void crew_enter(Crew *crew, Phase phase);

/* Enters PHASE_STOPPED, in which it counts the waits that have not ended, and then itself in
 * COUNT_THREADS_STOPPED. `unanswered` is as for probe_stop. */
void crew_stop_timing(Crew *crew, HoistTime unanswered);

/* The first crew asks the server for its totals a few times a second. This has it ask now. */
void crew_ask_for_stats(Crew *crew);

/* Adds its totals, which are at most a tick old. */
void crew_add_tally(Crew *crew, Tally *total);

/* Waits for its bots to leave, adds its final totals and its problems, and frees it. */
void crew_finish(Crew *crew, Tally *total, Problems *problems);

/* The clock that crews keep, and a sleep until a time on it. A signal may end that early. */
HoistTime crew_clock(void);
void crew_sleep_until(HoistTime time);

#endif
