#include "tests/tiled/tiled_fixture.h"

#include <stdio.h>

#include <hoist/world.h>

#include "tests/support/scratch.h"

static LoadResult last;

static void collect(void *user, bool warning, const char *text)
{
    LoadResult *result = user;
    buffer_printf(warning ? &result->warnings : &result->remarks, "%s\n", text);
}

const LoadResult *fixture_last(void)
{
    return &last;
}

const LoadResult *fixture_load(const char *path, const HoistMapOptions *options)
{
    HoistMapOptions all = options ? *options : (HoistMapOptions){0};
    all.size = sizeof all;
    all.report = collect;
    all.user = &last;
    hoist_map_destroy(last.map);
    buffer_clear(&last.warnings);
    buffer_clear(&last.remarks);
    last.error = (HoistError){0};
    last.map = hoist_map_load(path, &all, &last.error);
    return &last;
}

const char *fixture_write(const char *name, const char *text)
{
    char *quoted = strdup(text);
    assert_non_null(quoted);
    for (char *at = quoted; *at; at++) {
        *at = *at == '\'' ? '"' : *at;
    }
    const char *path = scratch_text(name, quoted);
    free(quoted);
    return path;
}

const LoadResult *fixture_file(const char *name, const char *text)
{
    return fixture_load(fixture_write(name, text), NULL);
}

const LoadResult *fixture_tmx(const char *contents, const HoistMapOptions *options)
{
    Buffer text = {0};
    buffer_printf(&text, MAP_TAG ">%s" FLOOR "</map>", contents);
    const char *path = fixture_write("level.tmx", buffer_text(&text));
    buffer_free(&text);
    return fixture_load(path, options);
}

const LoadResult *fixture_meant(const char *meanings, const char *contents)
{
    return fixture_tmx(contents, &(HoistMapOptions){.meanings = scratch_text("m.ini", meanings),
                                                    .thorough = true});
}

static void describe(const char *prefix, const char *what, HoistBox box)
{
    const double pixel = HOIST_PIXEL;
    buffer_printf(&last.description, "%s%s%s %g,%g %.4gx%.4g", last.description.size ? "; " : "",
                  prefix, what, box.x / pixel, box.y / pixel, box.w / pixel, box.h / pixel);
}

static const char *flag_name(unsigned flags)
{
    static const char *const names[] = {"",       "solid",        "one-way",       "?",
                                        "hazard", "solid hazard", "one-way hazard"};
    return flags < COUNT_OF(names) ? names[flags] : "?";
}

static bool is_standard(HoistBox box, int x, int y, int w, int h)
{
    return box.x == x * HOIST_PIXEL && box.y == y * HOIST_PIXEL && box.w == w * HOIST_PIXEL &&
           box.h == h * HOIST_PIXEL;
}

static void describe_grid(const HoistGrid *grid)
{
    for (int32_t y = 0; y < grid->rows; y++) {
        const uint8_t *row = grid->tiles + y * grid->columns;
        for (int32_t x = 0, end = 0; x < grid->columns; x = end) {
            while (end < grid->columns && row[end] == row[x]) {
                end++;
            }
            HoistBox run = {x * grid->tile_w, y * grid->tile_h, (end - x) * grid->tile_w,
                            grid->tile_h};
            if (row[x] && !is_standard(run, 0, 80, 128, 16)) {
                describe("", flag_name(row[x]), run);
            }
        }
    }
}

static void describe_slopes(const HoistMap *map)
{
    const double pixel = HOIST_PIXEL;
    size_t count;
    const HoistSlope *slopes = hoist_map_slopes(map, &count);
    for (size_t i = 0; i < count; i++) {
        const HoistSlope *slope = &slopes[i];
        buffer_printf(&last.description, "%sslope %s %g,%g..%g %g,%g..%g",
                      last.description.size ? "; " : "", flag_name(slope->flags),
                      slope->left / pixel, slope->top[0] / pixel, slope->bottom[0] / pixel,
                      slope->right / pixel, slope->top[1] / pixel, slope->bottom[1] / pixel);
    }
}

static void describe_platforms(const HoistMap *map)
{
    HoistWorld *world = hoist_world_create(map, NULL);
    assert_non_null(world);
    HoistBox box;
    for (size_t i = 0; hoist_world_platform(world, i, &box); i++) {
        describe("platform ", hoist_map_platform(map, i)->solid ? "solid" : "cloud", box);
    }
    hoist_world_destroy(world);
}

const char *fixture_describe(const LoadResult *result)
{
    static const char *const roles[] = {"other", "spawn", "checkpoint", "goal", "door", "zone"};
    if (!result->map) {
        fail_msg("refused: %s", result->error.message);
    }
    buffer_clear(&last.description);
    describe_grid(hoist_map_grid(result->map));
    const HoistRect *rect;
    for (size_t i = 0; (rect = hoist_map_rect(result->map, i)); i++) {
        describe("rect ", flag_name(rect->flags), rect->box);
    }
    describe_slopes(result->map);
    describe_platforms(result->map);
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(result->map, i)); i++) {
        if (!is_standard(object->box, 8, 80, 0, 0)) {
            describe("", roles[object->role], object->box);
        }
    }
    return buffer_text(&last.description);
}

const char *fixture_warnings(const LoadResult *result)
{
    return buffer_text(&result->warnings);
}

const char *fixture_platform_at(const LoadResult *result, HoistTick tick)
{
    static char text[64];
    fixture_describe(result);
    HoistWorld *world = hoist_world_create(result->map, NULL);
    assert_non_null(world);
    while (hoist_world_tick(world) < tick) {
        hoist_world_step(world, NULL, 0, NULL, NULL);
    }
    HoistBox box;
    assert_true(hoist_world_platform(world, 0, &box));
    hoist_world_destroy(world);
    snprintf(text, sizeof text, "%g,%g", box.x / (double)HOIST_PIXEL, box.y / (double)HOIST_PIXEL);
    return text;
}

void check_refused(const LoadResult *result, const char *where, const char *cause, const char *file,
                   int line)
{
    const char *message = result->map ? "(it was accepted)" : result->error.message;
    check_contains(message, where, file, line);
    check_contains(message, cause, file, line);
    assert_true(result->error.code < 0);
}
