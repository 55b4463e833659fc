/* The server: host rooms with your own game's rules. The rules read what happens in a room, and
 * answer with commands and messages.
 *
 * A room belongs to one worker thread. Its callbacks all run there, and the functions for rooms
 * and players may only be called from those callbacks. Rooms of other workers run meanwhile. */
#ifndef HOIST_SERVER_H
#define HOIST_SERVER_H

#include <hoist/protocol.h>
#include <hoist/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A server. */
typedef struct HoistServer HoistServer;

/* One world and the players in it. Valid from `open` until `close` returns. */
typedef struct HoistRoom HoistRoom;

/* A player. Valid from `admit` until the last `leave` returns, through doors and reconnects. */
typedef struct HoistPlayer HoistPlayer;

/* A game's server rules, which the server copies. Any callback may be NULL, and any may give
 * commands, which join the room's next step if it has one. */
typedef struct HoistGame {
    size_t size;             /* sizeof(HoistGame) */
    const HoistRules *rules; /* the shared rules, or NULL for the default ones */
    void *user;              /* for hoist_room_game_user; all workers share it */
    size_t room_data_size;   /* zeroed bytes to keep with each room, for hoist_room_data */
    size_t player_data_size; /* zeroed bytes to keep with each player, for hoist_player_data */
    /* A room has opened, at tick 0. A change of map closes a room and opens it again. */
    void (*open)(HoistRoom *room);
    /* A room is closing. Its players have left. */
    void (*close)(HoistRoom *room);
    /* A player asks to join. Returns NULL to agree, or a sentence to refuse with, which is
     * copied on return. Doors, reconnects and an account's return to its seat do not ask. */
    const char *(*admit)(HoistRoom *room, HoistPlayer *player);
    /* A player has come, by a join, a door or a change of map. The body is added by the next step,
     * and commands for it can follow at once. */
    void (*join)(HoistRoom *room, HoistPlayer *player);
    /* A player is going: to another map, or else `for_good`. */
    void (*leave)(HoistRoom *room, HoistPlayer *player, bool for_good);
    /* The world has taken a step, and its events have been reported. */
    void (*tick)(HoistRoom *room);
    /* Something happened to a body. `player` is its owner, or NULL. */
    void (*event)(HoistRoom *room, HoistPlayer *player, const HoistEvent *event);
    /* A player's client called hoist_client_send. The bytes are not to be trusted. */
    void (*message)(HoistRoom *room, HoistPlayer *player, const void *data, size_t size);
    /* Zeroed bytes to keep with each group, for hoist_room_group_data. A group is what players know
     * as one room: the rooms behind its doors, and those that a change of map opens. */
    size_t group_data_size;
    /* A group's last room has closed. Free whatever its data points to. */
    void (*close_group)(void *data);
} HoistGame;

/* A whole `main`, with all of hoist-server's options and signals. Returns the exit status. */
HOIST_API int hoist_server_main(int argc, char **argv, const HoistGame *game);

/* Starts a server inside your own program, on threads of its own. `options` are hoist-server's
 * arguments, ended by NULL. It reads no environment variable, and handles no signal. */
HOIST_API HoistServer *hoist_server_start(const HoistGame *game, const char *const *options,
                                          HoistError *error);

/* The UDP port that the server listens on. */
HOIST_API unsigned hoist_server_port(const HoistServer *server);

/* The server's public key in hex, for clients to pin. Without --key-file it lasts one run. */
HOIST_API const char *hoist_server_key(const HoistServer *server);

/* Tells the players, stops the server and frees it. NULL is allowed. */
HOIST_API void hoist_server_stop(HoistServer *server);

/* The room's name, which the rooms behind its doors share. If a join token opened the room, it is
 * the whole claim, of up to 64 bytes. */
HOIST_API const char *hoist_room_name(const HoistRoom *room);

/* The name of the room's map. */
HOIST_API const char *hoist_room_map_name(const HoistRoom *room);

/* HOIST_MAP_HASH_SIZE bytes that change with any edit of the room's map. */
HOIST_API const uint8_t *hoist_room_map_hash(const HoistRoom *room);

