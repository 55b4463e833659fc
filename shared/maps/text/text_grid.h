/* Reads the grid of a text map: its tiles, and the ramps, ladders, crates and objects drawn in it.
 */
#ifndef SHARED_MAPS_TEXT_TEXT_GRID_H
#define SHARED_MAPS_TEXT_TEXT_GRID_H

#include "shared/maps/text/legend.h"

/* Turns the characters of each row into cells, in place, and finds the longest row. It refuses any
 * character that means nothing. */
int text_grid_measure(const MapBuilder *builder, Outline *outline, const Legend *legend,
                      size_t *columns);

/* Fills the builder's grid, and adds all else that is drawn. It rubs that out of the rows as it
 * goes. */
int text_grid_read(MapBuilder *builder, const Outline *outline, Legend *legend);

#endif
