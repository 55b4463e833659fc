/* Puts a compiled map together, and checks each item against the limits as it comes. The readers
 * and the decoder all build through it, so the simulation can trust any map. */
#ifndef SHARED_MAP_BUILDER_H
#define SHARED_MAP_BUILDER_H

#include "shared/base/error.h"
#include "shared/sim/map_data.h"

/* The limits that are not the simulation's. */
enum {
    MAP_MAX_NAME = 255,             /* bytes in a title, a class or a name */
    MAP_MAX_PROPERTIES = 256,       /* of one object */
    MAP_MAX_TEXT = 64 * 1024 * 1024 /* bytes in all of its names and properties */
};

/* Where an item came from. Messages start "path:line:column: label: ", less what is 0 or NULL. */
typedef struct Place {
    uint32_t line, column; /* from 1 */
    const char *label;     /* such as "object 12 'lift'" */
} Place;

#define NOWHERE ((Place){0})

/* The items of one kind that have been added. */
typedef struct Origins {
    Place *places; /* one for each item */
    size_t place_capacity, item_capacity;
} Origins;

typedef struct MapBuilder {
    const char *path; /* names the source in messages */
    HoistMapOptions options;
    HoistError *error;
    HoistMap *map;  /* as far as it has been built, for reading */
    uint8_t *tiles; /* the grid's flags, row by row, for the caller to fill */
    Place grid_place;
    Origins platforms, objects;
    size_t rect_capacity;
    size_t point_count, text_size; /* so far, for their limits */
    struct Arena *labels;          /* owns those of the places */
} MapBuilder;

/* Functions that return an int return 0, or a negative code with `error` filled. All that they
 * are given is copied: a NULL string as "", and names as plain text. `options` and `error` may be
 * NULL. */
int builder_begin(MapBuilder *builder, const char *path, const HoistMapOptions *options,
                  HoistError *error);

/* Nothing depends on a title, so one that is too long is cut. */
int builder_set_title(MapBuilder *builder, const char *title);

/* Makes an empty grid. It comes before the tuning and the items. */
int builder_set_grid(MapBuilder *builder, Place place, int64_t columns, int64_t rows,
                     int64_t tile_w, int64_t tile_h);

int builder_set_tuning(MapBuilder *builder, Place place, const HoistTuning *tuning);
int builder_add_rect(MapBuilder *builder, Place place, HoistRect rect);
int builder_add_platform(MapBuilder *builder, Place place, const PlatformData *platform);

/* Properties are stored in order of name. Of two with one name, the later counts. */
int builder_add_object(MapBuilder *builder, Place place, const ObjectData *object);

bool builder_has_spawn(const MapBuilder *builder);

/* Hands over the map, or NULL if it has no spawn. Readers call level_finish in its place. */
HoistMap *builder_finish(MapBuilder *builder);

/* Frees what the builder still holds. Call it once, however things went. */
void builder_end(MapBuilder *builder);

/* Fills the error, and yields `code`, for `return builder_fail(...)`. */
#define builder_fail(builder, place, code, ...)                                                    \
    error_code((builder_store_error(builder, place, code, __VA_ARGS__), (code)))

PRINTF_LIKE(4, 5)
void builder_store_error(const MapBuilder *builder, Place place, int code, const char *format, ...);

/* Tells the designer of something that may not play as they meant it to. */
PRINTF_LIKE(3, 4)
void builder_warn(const MapBuilder *builder, Place place, const char *format, ...);

/* Tells the designer what was recognised or ignored. */
PRINTF_LIKE(3, 4)
void builder_remark(const MapBuilder *builder, Place place, const char *format, ...);

#endif
