#include "shared/maps/tiled/loader.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void loader_store_error(const Loader *loader, const TiledFile *file, uint32_t line, uint32_t column,
                        int code, const char *format, ...)
{
    char cause[sizeof loader->error->message];
    char position[32] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line > 0 && column > 0) {
        snprintf(position, sizeof position, ":%u:%u", line, column);
    } else if (line > 0) {
        snprintf(position, sizeof position, ":%u", line);
    }
    if (file == loader->files[0]) {
        error_store(loader->error, code, "%s%s: %s", file->path, position, cause);
    } else {
        error_store(loader->error, code, "%s: %s%s: %s", loader->files[0]->path, file->path,
                    position, cause);
    }
}

void *loader_alloc(Loader *loader, size_t size)
{
    void *memory = arena_take(&loader->arena, MAX(size, 1));
    if (!memory) {
        out_of_memory(loader->error);
        return NULL;
    }
    return memset(memory, 0, size);
}

const char *loader_copy(Loader *loader, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = loader_alloc(loader, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

static size_t size_of_properties(const Property *items, size_t count)
{
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += 16 + strlen(items[i].name) + strlen(items[i].value);
    }
    return size;
}

int loader_count_traits(Loader *loader, const TiledFile *file, uint32_t line,
                        const TiledTraits *traits)
{
    const TiledProperties *properties = &traits->properties;
    size_t size = (traits->name ? strlen(traits->name) : 0) +
                  (traits->class_name ? strlen(traits->class_name) : 0) +
                  size_of_properties(properties->items, properties->count) +
                  size_of_properties(properties->compounds, properties->compound_count);
    loader->inherited += (int64_t)size;
    if (loader->inherited > TILED_MAX_INHERITED) {
        return loader_fail(loader, file, line, HOIST_ERROR_LIMIT,
                           "the objects inherit more than the limit of %d MiB of properties",
                           TILED_MAX_INHERITED >> 20);
    }
    return HOIST_OK;
}

static int visit_tiles_of(const TiledFile *file, TileVisitor *visit, void *user)
{
    int status = HOIST_OK;
    for (size_t i = 0; i < file->tileset_count; i++) {
        const TiledTileset *tileset = file->tilesets[i];
        for (size_t j = 0; !tileset->source && j < tileset->described && !status; j++) {
            status = visit(user, file, tileset->tiles[j]);
        }
    }
    return status;
}

int loader_visit_tiles(const Loader *loader, TileVisitor *visit, void *user)
{
    int status = HOIST_OK;
    for (size_t i = 0; i < loader->file_count && !status; i++) {
        if (loader->files[i]->linked) {
            status = visit_tiles_of(loader->files[i], visit, user);
        }
    }
    return status;
}

void loader_report(const Loader *loader, bool warning, const char *format, ...)
{
    HoistError line;
    char text[sizeof line.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_store(&line, HOIST_OK, "%s", text);
    if (loader->options && loader->options->report) {
        loader->options->report(loader->options->user, warning, line.message);
    }
}

void loader_free(Loader *loader)
{
    for (size_t i = 0; i < loader->file_count; i++) {
        buffer_free(&loader->files[i]->cells);
    }
    json_decref(loader->file_numbers);
    arena_free(loader->arena);
}
