/* What each tile of a map is to a body that travels through it. Rectangles, slopes, ladders and the
 * routes of platforms are all rounded to tiles. */
#ifndef CLIENT_BOTS_TILE_SURVEY_H
#define CLIENT_BOTS_TILE_SURVEY_H

#include <hoist/map.h>

typedef struct SurveyedTile {
    bool blocked;      /* it is solid, or it kills */
    bool in_reach;     /* a jump, a bounce or a climb gets there */
    HoistUnits launch; /* the fastest that a body can leave it upward, or 0 with no support */
} SurveyedTile;

/* One for each tile, row by row, for the caller to free. NULL if memory ran out. */
SurveyedTile *tile_survey(const HoistMap *map);

/* The index of the tile at a position, or of the nearest. */
int32_t tile_survey_index(const HoistGrid *grid, int64_t x, int64_t y);

/* Whether a tile is in the grid, and not blocked. */
bool tile_survey_is_open(const SurveyedTile *tiles, const HoistGrid *grid, int32_t column,
                         int32_t row);

#endif
