/* An estimate of each tile's distance from the map's goal, along routes that a body could plausibly
 * take. It does not prove that a jump works; move_simulator.h checks that. */
#ifndef CLIENT_BOTS_DISTANCE_FIELD_H
#define CLIENT_BOTS_DISTANCE_FIELD_H

#include <hoist/map.h>

enum { DISTANCE_PER_TILE = 2 /* when walking */, DISTANCE_UNKNOWN = 1 << 24 };

typedef struct DistanceField {
    const HoistGrid *grid;
    int32_t *distances; /* for each tile. NULL if the map is too large */
} DistanceField;

/* The map must outlive the field. False if memory ran out. */
bool distance_field_build(DistanceField *field, const HoistMap *map);
void distance_field_free(DistanceField *field);

/* The index of the tile that a body's feet are in, or of the nearest. */
int32_t distance_field_tile(const DistanceField *field, HoistBox body);

/* DISTANCE_UNKNOWN where no route is known. */
int32_t distance_field_at(const DistanceField *field, HoistBox body);

#endif
