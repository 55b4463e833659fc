/* Opens the transports on which a worker listens for clients. */
#ifndef SERVER_HOST_LISTENERS_H
#define SERVER_HOST_LISTENERS_H

#include "server/host/worker.h"

int listeners_open(Worker *worker, HoistError *error);

#endif
