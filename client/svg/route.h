/* Draws the solver's route, with the window of each jump. */
#ifndef CLIENT_SVG_ROUTE_H
#define CLIENT_SVG_ROUTE_H

#include "client/solver/jumps.h"
#include "client/solver/solver.h"
#include "client/svg/sheet.h"

/* If the solver found no way, this draws how far it got. */
void draw_route(Sheet *sheet, const Solution *solution, const Jumps *jumps);

#endif
