/* Reads the grid of a text map: its tiles, and the objects that are drawn in it. */
#ifndef SHARED_MAPS_TEXT_TEXT_GRID_H
#define SHARED_MAPS_TEXT_TEXT_GRID_H

#include "shared/maps/level/keys.h"
#include "shared/maps/text/outline.h"

enum { DOOR_DIGITS = 10 };

/* What a [door] section says, for the digit that names it. */
typedef struct TextDoor {
    Place place; /* its line is 0 if there is no such section */
    DoorTarget target;
    bool drawn; /* the grid has its digit */
} TextDoor;

/* Refuses any character that means nothing in a grid, and finds the longest row. */
int text_grid_measure(const MapBuilder *builder, const Outline *outline, size_t *columns);

/* Fills the builder's grid, and adds the objects. It rubs those out of the rows as it goes. */
int text_grid_read(MapBuilder *builder, const Outline *outline, TextDoor doors[DOOR_DIGITS]);

#endif
