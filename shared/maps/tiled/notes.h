/* Reports how each layer was read, in a few lines however much it holds. */
#ifndef SHARED_MAPS_TILED_NOTES_H
#define SHARED_MAPS_TILED_NOTES_H

#include "shared/map/builder.h"
#include "shared/maps/tiled/meaning.h"

/* A way in which a thing will not play as it was drawn. */
typedef enum Warning {
    WARNING_TILE_SLOPE,
    WARNING_BOXED,
    WARNING_NO_AREA,
    WARNING_LADDER,
    WARNING_DYNAMIC,
    WARNING_OVERSIZED,
    WARNING_UNKNOWN_TILE,
    WARNING_PARALLAX,
    WARNING_DOOR_LEADS_NOWHERE,
    WARNING_NAMELESS_ZONE,
    WARNING_MOVING_TILE,
    WARNING_STANDS_STILL,
    WARNING_UNUSED_PATH,
    WARNING_NO_SCALE,
    WARNING_NO_BOUNDARY,
    WARNING_OUTSIDE_BOUNDARY,
    WARNING_TWO_AXES,
    WARNING_NO_SPEED,
    WARNING_MIXED_MOTION,
    WARNING_AT,
    WARNING_COUNT
} Warning;

/* What a note is about: an object, or else a tile in a cell. */
typedef struct Subject {
    const TiledObject *object;
    TileUse use;
    int64_t column, row;
} Subject;

enum { LABEL_CAPACITY = 160 };

typedef struct Notes {
    MapBuilder *builder;
    const TiledLayer *layer;
    size_t counts[MEANING_COUNT]; /* of the layer's tiles or objects */
    size_t left_out;              /* by the rule that only those which say so collide */
    struct {
        size_t count;
        Subject first;
    } warnings[WARNING_COUNT];
    size_t warning_lines, remark_lines; /* lines so far, printed or not */
} Notes;

/* Starts on a layer, and sums it up. */
void notes_begin_layer(Notes *notes, const TiledLayer *layer);
void notes_end_layer(Notes *notes, const LayerMeaning *layer_meaning);

/* Says how many lines were left out, if any were. */
void notes_finish(const Notes *notes);

/* A bit for each warning that follows from what a thing claims, and the meaning that it got. */
unsigned notes_claim_warnings(const LayerMeaning *layer, Claim claim, Meaning meaning);

/* Notes each warning whose bit is set. */
void notes_add_warnings(Notes *notes, unsigned warnings, const Subject *subject);
void notes_add_warning(Notes *notes, Warning warning, const Subject *subject);

/* Warns that the present layer is a group whose name gives its layers no meaning. */
void notes_idle_group(Notes *notes);

/* Warns of a property whose name is not one of `keys`, if it looks like a misspelling of one. */
void notes_check_spelling(Notes *notes, Place place, const char *const *keys, const char *name);

/* Names a subject of the present layer, or the layer itself for NULL. It points into `label`. */
Place notes_place(const Notes *notes, const Subject *subject, char label[LABEL_CAPACITY]);

#endif
