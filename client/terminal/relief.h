/* What the fixed part of a map is made of at each dot in and around the camera's window. Tiles and
 * off-grid rectangles become one thing here, so they are drawn alike. */
#ifndef CLIENT_TERMINAL_RELIEF_H
#define CLIENT_TERMINAL_RELIEF_H

#include "client/terminal/camera.h"

typedef enum Material {
    MATERIAL_AIR,
    MATERIAL_LEDGE, /* only the top edge of what is one-way */
    MATERIAL_SOLID,
    MATERIAL_HAZARD,
    MATERIAL_BEYOND /* past the walls at the map's sides */
} Material;

enum { RELIEF_MARGIN = 12 /* dots around the window that can be asked about */ };

typedef struct Relief {
    Area area;
    uint8_t *dots;
    size_t capacity;
} Relief;

/* False if memory ran out. */
bool relief_survey(Relief *relief, const HoistMap *map, const Camera *camera);
void relief_free(Relief *relief);

/* `x` and `y` are dots from the map's corner. */
Material relief_at(const Relief *relief, int x, int y);

/* How many dots of the same material lie next to this one, upward (-1) or downward (1), counting
 * no farther than `limit`. */
int relief_run(const Relief *relief, int x, int y, int direction, int limit);

#endif
