/* Which of its looks a material is drawn with. */
#ifndef CLIENT_TERMINAL_SURFACE_H
#define CLIENT_TERMINAL_SURFACE_H

#include <hoist/map.h>

typedef enum Surface {
    SURFACE_PLAIN,
    SURFACE_SPRING,
    SURFACE_BELT_LEFT,
    SURFACE_BELT_RIGHT,
    SURFACE_ICE,
    SURFACE_COUNT
} Surface;

/* A material that does several things looks like the one that a player feels most. */
static inline Surface surface_of(const HoistMap *map, size_t index)
{
    const HoistMaterial *material = hoist_map_material(map, index);
    if (material->bounce > 0) {
        return SURFACE_SPRING;
    }
    if (material->belt != 0) {
        return material->belt < 0 ? SURFACE_BELT_LEFT : SURFACE_BELT_RIGHT;
    }
    return material->grip < HOIST_FULL_GRIP ? SURFACE_ICE : SURFACE_PLAIN;
}

#endif
