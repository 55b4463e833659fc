/* What a reader can say about how to mend a level that cannot be played. */
#ifndef SHARED_MAPS_LEVEL_REMEDIES_H
#define SHARED_MAPS_LEVEL_REMEDIES_H

#include "shared/maps/level/key_names.h"

/* Each ends a message, and may be empty. */
typedef struct Remedies {
    Advice no_ground;   /* for a body that falls out of the map */
    Advice hazard;      /* for one that a hazard kills */
    Advice wrong_spawn; /* for one that starts in a wall, or is crushed */
    Advice wall;        /* for a goal that is walled in */
} Remedies;

#endif
