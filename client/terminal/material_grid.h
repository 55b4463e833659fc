/* The material of the map's terrain at each dot in and around the camera's window. Tiles and
 * off-grid rectangles are merged here, so they are drawn alike. */
#ifndef CLIENT_TERMINAL_MATERIAL_GRID_H
#define CLIENT_TERMINAL_MATERIAL_GRID_H

#include "client/terminal/camera.h"

typedef enum Material {
    MATERIAL_AIR,
    MATERIAL_LEDGE, /* only the top edge of what is one-way */
    MATERIAL_SOLID,
    MATERIAL_HAZARD,
    MATERIAL_BEYOND /* past the walls at the map's sides */
} Material;

enum { MATERIAL_GRID_MARGIN = 12 /* dots around the window that can be asked about */ };

typedef struct MaterialGrid {
    Area area;
    uint8_t *dots;
    size_t capacity;
} MaterialGrid;

/* False if memory ran out. */
bool material_grid_fill(MaterialGrid *materials, const HoistMap *map, const Camera *camera);
void material_grid_free(MaterialGrid *materials);

/* `x` and `y` are dots from the map's corner. */
Material material_grid_at(const MaterialGrid *materials, int x, int y);

/* How many dots of the same material lie next to this one, upward (-1) or downward (1), counting
 * no farther than `limit`. */
int material_grid_run(const MaterialGrid *materials, int x, int y, int direction, int limit);

#endif
