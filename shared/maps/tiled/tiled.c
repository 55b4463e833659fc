#include "shared/maps/tiled/tiled.h"

#include <string.h>
#include <strings.h>

#include "shared/base/sized.h"
#include "shared/maps/tiled/compile.h"
#include "shared/maps/tiled/paths.h"
#include "shared/maps/tiled/references.h"
#include "shared/maps/tiled/syntax.h"

HoistMap *tiled_parse_from(TiledSource source, const char *path, const void *data, size_t size,
                           const HoistMapOptions *options, HoistError *error)
{
    Loader loader = {source, error};
    HoistMap *map = NULL;
    if (references_load(&loader, path, data, size) == HOIST_OK) {
        map = compile_tiled(&loader, options);
    }
    loader_free(&loader);
    return map;
}

static int read_from_disk(void *user, const char *path, size_t limit, Buffer *contents,
                          HoistError *error)
{
    const HoistMapOptions *options = user;
    if (options->on_file) {
        options->on_file(options->user, path);
    }
    return path_read_ordinary(path, limit, contents, error);
}

HoistMap *tiled_parse(const char *path, const void *data, size_t size,
                      const HoistMapOptions *options, HoistError *error)
{
    HoistMapOptions copy;
    sized_copy(&copy, sizeof copy, options);
    return tiled_parse_from((TiledSource){read_from_disk, &copy}, path, data, size, options, error);
}

bool tiled_is_map(const char *path, const void *data, size_t size)
{
    const char *dot = strrchr(path, '.');
    bool presumed = dot && (strcasecmp(dot, ".tmx") == 0 || strcasecmp(dot, ".tmj") == 0);
    return syntax_is_map(data, size, presumed);
}
