/* The first two messages of a session, and who may pass. */
#ifndef SERVER_CORE_ADMISSION_H
#define SERVER_CORE_ADMISSION_H

#include "server/core/lobby.h"

/* Answers a hello, and sets up the encryption if the client asks for it. */
void admission_greet(Peer *peer, const Greeting *hello);

/* Checks the credentials of a join, and then seats, redirects or refuses the client. */
void admission_join(Peer *peer, const Join *join);

#endif
