/* The world: everything on a map that changes. It advances only through hoist_world_step, which
 * gives the same result, bit for bit, with every compiler and CPU. */
#ifndef HOIST_WORLD_H
#define HOIST_WORLD_H

#include "map.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    HOIST_PHYSICS_VERSION = 2, /* raised by any addition that can alter an outcome or a hash */
    HOIST_MAX_BODIES = 512,    /* a body's id is below this */
    HOIST_MAX_SEATS = 256,     /* ids below this are players' seat numbers */
    HOIST_BODY_VARS = 8,       /* the game's own integers in each body */
    HOIST_WORLD_VARS = 64,     /* the game's own integers in each world */
    HOIST_MAX_TOUCHES = 16,    /* the most triggers that one body fires in a tick */
    HOIST_MAX_KILLS = 1024     /* a step ignores any further HOIST_COMMAND_KILL */
};

/* A set of held buttons. It is signed, so that it goes into a HoistCommand with no cast. */
typedef int32_t HoistButtons;

/* The buttons. */
enum {
    HOIST_BUTTON_LEFT = 1,            /* run left */
    HOIST_BUTTON_RIGHT = 2,           /* run right */
    HOIST_BUTTON_JUMP = 4,            /* jump on the press, and higher while held */
    HOIST_BUTTON_DOWN = 8,            /* drop through one-way tiles and clouds, or climb down */
    HOIST_BUTTON_GAME = 16,           /* the first of twelve bits that are free for games */
    HOIST_BUTTON_UP = 1 << 16,        /* climb a ladder */
    HOIST_BUTTON_DASH = 1 << 17,      /* dash on the press, on a map that has the dash */
    HOIST_BUTTONS_ALL = (1 << 18) - 1 /* any other bit is ignored */
};

/* What a body stands on. */
typedef enum HoistSupport {
    HOIST_SUPPORT_AIR,      /* nothing */
    HOIST_SUPPORT_TILE,     /* a tile, an off-grid rectangle, a slope or the top of a ladder */
    HOIST_SUPPORT_PLATFORM, /* a platform */
    HOIST_SUPPORT_LADDER,   /* a ladder that it holds */
    HOIST_SUPPORT_BODY      /* a crate or a player */
} HoistSupport;

/* A player's body, a crate, or a body that the game controls, such as an enemy. */
typedef struct HoistBody { /* NOLINT(clang-analyzer-optin.performance.Padding): it only grows */
    uint16_t id;           /* a player's body has the number of the player's seat */
    uint16_t kind;         /* the game's own; 0 for players and crates */
    HoistBox box;          /* where it is */
    HoistUnits vx, vy;     /* units a second, relative to its support */
    HoistButtons held;     /* the buttons held on this tick */
    HoistButtons pressed;  /* those of them that were not held on the tick before */
    int8_t facing;         /* -1 for left, 1 for right */
    bool frozen;           /* it stays where it is, and nothing touches it */
    HoistSupport support;  /* what it stands on */
    int32_t platform;      /* the index of the platform that it stands on, or -1 */
    uint32_t deaths;       /* how often it has died */
    uint32_t warps;        /* counts teleports and respawns: do not interpolate those */
    int32_t vars[HOIST_BODY_VARS]; /* the game's own */
    bool crate;                    /* it is one of the map's crates */
    int8_t wall;         /* the side of a wall that it slides down: -1, 1, or 0 for none */
    uint8_t air_jumps;   /* how many it has used since its last support */
    uint16_t dash_ticks; /* not 0 while it dashes: the ticks left, this one included */
} HoistBody;

/* What a command does. `target` is a body's id, unless the comment says otherwise.
 *
 * If a command would put a body partly inside a solid tile, the body is moved just clear of it. If
 * it does not fit there, a command that names an object uses the next spawn instead, and any other
 * command does nothing. Adding or respawning a body at an object makes that its checkpoint. */
typedef enum HoistCommandType {
    HOIST_COMMAND_BUTTONS,          /* hold the buttons `a` from now on */
    HOIST_COMMAND_ADD_BODY,         /* add it, of kind `a`, at object `b`, or -1: the next spawn */
    HOIST_COMMAND_REMOVE_BODY,      /* remove it */
    HOIST_COMMAND_TELEPORT,         /* put its top-left corner at (a, b), at rest */
    HOIST_COMMAND_PUSH,             /* add (a, b) to its speed */
    HOIST_COMMAND_FREEZE,           /* freeze it if `a` is not 0, and thaw it otherwise */
    HOIST_COMMAND_KILL,             /* it dies, and is back at its checkpoint */
    HOIST_COMMAND_SET_CHECKPOINT,   /* after a death its top-left corner is at (a, b) */
    HOIST_COMMAND_RESPAWN,          /* send it to object `a`, or -1: the next spawn; no death */
    HOIST_COMMAND_RESIZE,           /* resize it to a by b if it fits; its feet stay put */
    HOIST_COMMAND_SET_BODY_VAR,     /* set its var `a` to `b` */
    HOIST_COMMAND_SET_WORLD_VAR,    /* set the world's var `target` to `a` */
    HOIST_COMMAND_PAUSE_PLATFORM,   /* pause platform `target` if `a` is not 0, or resume it */
    HOIST_COMMAND_RESTART_PLATFORM, /* put platform `target` back as it was at tick 0 */
    HOIST_COMMAND_REMOVE_PLATFORM,  /* take platform `target` away */
    HOIST_COMMAND_RESTORE_PLATFORM  /* bring platform `target` back */
} HoistCommandType;

