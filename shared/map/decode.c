/* Reads a compiled map from bytes that may be hostile. This file checks their shape, and the
 * builder checks their values, as it does for a level's file. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "shared/map/builder.h"
#include "shared/map/format.h"
#include "shared/sim/bytes.h"
#include "shared/sim/limits.h"

typedef struct Decoder {
    MapBuilder builder;
    ByteReader in; /* what is left of the section */
    char *strings; /* terminated copies of the item's strings, with space for all of the input */
    size_t strings_used;
} Decoder;

/* Takes one item of a section. The builder sees it only if it is well formed. */
typedef int ItemReader(Decoder *decoder);

static int damaged(const Decoder *decoder)
{
    return builder_fail(&decoder->builder, NOWHERE, HOIST_ERROR_FORMAT,
                        "it is damaged or cut short");
}

static int32_t get_size(ByteReader *in)
{
    return (int32_t)bytes_get_uint(in, INT32_MAX);
}

static uint32_t get_count(ByteReader *in, uint32_t high)
{
    return (uint32_t)bytes_get_uint(in, high);
}

static Point get_point(ByteReader *in)
{
    Point point;
    point.x = (HoistUnits)bytes_get_int(in, INT32_MIN, INT32_MAX);
    point.y = (HoistUnits)bytes_get_int(in, INT32_MIN, INT32_MAX);
    return point;
}

static HoistBox get_box(ByteReader *in)
{
    Point corner = get_point(in);
    HoistBox box = {.x = corner.x, .y = corner.y};
    box.w = get_size(in);
    box.h = get_size(in);
    return box;
}

/* A copy's terminator takes the space that its length took in the input, so all of them fit. */
static const char *get_text(Decoder *decoder)
{
    size_t length = get_count(&decoder->in, MAP_MAX_TEXT);
    const uint8_t *bytes = length ? bytes_get(&decoder->in, length) : NULL;
    if (!bytes) {
        return "";
    }
    if (memchr(bytes, 0, length)) {
        bytes_fail(&decoder->in);
    }
    char *copy = memcpy(decoder->strings + decoder->strings_used, bytes, length);
    copy[length] = '\0';
    decoder->strings_used += length + 1;
    return copy;
}

static int get_title(Decoder *decoder)
{
    const char *title = get_text(decoder);
    return decoder->in.failed ? damaged(decoder) : builder_set_title(&decoder->builder, title);
}

/* Whether the runs cover exactly `count` tiles. Stores them, unless `tiles` is NULL. */
static bool get_runs(ByteReader *in, uint8_t *tiles, uint64_t count)
{
    for (uint64_t at = 0; at < count;) {
        uint64_t length = bytes_get_uint(in, count - at);
        int flags = (int)bytes_get_uint(in, UINT8_MAX);
        if (in->failed || length == 0) {
            return false;
        }
        if (tiles) {
            memset(tiles + at, flags, (size_t)length);
        }
        at += length;
    }
    return true;
}

static int get_grid(Decoder *decoder)
{
    ByteReader *in = &decoder->in;
    int32_t columns = get_size(in);
    int32_t rows = get_size(in);
    HoistUnits tile_w = get_size(in);
    HoistUnits tile_h = get_size(in);
    uint64_t count = (uint64_t)columns * (uint64_t)rows;

    /* The runs are tried first, so that a mere claim of a large grid allocates nothing. */
    ByteReader trial = *in;
    if (in->failed || !get_runs(&trial, NULL, count)) {
        return damaged(decoder);
    }
    int status = builder_set_grid(&decoder->builder, NOWHERE, columns, rows, tile_w, tile_h);
    if (!status) {
        get_runs(in, decoder->builder.tiles, count);
    }
    return status;
}

static int get_tuning(Decoder *decoder)
{
    ByteReader *in = &decoder->in;
    HoistTuning tuning;
    tuning.body_w = get_size(in);
    tuning.body_h = get_size(in);
    tuning.run_speed = get_size(in);
    tuning.jump_speed = get_size(in);
    tuning.gravity = get_size(in);
    tuning.max_fall = get_size(in);
    return in->failed || !decoder->builder.tiles
               ? damaged(decoder)
               : builder_set_tuning(&decoder->builder, NOWHERE, &tuning);
}

static int get_rect(Decoder *decoder)
{
    HoistRect rect = {.box = get_box(&decoder->in)};
    rect.flags = get_count(&decoder->in, UINT8_MAX);
    return decoder->in.failed ? damaged(decoder)
                              : builder_add_rect(&decoder->builder, NOWHERE, rect);
}

