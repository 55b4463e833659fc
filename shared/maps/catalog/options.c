#include "shared/maps/catalog/catalog.h"

const Option catalog_options[] = {
    {"spawn", OPTION_TEXT, offsetof(HoistMapOptions, spawn), "X,Y|NAME",
     "spawn with the body's top-left corner at this pixel, or at the object of this name"},
    {"meanings", OPTION_TEXT, offsetof(HoistMapOptions, meanings), "FILE",
     "Tiled: what the level's own words mean, in place of hoist-meanings.ini beside it"},
    {"solid-layer", OPTION_TEXT, offsetof(HoistMapOptions, solid_layer), "NAMES",
     "Tiled: the layers that are solid, with commas between"},
    {"one-way-layer", OPTION_TEXT, offsetof(HoistMapOptions, one_way_layer), "NAMES",
     "Tiled: the layers that are one-way"},
    {"hazard-layer", OPTION_TEXT, offsetof(HoistMapOptions, hazard_layer), "NAMES",
     "Tiled: the layers that kill"},
    {"scale", OPTION_TEXT, offsetof(HoistMapOptions, scale), "FACTOR",
     "Tiled: the scale at which Arcade draws the map, for its platforms' bounds"},
    {0},
};