/* An input to a world. The list of commands for one tick is called a frame. Any values are safe:
 * an invalid command does nothing, on every machine. */
typedef struct HoistCommand {
    uint16_t type;   /* a HoistCommandType */
    uint16_t target; /* a body, platform or var */
    int32_t a, b, c; /* the arguments of that type; set unused ones to 0 */
} HoistCommand;

/* What happened to a body. It lands whenever it gains a new support other than a ladder. A
 * checkpoint, goal, door or zone is reported when the body moves into it, so a body that is put
 * inside one must leave it first. A body's events come in the order of its path, and a death is its
 * last in that tick. */
typedef enum HoistEventType {
    HOIST_EVENT_LANDED,     /* `index` is the platform, or -1 for a tile or a body */
    HOIST_EVENT_DIED,       /* `index` is a HoistDeath */
    HOIST_EVENT_CHECKPOINT, /* `index` is for hoist_map_object */
    HOIST_EVENT_GOAL,       /* `index` is for hoist_map_object */
    HOIST_EVENT_DOOR,       /* `index` is for hoist_map_object */
    HOIST_EVENT_ZONE,       /* `index` is for hoist_map_object */
    HOIST_EVENT_SWITCH      /* it pressed a switch that was free; `index` is for hoist_map_switch */
} HoistEventType;

/* Why a body died. */
typedef enum HoistDeath {
    HOIST_DEATH_HAZARD,  /* it touched a hazard */
    HOIST_DEATH_CRUSHED, /* a solid platform left it no space */
    HOIST_DEATH_FELL,    /* it fell wholly below the map */
    HOIST_DEATH_KILLED   /* by HOIST_COMMAND_KILL */
} HoistDeath;

/* Something that a step reports. */
typedef struct HoistEvent {
    HoistEventType type; /* what happened */
    uint16_t body;       /* to which body */
    int32_t index;       /* its meaning depends on the type */
} HoistEvent;

/* The state of a switch. */
enum {
    HOIST_SWITCH_PRESSED = 1, /* a player or a crate overlaps it */
    HOIST_SWITCH_ON = 2       /* it is on */
};

/* A world. */
typedef struct HoistWorld HoistWorld;

/* A step in progress, as shared rules see it. */
typedef struct HoistStep HoistStep;

/* A game's shared rules. Link them into the server and the clients, so that clients predict them.
 * They must be deterministic: integers only, with all state in the world's and the bodies' vars. */
typedef struct HoistRules {
    size_t size;      /* sizeof(HoistRules) */
    const char *game; /* names the rules in handshakes and recordings; 32 bytes at most */
    uint32_t version; /* raise it whenever a change alters what they do */
    /* Steers a body, a crate too, in place of hoist_step_steer. It may change vx, vy, facing and
     * vars; other changes are dropped. Speeds are clamped to the limit in docs/maps.md. */
    void (*steer)(HoistStep *step, HoistBody *body);
    /* Called for each event, once every body has moved. The event's body may no longer exist, if an
     * earlier call removed it. */
    void (*react)(HoistStep *step, const HoistEvent *event);
} HoistRules;

/* Receives the events of a step. The world is in mid-step: do not use it from here. */
typedef void HoistEventHandler(void *user, const HoistEvent *event);

/* Makes a world at tick 0, with no bodies but the map's crates. The map must outlive it. `rules` is
 * copied, and may be NULL. */
HOIST_API HoistWorld *hoist_world_create(const HoistMap *map, const HoistRules *rules);

/* Frees a world. NULL is allowed. */
HOIST_API void hoist_world_destroy(HoistWorld *world);

/* Makes `to` the same as `from`, which must have the same map and rules. Use it to save a world and
 * to roll back. */
HOIST_API void hoist_world_copy(HoistWorld *to, const HoistWorld *from);

/* Applies a frame's commands in order, and advances by a tick. It allocates nothing. `on_event`
 * may be NULL. */
HOIST_API void hoist_world_step(HoistWorld *world, const HoistCommand *frame, size_t count,
                                HoistEventHandler *on_event, void *user);

/* A hash of the world's whole state. For a shorter hash, take any 32 of its bits. */
HOIST_API uint64_t hoist_world_hash(const HoistWorld *world);

