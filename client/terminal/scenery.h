/* The sky, the hills and the terrain, in half-block cells. */
#ifndef CLIENT_TERMINAL_SCENERY_H
#define CLIENT_TERMINAL_SCENERY_H

#include "client/terminal/skin.h"

void scenery_draw(const Easel *easel, const Relief *relief);

#endif
