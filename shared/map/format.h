/* The numbers of a compiled map's binary form, which docs/map-format.md describes. */
#ifndef SHARED_MAP_FORMAT_H
#define SHARED_MAP_FORMAT_H

#define MAP_MAGIC "HMAP"

enum { MAP_MAGIC_SIZE = 4, MAP_FORMAT_VERSION = 1 };

/* Sections come in the order of their tags. A reader may skip one with an odd tag that it does not
 * know. One with an even tag changes how the map plays, so it may not. */
typedef enum MapSection {
    MAP_SECTION_TITLE = 1,
    MAP_SECTION_GRID = 2,
    MAP_SECTION_TUNING = 4,
    MAP_SECTION_RECTS = 6,
    MAP_SECTION_PLATFORMS = 8,
    MAP_SECTION_OBJECTS = 10
} MapSection;

/* The flags of a platform. */
enum {
    MAP_PLATFORM_SOLID = 1,
    MAP_PLATFORM_CRUMBLES = 2,
    MAP_PLATFORM_LOOPS = 4,
    MAP_PLATFORM_EASED = 8,
    MAP_PLATFORM_ALL = 15
};

#endif
