/* The sky, the hills and the terrain, in half-block cells. */
#ifndef CLIENT_TERMINAL_SCENERY_H
#define CLIENT_TERMINAL_SCENERY_H

#include "client/terminal/renderer.h"

void scenery_draw(const DrawTarget *target, const MaterialGrid *materials);

#endif
