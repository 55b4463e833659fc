/* Draws platforms, switches, crates and objects, as they are at tick 0. */
#ifndef CLIENT_SVG_THINGS_H
#define CLIENT_SVG_THINGS_H

#include "client/svg/sheet.h"

void draw_things(Sheet *sheet);

#endif
