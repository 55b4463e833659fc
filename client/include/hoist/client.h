/* The client: connect to a server, give it buttons, and read a scene to draw. It runs inside the
 * game's own loop and keeps no global state. Each client belongs to one thread at a time. */
#ifndef HOIST_CLIENT_H
#define HOIST_CLIENT_H

#include <hoist/protocol.h>

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One connection to a server. */
typedef struct HoistClient HoistClient;

/* What a client comes for. */
typedef enum HoistPurpose {
    HOIST_PURPOSE_PLAY,  /* to take a seat */
    HOIST_PURPOSE_WATCH, /* to watch the room named `room`, with no seat */
    HOIST_PURPOSE_LIST   /* to get a HOIST_CLIENT_ROOM event for each public room, and close */
} HoistPurpose;

/* How to connect. Strings and rules are copied. White space at either end of a password or token is
 * dropped, and an empty one is refused: give NULL for none.
 *
 * A password or token is sent only to a server whose key is known, so a config with one needs
 * `server_key` or `known_keys`. That file gains a line when the client first meets a host and port,
 * and its folder must be there. A changed key then ends any join that has a password or token, with
 * HOIST_REASON_SERVER_KEY. */
typedef struct HoistClientConfig {
    size_t size;                 /* sizeof(HoistClientConfig) */
    const char *address;         /* "HOST" or "HOST:PORT" */
    HoistPurpose purpose;        /* what for */
    const char *name;            /* the player's name */
    const char *room;            /* the room to join or make, or NULL for a quick match */
    const char *map;             /* the map of a quick match or a new room; NULL: the default */
    const char *room_password;   /* makes a new room private, or opens one that is */
    const char *server_password; /* for a server that asks for one */
    const char *token;           /* a join token from the game's backend */
    const char *server_key;      /* the server's public key in hex: any other server is refused */
    const HoistRules *rules;     /* the game's shared rules; other than the server's means thin */
    unsigned room_size;          /* seats in a new room, if fewer than the server's setting */
    bool thin;                   /* run no physics: draw the positions that the server sends */
    bool confirmed;              /* draw the confirmed world, a little behind, as spectators do */
    bool plain;                  /* do not encrypt. Passwords and tokens cannot be used then */
    bool stay;                   /* doors do not take this player, as suits a bot */
    const char *known_keys;      /* with no `server_key`: a file that remembers each server's */
} HoistClientConfig;

/* Where a client is in its life. */
typedef enum HoistClientState {
    HOIST_STATE_CONNECTING,   /* not in a room yet */
    HOIST_STATE_PLAYING,      /* in a room, playing or watching */
    HOIST_STATE_RECONNECTING, /* the server went quiet, and the client is trying to get back */
    HOIST_STATE_CLOSED        /* over, for the reason in the HOIST_CLIENT_CLOSED event */
} HoistClientState;

/* How a client is doing. */
typedef struct HoistClientStatus {
    HoistClientState state;       /* where it is in its life */
    const char *room;             /* the room's name, or "" */
    const char *map;              /* the map's name, or "" */
    const char *server_key;       /* the server's public key in hex, or "" */
    int seat;                     /* the player's seat and the id of its body, or -1 */
    bool thin;                    /* whether the server sends it positions */
    HoistTime round_trip;         /* smoothed */
    uint64_t ticks_predicted;     /* confirmed ticks that were predicted for its own body */
    uint64_t ticks_verified;      /* confirmed ticks that a matching hash covers */
    uint64_t corrections;         /* times that its own body was not where it was predicted */
    uint64_t command_corrections; /* times, apart from those, that a server command moved it */
    uint64_t desyncs;             /* hash mismatches */
    uint64_t snapshots;           /* snapshots received */
    uint64_t reconnects;          /* times that it got its seat back */
} HoistClientStatus;

