/* Which part of a map is on screen, and at what scale. It works in dots, the smallest things that
 * can be drawn: a dot is one column wide, and half a row or a whole row high. */
#ifndef CLIENT_TERMINAL_CAMERA_H
#define CLIENT_TERMINAL_CAMERA_H

#include <hoist/map.h>

#include "client/terminal/canvas.h"

/* `span` units are `dots` dots. Tiles take a whole number of dots, so all of them look alike. */
typedef struct Scale {
    int64_t span, dots;
} Scale;

typedef struct Camera {
    Scale x, y;
    Area map;        /* in dots from the map's corner */
    Area window;     /* likewise: what the screen shows */
    bool positioned; /* if false, it jumps to its subject instead of following */
    HoistTime next_drift;
} Camera;

/* Converts a position to the nearest border between dots, or a length to dots. */
int scale_to_dots(Scale scale, int64_t units);

/* The position of the middle of a dot. */
int64_t scale_to_units(Scale scale, int dot);

/* Sets the window's size, and the scale at which a body's height is a little under the width of
 * `zoom` columns. `dots_per_row` is 1 or 2. */
void camera_frame(Camera *camera, const HoistMap *map, const Canvas *canvas, int dots_per_row,
                  int zoom);

/* The dots of a box that never moves. Boxes that touch have dots that touch. */
Area camera_place_fixed(const Camera *camera, HoistBox box);

/* The dots of a box that moves, from its top-left corner. Its size is the same wherever it is. */
Area camera_place_moving(const Camera *camera, HoistBox box);

/* Keeps `subject` near the middle. While it is `settled` on firm ground, the camera also drifts to
 * put it at its usual height. */
void camera_follow(Camera *camera, Area subject, bool settled, HoistTime now);

#endif
