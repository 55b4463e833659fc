/* Matchmaking: which worker and which room a join goes to. A named room belongs to the worker
 * that its name hashes to, so workers never have to agree on anything. */
#ifndef SERVER_CORE_MATCH_H
#define SERVER_CORE_MATCH_H

#include "server/core/applicant.h"
#include "server/core/lobby.h"

/* Seats, redirects or refuses a client whose credentials have passed. */
void match_place(Peer *peer, const Applicant *applicant);

/* Brings the worker's summary up to date, for the others' quick matches. */
void match_publish(Lobby *lobby);

#endif
