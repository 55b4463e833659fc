/* Apart from load.c, so that the server's library can link it without a copy of the readers. */
#include <string.h>

#include "shared/base/macros.h"
#include "shared/base/text.h"
#include "shared/maps/load.h"

MapSyntax map_syntax_of(const char *path)
{
    static const struct {
        const char *extension;
        MapSyntax syntax;
    } known[] = {
        {".map", SYNTAX_TEXT},      {".tmx", SYNTAX_TMX},        {".tmj", SYNTAX_TMJ},
        {".json", SYNTAX_JSON},     {".tsx", SYNTAX_TILED_PART}, {".tsj", SYNTAX_TILED_PART},
        {".tx", SYNTAX_TILED_PART}, {".tj", SYNTAX_TILED_PART},  {".ldtk", SYNTAX_LDTK},
        {".ldtkl", SYNTAX_LDTK},
    };
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(known); i++) {
        if (text_distance(extension, known[i].extension) == 0) {
            return known[i].syntax;
        }
    }
    return SYNTAX_UNKNOWN;
}
