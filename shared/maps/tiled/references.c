#include "shared/maps/tiled/references.h"

#include <jansson.h>
#include <string.h>

#include "shared/maps/tiled/inherit.h"
#include "shared/maps/tiled/paths.h"
#include "shared/maps/tiled/syntax.h"

enum { MOST_LAPSES = 8 }; /* that get a warning each */

static int inherit_traits(Loader *loader, const TiledFile *file, TiledObject *object,
                          const TiledTraits *base)
{
    TiledTraits *own = &object->traits;
    int status = loader_count_traits(loader, file, object->line, base);
    own->name = own->name ? own->name : base->name;
    own->class_name = own->class_name ? own->class_name : base->class_name;
    return status ? status : inherit_properties(loader, &own->properties, base->properties);
}

static int inherit_template(Loader *loader, const TiledFile *file, TiledObject *object,
                            const TiledObject *base)
{
    object->w = object->w ? object->w : base->w;
    object->h = object->h ? object->h : base->h;
    object->rotation = object->has_rotation ? object->rotation : base->rotation;
    object->use = object->use.gid ? object->use : base->use;
    if (object->shape == TILED_RECTANGLE) {
        object->shape = base->shape;
        object->points = base->points;
        object->point_count = base->point_count;
    }
    return inherit_traits(loader, file, object, &base->traits);
}

static int link_template(Loader *loader, const TiledFile *file, TiledObject *object)
{
    const TiledFile *template = NULL;
    int status =
        references_follow(loader, file, object->line, "template", object->template_path, &template);
    return status ? status : inherit_template(loader, file, object, template->object);
}

static int link_object(Loader *loader, const TiledFile *file, TiledObject *object)
{
    if (object->gid & TILED_ID_MASK) {
        object->use = tiled_find_tile(file, (uint32_t)object->gid);
    }
    int status = object->template_path ? link_template(loader, file, object) : HOIST_OK;
    /* A template's instance may show another tile, so a template takes nothing from its own. */
    if (status || !object->use.gid || object == file->object) {
        return status;
    }
    Vertex size = tiled_tile_size(object->use);
    object->w = object->w ? object->w : size.x;
    object->h = object->h ? object->h : size.y;
    return object->use.tile ? inherit_traits(loader, file, object, &object->use.tile->traits)
                            : HOIST_OK;
}

static int link_tileset(Loader *loader, const TiledFile *file, TiledTileset *listed)
{
    const TiledFile *external = NULL;
    int status =
        references_follow(loader, file, listed->line, "tileset", listed->source, &external);
    if (status == HOIST_OK) {
        TiledTileset entry = *listed;
        *listed = *external->tilesets[0];
        listed->first_gid = entry.first_gid;
        listed->source = entry.source;
    }
    return status;
}

static int link_file(Loader *loader, TiledFile *file)
{
    int status = HOIST_OK;
    for (size_t i = 0; i < file->tileset_count && !status; i++) {
        if (file->tilesets[i]->source) {
            status = link_tileset(loader, file, file->tilesets[i]);
        }
    }
    for (TiledLayer *layer = file->layers; layer; layer = layer->next) {
        for (TiledObject *object = layer->objects; object && !status; object = object->next) {
            status = link_object(loader, file, object);
        }
    }
    if (file->object && !status) {
        status = link_object(loader, file, file->object);
    }
    file->linked = status == HOIST_OK;
    return status;
}

static TiledFile *add_file(Loader *loader, const char *path, const char *kind)
{
    TiledFile *file = loader_alloc(loader, sizeof *file);
    if (!file) {
        return NULL;
    }
    *file = (TiledFile){.path = loader_copy(loader, path), .kind = kind};
    if (!file->path || json_object_set_new_nocheck(loader->file_numbers, path,
                                                   json_integer((json_int_t)loader->file_count))) {
        out_of_memory(loader->error);
        return NULL;
    }
    loader->files[loader->file_count++] = file;
    return file;
}

