/* Warns of what in a finished map may not play well: triggers that are buried or out of reach, and
 * platforms that go through walls. */
#ifndef SHARED_MAPS_LEVEL_WARNINGS_H
#define SHARED_MAPS_LEVEL_WARNINGS_H

#include "shared/map/builder.h"
#include "shared/maps/level/survey.h"

/* The map is the survey's. The builder has handed it over, and still knows its items' places. */
void warnings_give(const MapBuilder *builder, Survey *survey);

#endif