static int get_platform(Decoder *decoder)
{
    ByteReader *in = &decoder->in;
    Point points[LIMIT_POINTS];
    PlatformData platform = {.info.name = get_text(decoder), .points = points};
    platform.info.w = get_size(in);
    platform.info.h = get_size(in);
    platform.info.color = get_count(in, 0xffffff);
    uint32_t flags = get_count(in, MAP_PLATFORM_ALL);
    platform.info.solid = flags & MAP_PLATFORM_SOLID;
    platform.info.crumbles = flags & MAP_PLATFORM_CRUMBLES;
    platform.loop = flags & MAP_PLATFORM_LOOPS;
    platform.eased = flags & MAP_PLATFORM_EASED;
    platform.speed = get_size(in);
    platform.head_start = get_size(in);
    platform.phase = get_count(in, UINT32_MAX);
    platform.wait = get_count(in, UINT32_MAX);
    if (platform.info.crumbles) {
        platform.crumble_after = get_count(in, UINT32_MAX);
        platform.crumble_for = get_count(in, UINT32_MAX);
    }
    platform.point_count = get_count(in, LIMIT_POINTS);
    for (size_t i = 0; i < platform.point_count; i++) {
        points[i] = get_point(in);
    }
    return in->failed ? damaged(decoder)
                      : builder_add_platform(&decoder->builder, NOWHERE, &platform);
}

static int get_object(Decoder *decoder)
{
    ByteReader *in = &decoder->in;
    Property properties[MAP_MAX_PROPERTIES];
    ObjectData object = {.properties = properties};
    object.info.role = (HoistRole)get_count(in, HOIST_ROLE_ZONE);
    object.info.box = get_box(in);
    object.info.class_name = get_text(decoder);
    object.info.name = get_text(decoder);
    object.info.to_map = get_text(decoder);
    object.info.to_door = get_text(decoder);
    object.property_count = get_count(in, MAP_MAX_PROPERTIES);
    for (size_t i = 0; i < object.property_count; i++) {
        properties[i].name = get_text(decoder);
        properties[i].value = get_text(decoder);
    }
    return in->failed ? damaged(decoder) : builder_add_object(&decoder->builder, NOWHERE, &object);
}

static int get_one(Decoder *decoder, ItemReader *get)
{
    int status = get(decoder);
    return !status && decoder->in.size > 0 ? damaged(decoder) : status;
}

static int get_list(Decoder *decoder, ItemReader *get)
{
    int status = HOIST_OK;
    while (!status && decoder->in.size > 0) {
        decoder->strings_used = 0;
        status = get(decoder);
    }
    return status;
}

static int get_section(Decoder *decoder, uint64_t tag)
{
    switch (tag) {
    case MAP_SECTION_TITLE:
        return get_one(decoder, get_title);
    case MAP_SECTION_GRID:
        return get_one(decoder, get_grid);
    case MAP_SECTION_TUNING:
        return get_one(decoder, get_tuning);
    case MAP_SECTION_RECTS:
        return get_list(decoder, get_rect);
    case MAP_SECTION_PLATFORMS:
        return get_list(decoder, get_platform);
    case MAP_SECTION_OBJECTS:
        return get_list(decoder, get_object);
    default:
        return tag % 2 == 1 ? HOIST_OK
                            : builder_fail(&decoder->builder, NOWHERE, HOIST_ERROR_VERSION,
                                           "its section %" PRIu64 " needs a later Hoist", tag);
    }
}

static int get_map(Decoder *decoder, ByteReader *in)
{
    const uint8_t *magic = bytes_get(in, MAP_MAGIC_SIZE);
    uint64_t version = bytes_get_uint(in, UINT32_MAX);
    if (!magic || memcmp(magic, MAP_MAGIC, MAP_MAGIC_SIZE) != 0 || version == 0) {
        return damaged(decoder);
    }
    if (version > MAP_FORMAT_VERSION) {
        return builder_fail(&decoder->builder, NOWHERE, HOIST_ERROR_VERSION,
                            "its format %" PRIu64 " needs a later Hoist", version);
    }
    for (uint64_t tag, last = 0; bytes_get_section(in, &tag, &decoder->in); last = tag) {
        int status = tag > last ? get_section(decoder, tag) : damaged(decoder);
        if (status) {
            return status;
        }
    }
    return in->failed ? damaged(decoder) : HOIST_OK;
}

HoistMap *hoist_map_decode(const void *data, size_t size, HoistError *error)
{
    ByteReader in = {.data = data, .size = size};
    Decoder decoder = {.strings = malloc(size + 1)};
    int status = builder_begin(&decoder.builder, "the compiled map", NULL, error);
    if (!status) {
        status = decoder.strings ? get_map(&decoder, &in) : out_of_memory(error);
    }
    HoistMap *map = status ? NULL : builder_finish(&decoder.builder);
    builder_end(&decoder.builder);
    free(decoder.strings);
    return map;
}
