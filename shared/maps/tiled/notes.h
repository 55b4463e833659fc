/* Tells the designer what became of each layer, in a few lines however much it holds. */
#ifndef SHARED_MAPS_TILED_NOTES_H
#define SHARED_MAPS_TILED_NOTES_H

#include "shared/map/builder.h"
#include "shared/maps/tiled/meaning.h"

/* A way in which a thing will not play as it was drawn. */
typedef enum Trouble {
    TROUBLE_SLOPE,
    TROUBLE_TILE_SLOPE,
    TROUBLE_ROTATED,
    TROUBLE_ROUND,
    TROUBLE_BOXED,
    TROUBLE_NO_AREA,
    TROUBLE_LADDER,
    TROUBLE_DYNAMIC,
    TROUBLE_OVERSIZED,
    TROUBLE_UNKNOWN_TILE,
    TROUBLE_PARALLAX,
    TROUBLE_DOOR_LEADS_NOWHERE,
    TROUBLE_NAMELESS_ZONE,
    TROUBLE_MOVING_TILE,
    TROUBLE_STANDS_STILL,
    TROUBLE_UNUSED_PATH,
    TROUBLE_NO_SCALE,
    TROUBLE_NO_BOUNDARY,
    TROUBLE_OUTSIDE_BOUNDARY,
    TROUBLE_TWO_AXES,
    TROUBLE_NO_SPEED,
    TROUBLE_MIXED_MOTION,
    TROUBLE_AT,
    TROUBLE_COUNT
} Trouble;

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
    } troubles[TROUBLE_COUNT];
    size_t warnings, remarks; /* lines so far, printed or not */
} Notes;

/* Starts on a layer, and sums it up. */
void notes_begin_layer(Notes *notes, const TiledLayer *layer);
void notes_end_layer(Notes *notes, const LayerSense *sense);

/* Says how many lines were left out, if any were. */
void notes_finish(const Notes *notes);

/* A bit for each trouble that follows from what a thing claims, and the meaning that it got. */
unsigned notes_claim_troubles(const LayerSense *layer, Claim claim, Meaning meaning);

/* Notes each trouble whose bit is set. */
void notes_troubles(Notes *notes, unsigned troubles, const Subject *subject);
void notes_trouble(Notes *notes, Trouble trouble, const Subject *subject);

/* Warns that the present layer is a group whose name gives its layers no meaning. */
void notes_idle_group(Notes *notes);

/* Warns of a property whose name is not one of `keys`, if it looks like a slip for one. */
void notes_check_spelling(Notes *notes, Place place, const char *const *keys, const char *name);

/* Names a subject of the present layer, or the layer itself for NULL. It points into `label`. */
Place notes_place(const Notes *notes, const Subject *subject, char label[LABEL_CAPACITY]);

#endif
