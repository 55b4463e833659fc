/* Shows the players in order of score. */
#ifndef CLIENT_TERMINAL_SCORES_H
#define CLIENT_TERMINAL_SCORES_H

#include <hoist/scene.h>

#include "client/terminal/canvas.h"

/* The best few of those who have a score, in the top right corner. Returns its width. */
int scores_draw_leaders(Canvas *canvas, const HoistScene *scene, int focus);

/* Everyone, in a box. */
void scores_draw_board(Canvas *canvas, const HoistScene *scene, int focus);

#endif
