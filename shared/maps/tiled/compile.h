/* The one pass that gives a Tiled map its meaning. Its parts work in Tiled's coordinates, and only
 * what goes to the builder is moved to the compiled map's. */
#ifndef SHARED_MAPS_TILED_COMPILE_H
#define SHARED_MAPS_TILED_COMPILE_H

#include "shared/maps/tiled/loader.h"
#include "shared/maps/tiled/notes.h"
#include "shared/maps/tiled/shapes.h"

/* Compiles the loader's map, or fills the loader's error. */
HoistMap *compile_tiled(Loader *loader, const HoistMapOptions *options);

/* A box of a tile's collision shapes, in its image. */
typedef struct Piece {
    Area area;
    Meaning meaning; /* its shape's own, if it has one */
} Piece;

/* What a tile is, wherever it is used. */
typedef struct Footprint {
    Claim claim;
    const Piece *pieces; /* none, if the whole of it counts */
    size_t count;
    Area bounds;           /* of the pieces */
    Meaning piece_meaning; /* the first that a piece has of its own */
    unsigned troubles;     /* a bit for each Trouble in its shapes */
} Footprint;

enum { ARCADE_SCALE_ONE = 1000000 };

/* A polyline or polygon, under its id or its name. */
typedef struct Route {
    const char *key;
    TiledObject *object;
} Route;

typedef struct Compiler {
    Loader *loader;
    const TiledFile *map;
    MapBuilder builder;
    Notes notes;
    LayerSense *senses;      /* one for each layer */
    const LayerSense *sense; /* that of the layer being compiled */
    Vertex origin;           /* the grid's top-left corner */
    int64_t scale;           /* Arcade's, in parts of ARCADE_SCALE_ONE */
    HoistRect *rects;        /* off the grid, until they are all known and can be joined */
    size_t rect_count, rect_capacity;
    int64_t painted, shape_work, piece_count; /* used so far */
    bool has_footing;                         /* there is something to stand on */
    Route *routes;                            /* in order of key */
    size_t route_count, route_capacity;
    Contour contour; /* scratch */
} Compiler;

/* extent.c: makes the grid, which for an infinite map is as large as what is drawn. */
int extent_make_grid(Compiler *compiler);

/* tile_layer.c and object_layer.c: compile one layer. */
int tile_layer_compile(Compiler *compiler, const TiledLayer *layer);
int object_layer_compile(Compiler *compiler, const TiledLayer *layer);

/* object_layer.c: adds a spawn, a trigger, or an object that is only there for the game. */
int object_layer_add(Compiler *compiler, const Subject *subject, const TiledTraits *traits,
                     Meaning meaning, Area area);

/* footprint.c: works out a tile's footprint, or finds it again. */
int footprint_find(Compiler *compiler, TileUse use, const Footprint **found);

/* footprint.c: the size of a tile's image, taken to be a cell's where it is not known. */
Vertex footprint_image_size(const Compiler *compiler, TileUse use);

/* footprint.c: the meaning of one piece of a tile that has `meaning` in the present layer. */
Meaning footprint_piece_meaning(const Compiler *compiler, const Piece *piece, Meaning meaning);

/* footprint.c: for such a tile, whether any piece is terrain, and what to count the tile as. */
bool footprint_has_terrain(const Compiler *compiler, const Footprint *footprint, Meaning meaning);
Meaning footprint_main_meaning(const Compiler *compiler, const Footprint *footprint,
                               Meaning meaning);

/* footprint.c: what a shape says of itself. A level line called a platform is one-way. */
Claim footprint_shape_claim(const TiledObject *shape);

/* collision.c: gives an area a flag, as tiles of the grid if it can, and otherwise as it is. */
int collision_add(Compiler *compiler, Area area, uint8_t flag);

/* collision.c: adds a flag to one tile of the grid, by the grid's own column and row. */
void collision_paint(Compiler *compiler, int64_t column, int64_t row, uint8_t flag);

/* collision.c: counts work against its limit. */
int collision_count_work(Compiler *compiler, size_t amount);

/* collision.c: joins the rectangles that meet side to side, and hands them to the builder. */
int collision_finish(Compiler *compiler);

/* collision.c: an area, in the compiled map's coordinates. */
HoistBox collision_box(const Compiler *compiler, Area area);

/* movers.c: finds the lines that platforms follow, and adds a platform that covers `area`. */
int movers_find_routes(Compiler *compiler);
int movers_add(Compiler *compiler, const Subject *subject, Area area);

/* movers.c: turns a platform's `area` into all that its route sweeps. There is no grid yet, so
 * `ruler` is a builder that has the map's size of tile, and says nothing. */
int movers_sweep(Compiler *compiler, MapBuilder *ruler, const TiledLayer *layer,
                 const TiledObject *object, Area *area);

/* movers.c: whether an object has the properties that set a platform moving. */
bool movers_would_move(const TiledObject *object);

#endif
