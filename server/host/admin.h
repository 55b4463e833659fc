/* Carries out on the workers what the control port is asked. */
#ifndef SERVER_HOST_ADMIN_H
#define SERVER_HOST_ADMIN_H

#include "server/host/server.h"

ControlHooks admin_hooks(HoistServer *server);

#endif
