/* Errands: work that goes round the ring of workers, and is done on each one's own thread, between
 * its ticks. Only one worker has an errand at a time, so its data needs no lock. */
#ifndef SERVER_HOST_ERRAND_H
#define SERVER_HOST_ERRAND_H

#include "server/host/worker.h"

typedef void ErrandVisit(Lobby *lobby, void *context);

/* Has each worker, from `first` on, call `visit`, and waits for that. Never call it from one. */
void errand_visit_all(Worker *first, ErrandVisit *visit, void *context);

/* Gathers all workers' public rooms, and sends them to a client of this worker. */
void errand_list_rooms(Worker *worker, uint64_t peer_id);

/* Has every worker end the seats that an account took before `serial`. */
void errand_evict(Worker *worker, const char *account, uint64_t serial);

/* Does the errands that have come to a worker, on its thread. */
void errands_run(Worker *worker);

/* Frees the errands that were still under way when the workers stopped. */
void errands_discard(Worker *worker);

#endif