/* Writes the exact world, if it fits in `capacity`. Returns the size needed either way. */
HOIST_API size_t hoist_world_encode(const HoistWorld *world, void *data, size_t capacity);

/* Replaces `world` with what hoist_world_encode wrote for the same map. The bytes need not be
 * trusted. On failure the world is left as a new one. */
HOIST_API int hoist_world_decode(HoistWorld *world, const void *data, size_t size,
                                 HoistError *error);

/* Whether two worlds differ. If so, `text` names the first field that does, with both values. */
HOIST_API bool hoist_world_differs(const HoistWorld *a, const HoistWorld *b, char *text,
                                   size_t capacity);

/* A hash of one body's whole state, or 0 if there is no such body. */
HOIST_API uint64_t hoist_world_body_hash(const HoistWorld *world, int id);

/* The world's map. */
HOIST_API const HoistMap *hoist_world_map(const HoistWorld *world);

/* How many steps the world has taken. */
HOIST_API HoistTick hoist_world_tick(const HoistWorld *world);

/* The body at `index` in order of id, or NULL past the last. Valid until the world changes. */
HOIST_API const HoistBody *hoist_world_body_at(const HoistWorld *world, size_t index);

/* The body with this id, or NULL. Valid until the world changes. */
HOIST_API const HoistBody *hoist_world_body(const HoistWorld *world, int id);

/* Finds the bodies that overlap `area`. Stores up to `capacity` ids, in order, and returns how many
 * it stored. */
HOIST_API size_t hoist_world_bodies_in(const HoistWorld *world, HoistBox area, uint16_t *ids,
                                       size_t capacity);

/* Where the platform at `index` is now. Returns false if it has crumbled, was removed, or does not
 * exist. */
HOIST_API bool hoist_world_platform(const HoistWorld *world, size_t index, HoistBox *box);

/* Finds the platforms that overlap `area` now. Stores up to `capacity` indexes, in order, and
 * returns how many it stored. */
HOIST_API size_t hoist_world_platforms_in(const HoistWorld *world, HoistBox area, uint16_t *indexes,
                                          size_t capacity);

/* The HOIST_SWITCH_PRESSED and HOIST_SWITCH_ON flags of the switch at `index`, or 0 if there is no
 * such switch. */
HOIST_API unsigned hoist_world_switch(const HoistWorld *world, size_t index);

/* The world's var at `index`, or 0 if `index` is out of range. */
HOIST_API int32_t hoist_world_var(const HoistWorld *world, size_t index);

/* The world that is being stepped. */
HOIST_API const HoistWorld *hoist_step_world(const HoistStep *step);

/* The default steering: running, jumping, gravity, ladders, and the map's air jumps, wall moves and
 * dash. Call it from `steer` to build on it. */
HOIST_API void hoist_step_steer(HoistStep *step, HoistBody *body);

/* Whether the default steering would let the body jump: it has a support, or has only just left
 * one. Call it from `steer`, before hoist_step_steer. */
HOIST_API bool hoist_step_can_jump(const HoistStep *step);

/* Starts a jump at `speed` from wherever the body is, the air included, and consumes any buffered
 * press of jump. If jump is held, letting go cuts the jump short. It lets go of a ladder, and ends
 * a dash. Call it from `steer`. */
HOIST_API void hoist_step_jump(HoistStep *step, HoistBody *body, HoistUnits speed);

/* Starts a dash the way that the body faces, whether or not the map has the dash. hoist_step_steer
 * then keeps it up for `ticks` in all. With 0 ticks, it ends any dash. Call it from `steer`. */
HOIST_API void hoist_step_dash(HoistStep *step, HoistBody *body, HoistUnits speed, int32_t ticks);

/* Gives the body its air jumps and its dash back at once. Call it from `steer`. */
HOIST_API void hoist_step_renew(HoistStep *step, HoistBody *body);

/* HOIST_SIDE_LEFT and HOIST_SIDE_RIGHT, for each side on which the body touches a wall that a wall
 * jump could use. Call it from `steer`. */
HOIST_API unsigned hoist_step_walls(const HoistStep *step);

/* The material that the body stands on, or else the ordinary one. Call it from `steer`. Its belt
 * has carried the body by then, and its bounce is in the body's vy. */
HOIST_API const HoistMaterial *hoist_step_material(const HoistStep *step);

/* How much the ground under the body rises to the right, in 65,536ths of the distance across. It is
 * 0 on the flat and in the air. Call it from `steer`. */
HOIST_API int32_t hoist_step_gradient(const HoistStep *step);

/* Applies a command at once. Call it from `react`. If the command kills a body, `react` gets that
 * event after those that are already queued. */
HOIST_API void hoist_step_command(HoistStep *step, HoistCommand command);

#ifdef __cplusplus
}
#endif

#endif
