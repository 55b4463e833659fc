/* A room's name. Names that players type and names that join tokens claim are separate namespaces,
 * so that only a token with the claim reaches a token room. */
#ifndef SERVER_NAMES_ROOM_NAME_H
#define SERVER_NAMES_ROOM_NAME_H

#include "server/names/fold.h"

/* All zeros is no name, as for a quick match. */
typedef struct RoomName {
    char text[FOLD_NAME_MAX + 1];
    bool claimed;
    NameDigest key; /* equal for names of the same room */
} RoomName;

/* A name that a player typed. It is compared as name_folded does. */
RoomName room_name_typed(const char *text);

/* A name from a token's claim. It is compared byte for byte. */
RoomName room_name_claimed(const char *claim);

/* Whether what a player typed equals a claimed name, or the shortened form that clients get. */
bool room_name_is_meant_by(const RoomName *claimed, const char *typed);

/* Which of `count` workers has the room. */
size_t room_name_owner(const RoomName *name, size_t count);

#endif
