/* Connects a server to its optional modules: the control port and Agones. */
#ifndef SERVER_HOST_SERVICES_H
#define SERVER_HOST_SERVICES_H

#include "server/host/server.h"

/* Starts those that are asked for. */
int services_start(HoistServer *server, HoistError *error);

#endif
