/* Shows the players in order of score. */
#ifndef TERMINAL_SCORES_H
#define TERMINAL_SCORES_H

#include <hoist/scene.h>

#include "terminal/canvas.h"

/* The best few of those who have a score, in the top right corner. Returns its width. */
int scores_draw_leaders(Canvas *canvas, const HoistScene *scene, int focus);

/* Everyone, in a box. */
void scores_draw_board(Canvas *canvas, const HoistScene *scene, int focus);

#endif
