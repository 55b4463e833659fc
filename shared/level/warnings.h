/* Warns of what in a finished map may not play well: triggers that are buried or out of reach, and
 * platforms that go through walls. */
#ifndef LEVEL_WARNINGS_H
#define LEVEL_WARNINGS_H

#include "level/survey.h"
#include "map/builder.h"

/* The map is the survey's. The builder has handed it over, and still knows its items' places. */
void warnings_give(const MapBuilder *builder, Survey *survey);

#endif
