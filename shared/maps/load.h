/* Tells the formats of maps apart. hoist_map_load and hoist_map_parse are in hoist/map.h. */
#ifndef SHARED_MAPS_LOAD_H
#define SHARED_MAPS_LOAD_H

typedef enum MapSyntax {
    SYNTAX_UNKNOWN, /* read as text, if it is asked for by name */
    SYNTAX_TEXT,
    SYNTAX_TMX,
    SYNTAX_TMJ,
    SYNTAX_JSON,
    SYNTAX_TILED_PART, /* a tileset or template */
    SYNTAX_LDTK        /* known only so as to refuse it */
} MapSyntax;

/* Goes by the extension, in any case. */
MapSyntax map_syntax_of(const char *path);

#endif
