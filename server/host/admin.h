/* Carries out on the workers what the control port is asked. */
#ifndef HOST_ADMIN_H
#define HOST_ADMIN_H

#include "host/server.h"

ControlHooks admin_hooks(HoistServer *server);

#endif
