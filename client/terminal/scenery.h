/* The sky, the hills and the terrain, in half-block cells. */
#ifndef TERMINAL_SCENERY_H
#define TERMINAL_SCENERY_H

#include "terminal/skin.h"

void scenery_draw(const Easel *easel, const Relief *relief);

#endif
