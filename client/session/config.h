/* Checks a client's config, and copies it into a session. */
#ifndef CLIENT_SESSION_CONFIG_H
#define CLIENT_SESSION_CONFIG_H

#include "client/session/state.h"

int session_configure(Session *session, const HoistClientConfig *given, HoistError *error);

#endif