static int read_file(Loader *loader, const TiledFile *from, uint32_t line, TiledFile *file)
{
    Buffer contents = {0};
    HoistError cause;
    int status = loader->source.read(loader->source.user, file->path, TILED_MAX_FILE_BYTES,
                                     &contents, &cause);
    loader->file_bytes += (int64_t)contents.size;
    if (status) {
        status = loader_fail(loader, from, line, status, "cannot read the %s %s", file->kind,
                             cause.message);
    } else if (loader->file_bytes > TILED_MAX_FILE_BYTES) {
        status = loader_fail(loader, file, 0, HOIST_ERROR_LIMIT,
                             "the tilesets and templates together pass the limit of %d MiB",
                             TILED_MAX_FILE_BYTES >> 20);
    } else {
        status = syntax_read(loader, file, buffer_text(&contents), contents.size);
    }
    buffer_free(&contents);
    return status;
}

static int load_new(Loader *loader, const TiledFile *from, uint32_t line, const char *kind,
                    const char *path, const TiledFile **found)
{
    if (loader->file_count == COUNT_OF(loader->files)) {
        return loader_fail(loader, from, line, HOIST_ERROR_LIMIT,
                           "the map uses more than the limit of %d tilesets and templates",
                           TILED_MAX_FILES);
    }
    if (loader->chain == TILED_MAX_CHAIN) {
        return loader_fail(loader, from, line, HOIST_ERROR_LIMIT,
                           "files refer to one another deeper than the limit of %d",
                           TILED_MAX_CHAIN);
    }
    TiledFile *file = add_file(loader, path, kind);
    *found = file;
    int status = file ? read_file(loader, from, line, file) : HOIST_ERROR_MEMORY;
    loader->chain++;
    status = status ? status : link_file(loader, file);
    loader->chain--;
    if (file) {
        file->is_broken = status != HOIST_OK;
    }
    return status;
}

int references_follow(Loader *loader, const TiledFile *from, uint32_t line, const char *kind,
                      const char *reference, const TiledFile **found)
{
    char path[PATH_CAPACITY];
    if (!path_beside(from->path, reference, path)) {
        return loader_fail(loader, from, line, HOIST_ERROR_LIMIT,
                           "the path of a %s is longer than the limit of %d bytes", kind,
                           PATH_CAPACITY - 1);
    }
    const json_t *number = json_object_get(loader->file_numbers, path);
    if (!number) {
        return load_new(loader, from, line, kind, path, found);
    }
    *found = loader->files[json_integer_value(number)];
    if (strcmp((*found)->kind, kind) != 0) {
        return loader_fail(loader, from, line, HOIST_ERROR_FORMAT, "%s is a %s, not a %s", path,
                           (*found)->kind, kind);
    }
    if ((*found)->is_broken) {
        return loader_fail(loader, from, line, HOIST_ERROR_FORMAT, "cannot read the %s %s", kind,
                           path);
    }
    if (!(*found)->linked) {
        return loader_fail(loader, from, line, HOIST_ERROR_FORMAT,
                           "a cycle of %ss leads back to %s", kind, path);
    }
    return HOIST_OK;
}

int references_try(Loader *loader, const TiledFile *from, uint32_t line, const char *kind,
                   const char *reference, const char *outcome, const TiledFile **found)
{
    HoistError *usual = loader->error;
    HoistError caught;
    loader->error = &caught;
    int status = references_follow(loader, from, line, kind, reference, found);
    loader->error = usual;
    if (status == HOIST_ERROR_MEMORY) {
        return out_of_memory(usual);
    }
    if (status) {
        *found = NULL;
        if (loader->lapses++ < MOST_LAPSES) {
            loader_report(loader, true, "%s; %s", caught.message, outcome);
        }
    }
    return HOIST_OK;
}

/* A template may show a tile, so shapes are linked only once their tilesets are. */
static int link_shapes(void *user, const TiledFile *file, TiledTile *tile)
{
    int status = HOIST_OK;
    for (TiledObject *shape = tile->shapes; shape && !status; shape = shape->next) {
        const TiledFile *template = NULL;
        if (shape->template_path) {
            status = references_try(user, file, shape->line, "template", shape->template_path,
                                    "a tile lacks that collision shape", &template);
        }
        if (template && !status) {
            status = inherit_template(user, file, shape, template->object);
        }
    }
    return status;
}

int references_load(Loader *loader, const char *path, const void *data, size_t size)
{
    loader->file_numbers = json_object();
    TiledFile *map = add_file(loader, path, "map");
    int status = map ? syntax_read(loader, map, data, size) : HOIST_ERROR_MEMORY;
    status = status ? status : link_file(loader, map);
    return status ? status : loader_visit_tiles(loader, link_shapes, loader);
}