/* What a client reports. Ignore types that you do not know. */
typedef enum HoistClientEventType {
    HOIST_CLIENT_ENTERED, /* it is in a room: after a join, a door, a new map or a reconnect */
    HOIST_CLIENT_CLOSED,  /* it is over: `reason`, and a sentence in `text` */
    HOIST_CLIENT_JOINED,  /* a player came: `seat`, `name` */
    HOIST_CLIENT_LEFT,    /* a player went: `seat`, `name` */
    HOIST_CLIENT_CHAT,    /* a player spoke: `seat`, `name`, `text` */
    HOIST_CLIENT_NOTICE,  /* the server or the game spoke: `text` */
    HOIST_CLIENT_MESSAGE, /* the game's own message: `data`, `size` */
    HOIST_CLIENT_WORLD,   /* something happened in the confirmed world: `world`. Not when thin */
    HOIST_CLIENT_DESYNC,  /* it recovered from a hash mismatch: `text` says what differed */
    HOIST_CLIENT_ROOM     /* one room of a listing: `room` */
} HoistClientEventType;

/* A public room, in a listing. */
typedef struct HoistRoomInfo {
    const char *name;    /* the name to join it by */
    const char *map;     /* its map */
    unsigned players;    /* seats that are taken or held */
    unsigned seats;      /* seats in all */
    unsigned spectators; /* how many are watching */
} HoistRoomInfo;

/* One report. Its strings are never NULL, and are UTF-8 with no control characters. */
typedef struct HoistClientEvent {
    HoistClientEventType type; /* which of the other fields apply */
    HoistReason reason;        /* why the client closed */
    int seat;                  /* whom it is about, or -1 */
    const char *name;          /* that player's name */
    const char *text;          /* a line for a person */
    const void *data;          /* the bytes of the game's message */
    size_t size;               /* and how many they are */
    const HoistEvent *world;   /* what happened in the world */
    const HoistRoomInfo *room; /* the listed room */
} HoistClientEvent;

/* Starts to connect. It blocks only to look up the host's name, and to read `known_keys`. */
HOIST_API HoistClient *hoist_client_connect(const HoistClientConfig *config, HoistError *error);

/* Gives up the seat, and frees the client. NULL is allowed. */
HOIST_API void hoist_client_destroy(HoistClient *client);

/* Sets the held buttons. A press that ends before the next tick still counts. */
HOIST_API void hoist_client_set_buttons(HoistClient *client, HoistButtons buttons);

/* Receives, advances to `now` and sends, without waiting for the network. Call it every frame. It
 * uses the disk once at most, to add a new server to `known_keys`. */
HOIST_API void hoist_client_update(HoistClient *client, HoistTime now);

/* The next event, or NULL. It is valid until the next poll. */
HOIST_API const HoistClientEvent *hoist_client_poll(HoistClient *client);

/* What to draw as of the last update, or NULL before the first room. Valid until the next
 * update. */
HOIST_API const HoistScene *hoist_client_scene(HoistClient *client);

/* How the client is doing. The pointer lasts as long as the client. */
HOIST_API const HoistClientStatus *hoist_client_status(const HoistClient *client);

/* Says a line to the room. HOIST_ERROR_LIMIT past HOIST_MAX_CHAT bytes, and HOIST_ERROR_ARGUMENT
 * if it is not plain UTF-8, or the client is not connected to a room just now. */
HOIST_API int hoist_client_chat(HoistClient *client, const char *text);

/* Sends the server rules a message of at most HOIST_MAX_MESSAGE bytes, and fails as chat does.
 * Messages arrive in order, but those under way when a connection breaks are lost. */
HOIST_API int hoist_client_send(HoistClient *client, const void *data, size_t size);

/* Says which seat a spectator looks at, or -1. It then follows that player through doors, and if
 * it is thin, gets the platforms there. Call it at any time. */
HOIST_API int hoist_client_follow(HoistClient *client, int seat);

#ifdef __cplusplus
}
#endif

#endif
