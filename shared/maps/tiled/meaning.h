/* Finds what an object, tile or layer means from its name, class and properties, and which of those
 * takes precedence. */
#ifndef SHARED_MAPS_TILED_MEANING_H
#define SHARED_MAPS_TILED_MEANING_H

#include "shared/maps/tiled/model.h"

typedef enum Meaning {
    MEANING_NONE,
    MEANING_SOLID,
    MEANING_ONE_WAY,
    MEANING_HAZARD,
    MEANING_LADDER, /* known only so as to warn of it */
    MEANING_SPAWN,
    MEANING_CHECKPOINT,
    MEANING_GOAL,
    MEANING_DOOR,
    MEANING_ZONE,
    MEANING_MOVING_PLATFORM, /* a moving platform */
    MEANING_COUNT
} Meaning;

/* The meaning that one object, tile or layer has by its own name, class and properties. */
typedef struct Claim {
    Meaning meaning;
    unsigned denied;  /* a bit for each meaning that a property rules out */
    bool collides;    /* it is solid because a property says so */
    bool is_platform; /* it is solid by that word, which its layer or shape may refine */
    bool is_slope;
    bool is_dynamic; /* it is a body for a physics engine to push around */
} Claim;

/* What a layer, with the groups that hold it and the options, says of all that is in it. */
typedef struct LayerMeaning {
    Claim claim;
    Meaning forced; /* by an option */
    bool parallax;
    Vertex offset;
} LayerMeaning;

Claim meaning_claimed(const TiledTraits *traits);

/* `group` is the meaning of the group that holds it, or NULL. */
LayerMeaning meaning_of_layer(const TiledLayer *layer, const LayerMeaning *group,
                              const HoistMapOptions *options);

/* What a thing that makes this claim is, in such a layer. */
Meaning meaning_within(const LayerMeaning *layer, Claim claim);

/* The HOIST_TILE_ flag of a meaning, or 0 if it is not terrain. */
uint8_t meaning_flag(Meaning meaning);

/* The role of an object with this meaning. */
HoistRole meaning_role(Meaning meaning);

/* Whether the first `size` bytes of an option are this layer's name. */
bool meaning_names_layer(const char *name, size_t size, const TiledLayer *layer);

#endif
