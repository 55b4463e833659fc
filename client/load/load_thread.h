/* One thread of the generator, and its share of the bots. */
#ifndef CLIENT_LOAD_LOAD_THREAD_H
#define CLIENT_LOAD_LOAD_THREAD_H

#include "client/load/plan.h"
#include "client/load/problems.h"
#include "client/load/tally.h"

typedef struct LoadThread LoadThread;

/* A run goes through these in order. */
typedef enum Phase { PHASE_RAMP, PHASE_STEADY, PHASE_STOPPED, PHASE_LEAVE } Phase;

/* Starts the thread with this number, whose bots begin to join. The arguments must outlive it. */
LoadThread *load_thread_start(const LoadPlan *plan, const char *run_name, size_t number,
                              HoistError *error);

void load_thread_enter(LoadThread *thread, Phase phase);

/* Enters PHASE_STOPPED, in which it counts the waits that have not ended, and then itself in
 * COUNT_THREADS_STOPPED. `unanswered` is as for stats_reader_stop. */
void load_thread_stop_timing(LoadThread *thread, HoistTime unanswered);

/* The first thread asks the server for its totals a few times a second. This has it ask now. */
void load_thread_ask_for_stats(LoadThread *thread);

/* Adds its totals, which are at most a tick old. */
void load_thread_add_tally(LoadThread *thread, Tally *total);

/* Waits for its bots to leave, adds its final totals and its problems, and frees it. */
void load_thread_finish(LoadThread *thread, Tally *total, Problems *problems);

#endif
