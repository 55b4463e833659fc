/* Reads a line of a meanings file that picks things, such as "layer = sky, rain" or
 * "tile = blocks 1, 26-51". */
#ifndef SHARED_MAPS_MEANINGS_PICKS_H
#define SHARED_MAPS_MEANINGS_PICKS_H

#include "shared/maps/meanings/rules.h"
#include "shared/maps/text/section.h"

/* Adds a rule for each item of the line. The numbers of a shape are the line's own. */
int picks_read(Rules *rules, const MapBuilder *reader, const Entry *entry, Effect effect);

/* Refuses a name that is past the limit. */
int picks_check_length(const MapBuilder *reader, Place place, size_t length);

#endif