/* The room's world, to read bodies, platforms, overlaps and the map's objects from. */
HOIST_API const HoistWorld *hoist_room_world(const HoistRoom *room);

/* The room's `room_data_size` bytes, aligned for any type. They are zero at each `open`. */
HOIST_API void *hoist_room_data(const HoistRoom *room);

/* The `group_data_size` bytes of the room's group, aligned for any type. They outlast doors and
 * changes of map. */
HOIST_API void *hoist_room_group_data(const HoistRoom *room);

/* The `user` of the room's game. */
HOIST_API void *hoist_room_game_user(const HoistRoom *room);

/* The player at `index` in order of seat, or NULL past the last. */
HOIST_API HoistPlayer *hoist_room_player_at(const HoistRoom *room, size_t index);

/* The player whose body has this id, or NULL. */
HOIST_API HoistPlayer *hoist_room_player(const HoistRoom *room, int seat);

/* Adds a command to the next step: teleport, push, freeze, kill, remove, press an ownerless
 * body's buttons, set a var or control a platform. HOIST_ERROR_LIMIT past 2,048 in a tick.
 * A tick with more than fit a packet (about 60 teleports, or 250 changes of buttons) costs every
 * client a full snapshot, so keep those rare. */
HOIST_API int hoist_room_command(HoistRoom *room, HoistCommand command);

/* Adds a body with no owner by the next step, at the map's object `place`, or at a spawn if that
 * is -1. Returns its id, HOIST_ERROR_ARGUMENT if there is no such object, or HOIST_ERROR_LIMIT. */
HOIST_API int hoist_room_add_body(HoistRoom *room, uint16_t kind, int place);

/* Moves the room and its players to the map of this name, at tick 0, once this tick is over. Its
 * own map's name restarts it. HOIST_ERROR_ARGUMENT if the server has no such map. */
HOIST_API int hoist_room_change_map(HoistRoom *room, const char *map);

/* Sends the game's own message of at most HOIST_MAX_MESSAGE bytes, reliably, to one player, or to
 * everyone in the room if `to` is NULL. */
HOIST_API int hoist_room_send(HoistRoom *room, HoistPlayer *to, const void *data, size_t size);

/* Shows a line of text to one player, or to everyone in the room if `to` is NULL. */
HOIST_API void hoist_room_notice(HoistRoom *room, HoistPlayer *to, const char *text);

/* The player's name, which looks like no other in its group. It gains a number if a join token
 * gives that name to a newcomer. */
HOIST_API const char *hoist_player_name(const HoistPlayer *player);

/* Who the player's join token says that it is, or "" if it had none. */
HOIST_API const char *hoist_player_identity(const HoistPlayer *player);

/* The player's seat, which is also the id of its body. */
HOIST_API int hoist_player_seat(const HoistPlayer *player);

/* The player's body, or NULL if it has none just now. Valid until the next step. */
HOIST_API const HoistBody *hoist_player_body(const HoistPlayer *player);

/* The player's `player_data_size` bytes, aligned for any type. They follow it to other maps. */
HOIST_API void *hoist_player_data(const HoistPlayer *player);

/* The player's score. */
HOIST_API int32_t hoist_player_score(const HoistPlayer *player);

/* Sets the player's score, where higher is better. `label` is how to show it, or NULL. */
HOIST_API void hoist_player_set_score(HoistPlayer *player, int32_t score, const char *label);

/* The ticks on the player's clock, which clients can show. It starts on each `join`. */
HOIST_API HoistTick hoist_player_clock(const HoistPlayer *player);

/* Starts the player's clock again from 0. */
HOIST_API void hoist_player_restart_clock(HoistPlayer *player);

/* Sets the player's clock to 0, where it waits for hoist_player_restart_clock. */
HOIST_API void hoist_player_reset_clock(HoistPlayer *player);

/* Removes the player once this tick is over, telling it why. */
HOIST_API void hoist_player_kick(HoistPlayer *player, const char *reason);

#ifdef __cplusplus
}
#endif

#endif
