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

int loader_count_traits(Loader *loader, const TiledFile *file, uint32_t line,
                        const TiledTraits *traits)
{
    size_t size = (traits->name ? strlen(traits->name) : 0) +
                  (traits->class_name ? strlen(traits->class_name) : 0);
    for (size_t i = 0; i < traits->properties.count; i++) {
        const Property *property = &traits->properties.items[i];
        size += 16 + strlen(property->name) + strlen(property->value);
    }
    loader->inherited += (int64_t)size;
    if (loader->inherited > TILED_MAX_INHERITED) {
        return loader_fail(loader, file, line, HOIST_ERROR_LIMIT,
                           "the objects inherit more than the limit of %d MiB of properties",
                           TILED_MAX_INHERITED >> 20);
    }
    return HOIST_OK;
}

int loader_inherit_properties(Loader *loader, TiledProperties *own, TiledProperties base)
{
    if (own->count == 0 || base.count == 0) {
        *own = own->count > 0 ? *own : base;
        return HOIST_OK;
    }
    Property *merged = loader_alloc(loader, (own->count + base.count) * sizeof *merged);
    if (!merged) {
        return HOIST_ERROR_MEMORY;
    }
    size_t count = 0;
    for (size_t i = 0, j = 0; i < own->count || j < base.count;) {
        int order = i == own->count   ? 1
                    : j == base.count ? -1
                                      : strcmp(own->items[i].name, base.items[j].name);
        merged[count++] = order <= 0 ? own->items[i] : base.items[j];
        i += order <= 0;
        j += order >= 0;
    }
    *own = (TiledProperties){merged, count};
    return HOIST_OK;
}

void loader_free(Loader *loader)
{
    for (size_t i = 0; i < loader->file_count; i++) {
        buffer_free(&loader->files[i]->cells);
    }
    json_decref(loader->file_numbers);
    arena_free(loader->arena);
}
