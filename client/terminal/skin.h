/* How the things of a scene look. The view decides where they are; a skin draws them. */
#ifndef CLIENT_TERMINAL_SKIN_H
#define CLIENT_TERMINAL_SKIN_H

#include <hoist/world.h>

#include "client/terminal/relief.h"

/* What a skin draws on. The areas that it is given are dots from the map's corner. */
typedef struct Easel {
    Canvas *canvas;
    Area window;
    int zoom; /* columns to a usual tile, which sets the size of details */
    HoistTick tick;
} Easel;

typedef enum Pose { POSE_STANDING, POSE_STRIDING, POSE_AIRBORNE, POSE_COUNT } Pose;

typedef enum FigureKind { FIGURE_PLAYER, FIGURE_FOCUS, FIGURE_ENEMY, FIGURE_ITEM } FigureKind;

typedef struct Figure {
    FigureKind kind;
    Pose pose;
    bool faces_left;
    Color color;
} Figure;

typedef struct Skin {
    int dots_per_row;
    /* Covers the whole canvas. */
    void (*scenery)(const Easel *easel, const Relief *relief);
    /* A checkpoint, goal or door. */
    void (*landmark)(const Easel *easel, Area area, HoistRole role, bool reached);
    void (*platform)(const Easel *easel, Area area, const HoistPlatform *platform);
    void (*figure)(const Easel *easel, Area area, const Figure *figure);
    void (*spark)(const Easel *easel, int x, int y, Color color);
} Skin;

/* Pictures in half-block cells, which need both colour and UTF-8. */
extern const Skin skin_of_dots;

/* A character for each kind of thing, which any terminal can tell apart. */
extern const Skin skin_of_glyphs;

#endif
