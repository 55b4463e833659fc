#include "shared/maps/load.h"

#include "shared/base/file.h"
#include "shared/base/sized.h"
#include "shared/maps/level/level.h"
#include "shared/maps/text/text_map.h"

#if HOIST_TILED
#include "shared/maps/tiled/json_scan.h"
#include "shared/maps/tiled/tiled.h"
#endif

static HoistMap *refuse_ldtk(const char *path, HoistError *error)
{
    error_store(error, HOIST_ERROR_FORMAT,
                "%s: this is an LDtk file, which Hoist does not read; turn on the Tiled (TMX) "
                "export in LDtk's project settings, and open the .tmx files that it saves",
                path);
    return NULL;
}

/* A meanings file has no effect on a text map, but one that is asked for must still be sound. */
static HoistMap *parse_text(const char *path, const void *data, size_t size,
                            const HoistMapOptions *options, HoistError *error)
{
#if HOIST_TILED
    if (tiled_check_meanings(options, error)) {
        return NULL;
    }
#endif
    return text_map_parse(path, data, size, options, error);
}

HoistMap *hoist_map_parse(const char *path, const void *data, size_t size,
                          const HoistMapOptions *options, HoistError *error)
{
    path = path ? path : "map";
    if (size > LEVEL_MAX_FILE) {
        error_store(error, HOIST_ERROR_LIMIT, "%s: the map is larger than the limit of %d bytes",
                    path, LEVEL_MAX_FILE);
        return NULL;
    }
    MapSyntax syntax = map_syntax_of(path);
    if (syntax == SYNTAX_TEXT || syntax == SYNTAX_UNKNOWN) {
        return parse_text(path, data, size, options, error);
    }
    if (syntax == SYNTAX_LDTK) {
        return refuse_ldtk(path, error);
    }
#if HOIST_TILED
    HoistMap *map = tiled_parse(path, data, size, options, error);
    return !map && syntax == SYNTAX_JSON && scan_is_ldtk(data, size) ? refuse_ldtk(path, error)
                                                                     : map;
#else
    error_store(error, HOIST_ERROR_FORMAT,
                "%s: this Hoist was built without HOIST_TILED, so it reads only text maps", path);
    return NULL;
#endif
}

static int read_map_file(const char *path, const HoistMapOptions *given, Buffer *contents,
                         HoistError *error)
{
    HoistMapOptions options;
    sized_copy(&options, sizeof options, given);
    if (options.on_file) {
        options.on_file(options.user, path);
    }
    return file_read(path, LEVEL_MAX_FILE, contents, error);
}

HoistMap *hoist_map_load(const char *path, const HoistMapOptions *options, HoistError *error)
{
    Buffer contents = {0};
    HoistMap *map = NULL;
    if (!path) {
        error_store(error, HOIST_ERROR_ARGUMENT, "a map's path is NULL");
    } else if (read_map_file(path, options, &contents, error) == HOIST_OK) {
        map = hoist_map_parse(path, buffer_text(&contents), contents.size, options, error);
    }
    buffer_free(&contents);
    return map;
}
