/* A map that is being built, and where in its source each item came from. */
#ifndef SHARED_MAP_BUILDER_DATA_H
#define SHARED_MAP_BUILDER_DATA_H

#include "shared/sim/map_data.h"

/* The limits that are not the simulation's. */
enum {
    MAP_MAX_NAME = 255,             /* bytes in a title, a class or a name */
    MAP_MAX_PROPERTIES = 256,       /* of one object */
    MAP_MAX_TEXT = 64 * 1024 * 1024 /* bytes in all of its names and properties */
};

/* Where an item came from. Messages start "path:line:column: label: ", less what is 0 or NULL. */
typedef struct Place {
    uint32_t line, column; /* from 1 */
    const char *label;     /* such as "object 12 'lift'" */
} Place;

#define NOWHERE ((Place){0})

/* The items of one kind that have been added. */
typedef struct Origins {
    Place *places; /* one for each item */
    size_t place_capacity, item_capacity;
} Origins;

typedef struct MapBuilder {
    const char *path; /* names the source in messages */
    HoistMapOptions options;
    HoistError *error;
    HoistMap *map;           /* as far as it has been built, for reading */
    uint8_t *tiles;          /* the grid's flags, row by row, for the caller to fill */
    uint8_t *tile_materials; /* the map's, once a tile has a material */
    Place grid_place;
    Origins slopes, crates, platforms, switches, objects;
    size_t rect_capacity, ladder_capacity, material_capacity;
    size_t point_count, link_count, text_size; /* so far, for their limits */
    struct Arena *labels;                      /* owns those of the places */
} MapBuilder;

#endif
