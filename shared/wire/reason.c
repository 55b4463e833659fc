#include "shared/wire/message.h"

const char *reason_sentence(uint32_t reason)
{
    static const char *const sentences[] = {
        [HOIST_REASON_NONE] = "The session is over.",
        [HOIST_REASON_UNREACHABLE] = "No server answered.",
        [HOIST_REASON_LOST] = "The connection was lost, and the seat is no longer held.",
        [HOIST_REASON_MALFORMED] = "A message broke the protocol.",
        [HOIST_REASON_VERSION] = "The client and the server have no protocol version in common.",
        [HOIST_REASON_BAD_NAME] = "A name or a line of chat is too long, or is not plain UTF-8.",
        [HOIST_REASON_UNKNOWN_MAP] = "The server has no such map.",
        [HOIST_REASON_UNKNOWN_ROOM] = "There is no such room.",
        [HOIST_REASON_ROOM_FULL] = "The room is full.",
        [HOIST_REASON_SERVER_FULL] = "The server is full.",
        [HOIST_REASON_PASSWORD] = "The password is wrong or missing.",
        [HOIST_REASON_TOKEN] = "This server needs a join token.",
        [HOIST_REASON_PLAIN] = "This server takes encrypted sessions only.",
        [HOIST_REASON_SERVER_KEY] = "The server's key is not the expected one.",
        [HOIST_REASON_RATE] = "The client sent too many messages.",
        [HOIST_REASON_SILENT] = "The client was silent for too long.",
        [HOIST_REASON_BACKLOG] = "The client did not keep up with what it was sent.",
        [HOIST_REASON_OVERLOADED] = "The server is overloaded, and takes no new players just now.",
        [HOIST_REASON_DRAINING] = "The server is about to stop, and takes no new players.",
        [HOIST_REASON_SHUTDOWN] = "The server has stopped.",
        [HOIST_REASON_KICKED] = "You were removed from the room.",
        [HOIST_REASON_BANNED] = "You are banned from this server.",
        [HOIST_REASON_GAME] = "The game refused the join.",
        [HOIST_REASON_REPLACED] = "Another connection took the seat over.",
        [HOIST_REASON_TOO_LARGE] = "A message was larger than the limit.",
    };
    return reason < COUNT_OF(sentences) ? sentences[reason] : "The server ended the session.";
}
