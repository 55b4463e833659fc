/* What must hold of the process before a server opens anything. */
#ifndef SERVER_HOST_PREFLIGHT_H
#define SERVER_HOST_PREFLIGHT_H

#include "server/settings/settings.h"

/* Reserves the closed standard streams, and checks that there are descriptors enough for a server
 * with these settings, and for the main thread's loop if it is to have one. Running out later would
 * have libuv abort, or leave a part of the server unable to work. */
int preflight(const Settings *settings, bool main_loop, HoistError *error);

#endif
