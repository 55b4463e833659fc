/* Draws a map with one character for each tile, as it is at tick 0. */
#ifndef CLIENT_TOOLS_MAP_PICTURE_H
#define CLIENT_TOOLS_MAP_PICTURE_H

#include <hoist/map.h>

typedef struct Picture {
    const HoistGrid *grid;
    char *cells; /* one for each tile, row by row */
} Picture;

/* Each character that a picture may have, followed by what it means. The list ends with NULL. */
extern const char *const map_picture_legend[];

/* The caller frees `cells`, which is NULL if memory ran out. */
Picture map_picture_create(const HoistMap *map);

#endif
