/* Questions about the fixed terrain, tiles and rectangles alike, of a map that is being built. */
#ifndef SHARED_MAPS_LEVEL_SURVEY_H
#define SHARED_MAPS_LEVEL_SURVEY_H

#include "shared/maps/level/rect_tree.h"
#include "shared/sim/area_index.h"
#include "shared/sim/map_data.h"

/* Answers come from looking at each piece of terrain that might matter. So that no map can make
 * that slow, a survey has a budget of looks, and sees nothing once that is spent. */
typedef struct Survey {
    const HoistMap *map;
    HoistRect *pieces;    /* the map's rectangles, and then its platforms as they are at tick 0 */
    AreaIndex index;      /* of those */
    RectTree rects;       /* the rectangles alone */
    uint32_t *solid_sums; /* made once it would have paid for itself; until then NULL */
    int64_t tiles_read;   /* for lack of that */
    int64_t looks_left;
} Survey;

/* Returns false if memory ran out. Call survey_end either way. */
bool survey_begin(Survey *survey, const HoistMap *map);
void survey_end(Survey *survey);

static inline bool survey_is_spent(const Survey *survey)
{
    return survey->looks_left <= 0;
}

/* A body that is put at an object is centred, with its feet on the bottom edge. */
HoistBox survey_body_at(const HoistMap *map, HoistBox place);

/* Whether `area` overlaps terrain with any of `flags`. `found`, unless NULL, gets one piece. */
bool survey_finds(Survey *survey, HoistBox area, unsigned flags, HoistBox *found);

/* Whether `area` overlaps solid terrain. Many large areas cost no more than as many small ones. */
bool survey_is_blocked(Survey *survey, HoistBox area);

/* Whether a body there is clear of solid terrain and of the map's sides. */
bool survey_has_room(Survey *survey, HoistBox body);

/* Finds the least move, of a tile or the body's own size at most, that gives a body room. It
 * moves up no more than a tile. */
bool survey_room(Survey *survey, HoistBox body, Point *move);

/* Finds the least move up or down, `reach` at most, that stands a body with room on ground, or on
 * a platform as it is at tick 0. */
bool survey_ground(Survey *survey, HoistBox body, HoistUnits reach, HoistUnits *move);

/* Finds a safe place for a body to stand, on the leftmost ground with room to walk. */
bool survey_standing_place(Survey *survey, HoistBox *body);

#endif
