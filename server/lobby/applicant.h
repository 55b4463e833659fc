/* A join whose credentials have passed: who is asking, and for which room. */
#ifndef SERVER_LOBBY_APPLICANT_H
#define SERVER_LOBBY_APPLICANT_H

#include "server/names/room_name.h"
#include "shared/wire/message.h"

typedef struct Applicant {
    const Join *join;
    const char *account; /* the token's "sub", or "" */
    const char *name;
    bool name_from_token;
    RoomName room; /* with no text for a quick match */
} Applicant;

#endif
