/* Splits a text map, or a file with its syntax, into sections, keys, and the rows of a grid. */
#ifndef SHARED_MAPS_TEXT_OUTLINE_H
#define SHARED_MAPS_TEXT_OUTLINE_H

#include "shared/map/builder.h"

/* The characters that mean the same in every grid. */
#define GRID_CHARACTERS "#=^/\\. HBSCGhbscg0123456789"

typedef enum SectionKind {
    SECTION_MAP,
    SECTION_PHYSICS,
    SECTION_PLATFORM,
    SECTION_DOOR,
    SECTION_ZONE,
    SECTION_SLOPE,
    SECTION_SWITCH,
    SECTION_TILE,
    SECTION_GOAL,
    SECTION_GRID
} SectionKind;

/* The sections that one kind of file has. */
typedef struct Dialect {
    const char *const *kinds; /* ended by NULL */
    unsigned named;           /* a bit for each kind that takes a name */
    const char *example;      /* a section's line, for messages */
    bool has_grid;            /* its kinds are those of SectionKind, and it ends with a grid */
} Dialect;

/* A line of the form "key = value". */
typedef struct Entry {
    const char *key, *value;
    Place key_place, value_place;
} Entry;

typedef struct Section {
    int kind;         /* its index in the dialect's kinds */
    const char *name; /* what follows its kind in the brackets, or "" */
    Place place;
    const Entry *entries;
    size_t entry_count;
} Section;

typedef struct Row {
    char *cells;
    size_t length; /* of `cells`, without the spaces at its end */
} Row;

typedef struct Outline {
    Section *sections;
    Entry *entries;
    Row *rows; /* from the first that is not blank to the last */
    size_t section_count, entry_count, row_count;
    size_t section_capacity, entry_capacity, row_capacity;
    uint32_t first_row_line;
} Outline;

/* Cuts up `text`, which has a NUL after it, and which the outline then points into. All but its
 * comments must be UTF-8. `outline` starts as all zeros. */
int outline_read(Outline *outline, const MapBuilder *builder, char *text, size_t size);

/* The same for a file that has no grid. */
int outline_read_sections(Outline *outline, const MapBuilder *builder, const Dialect *dialect,
                          char *text, size_t size);

void outline_free(Outline *outline);

#endif
