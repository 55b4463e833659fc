/* What is kept, while a map is compiled, to weigh Hoist's guesses about it. */
#ifndef SHARED_MAPS_TILED_GUESS_DATA_H
#define SHARED_MAPS_TILED_GUESS_DATA_H

#include "shared/maps/level/remedies.h"
#include "shared/maps/tiled/meaning.h"

/* Where the things of one layer that have one meaning lie. */
typedef struct Cover {
    int64_t area;   /* in square pixels */
    int64_t depth;  /* from the spawn's feet to the nearest that is under them, if `is_under` */
    Mention source; /* of that one's meaning, or else of the first one's */
    bool is_under, is_at_feet, is_at_head;
} Cover;

/* The layer that best explains a fault, so far. */
typedef struct Suspect {
    Mention mention;
    int64_t distance; /* less is better */
} Suspect;

typedef struct Guesses {
    bool has_feet;
    Vertex feet;                      /* of the first spawn */
    Cover covers[MEANING_HAZARD + 1]; /* of the present layer */
    Suspect ground, hazard, wall;
    Mention burier;      /* of the spawn */
    Mention lost_ground; /* the first layer with a thing that says it is ground, and is not */
    bool has_lost_ground;
    bool is_in_doubt; /* a spawn that does not fit may be Hoist's fault, and not the level's */
} Guesses;

#endif
