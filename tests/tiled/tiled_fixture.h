/* Opens Tiled maps that are written out in a test, and describes what they compile to. What these
 * functions return lasts until the next map is opened. */
#ifndef TESTS_TILED_TILED_FIXTURE_H
#define TESTS_TILED_TILED_FIXTURE_H

#include <hoist/map.h>

#include "shared/base/buffer.h"
#include "tests/support/check.h"

/* The start of a map of 8 by 6 tiles of 16 pixels. */
#define MAP_TAG "<map orientation='orthogonal' width='8' height='6' tilewidth='16' tileheight='16'"

/* A floor along the bottom of that map, which descriptions leave out. */
#define FLOOR                                                                                      \
    "<objectgroup name='floor'><object class='solid' y='80' width='128' height='16'/>"             \
    "<object name='spawn' x='8' y='80'/></objectgroup>"

/* Up to twelve string literals, as one. */
#define XML(...) XML_OF(__VA_ARGS__, , , , , , , , , , , , )
#define XML_OF(a, b, c, d, e, f, g, h, i, j, k, l, ...) a b c d e f g h i j k l

#define OBJECTS(name, ...) "<objectgroup name='" name "'>" XML(__VA_ARGS__) "</objectgroup>"
#define PROPERTY(name, value) "<property name='" name "' value='" value "'/>"
#define PROPERTIES(...) "<properties>" XML(__VA_ARGS__) "</properties>"

/* An object a tile in size in the top row, and the end of a tag that gives it one property. */
#define BOX(x, ...) "<object x='" #x "' width='16' height='16' " XML(__VA_ARGS__) "</object>"
#define SAYS(name, value) ">" PROPERTIES(PROPERTY(name, value))

/* A layer of the whole map, less its floor: five rows of eight tiles. */
#define GRID(name, ...)                                                                            \
    "<layer name='" name                                                                           \
    "' width='8' height='5'><data encoding='csv'>" XML(__VA_ARGS__) "</data></layer>"

/* A layer that has only the map's first four tiles. */
#define TILES(name, four)                                                                          \
    "<layer name='" name "' width='4' height='1'><data encoding='csv'>" four "</data></layer>"

#define TILESET(...)                                                                               \
    XML("<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='8'>",          \
        __VA_ARGS__, "</tileset>")

/* The first tile, with these collision shapes. */
#define SHAPED(...) "<tile id='0'><objectgroup>" XML(__VA_ARGS__) "</objectgroup></tile>"

typedef struct LoadResult {
    HoistMap *map; /* NULL if it was refused */
    HoistError error;
    Buffer warnings, remarks; /* a line each */
    Buffer description;
} LoadResult;

/* Opens a file. `options` may be NULL, and needs no size. */
const LoadResult *fixture_load(const char *path, const HoistMapOptions *options);

/* Writes a file into the scratch folder, with ' for each ", and returns its path. */
const char *fixture_write(const char *name, const char *text);

/* Opens a whole file, written in that way. */
const LoadResult *fixture_file(const char *name, const char *text);

/* Opens the standard map, with `contents` and then its floor. */
const LoadResult *fixture_tmx(const char *contents, const HoistMapOptions *options);

/* The same, with a meanings file, and read as `hoist map check` does. */
const LoadResult *fixture_meant(const char *meanings, const char *contents);

/* Lists the runs of tiles, the rectangles, the platforms and the objects, in pixels, as in
 * "solid 0,0 32x16; rect hazard 0,8 16x8; goal 64,0 16x16". A slope is given by its two sides, as
 * in "slope solid 0,16..16 16,0..16". It fails if the map was refused. */
const char *fixture_describe(const LoadResult *result);

const char *fixture_warnings(const LoadResult *result);

/* Where the first platform is at a tick, as "x,y". */
const char *fixture_platform_at(const LoadResult *result, HoistTick tick);

/* The standard map with `contents` compiles to `expected`. */
#define assert_compiles(contents, expected)                                                        \
    assert_string_equal(fixture_describe(fixture_tmx(contents, NULL)), expected)

/* The same, with no warning. */
#define assert_exact(contents, expected)                                                           \
    (assert_compiles(contents, expected), assert_string_equal(fixture_warnings(fixture_last()), ""))

/* The map was refused, with a message that has both of these in it. */
#define assert_refused(result, where, cause) check_refused(result, where, cause, __FILE__, __LINE__)

void check_refused(const LoadResult *result, const char *where, const char *cause, const char *file,
                   int line);

/* The result of the last load. */
const LoadResult *fixture_last(void);

#endif
