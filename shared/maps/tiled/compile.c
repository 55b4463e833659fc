#include "shared/maps/tiled/compile.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/level/decimal.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/keys.h"
#include "shared/maps/level/level.h"
#include "shared/maps/tiled/collision.h"
#include "shared/maps/tiled/contour_terrain.h"
#include "shared/maps/tiled/extent.h"
#include "shared/maps/tiled/moving_platforms.h"
#include "shared/maps/tiled/object_layer.h"
#include "shared/maps/tiled/tile_layer.h"

static int read_scale(Compiler *compiler)
{
    const char *text = compiler->builder.options.scale;
    compiler->scale = ARCADE_SCALE_ONE;
    if (text &&
        (!decimal_parse(text, strlen(text), ARCADE_SCALE_ONE, &compiler->scale) ||
         compiler->scale < ARCADE_SCALE_ONE / 1000 || compiler->scale > ARCADE_SCALE_ONE * 1000)) {
        return builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_ARGUMENT,
                            "--scale should be a number from 0.001 to 1000, not '%s'", text);
    }
    return HOIST_OK;
}

static int find_layer_meanings(Compiler *compiler)
{
    LayerMeaning *layer_meanings =
        loader_alloc(compiler->loader, compiler->map->layer_count * sizeof *layer_meanings);
    for (const TiledLayer *layer = compiler->map->layers; layer_meanings && layer;
         layer = layer->next) {
        const LayerMeaning *group = layer->group ? &layer_meanings[layer->group->index] : NULL;
        layer_meanings[layer->index] = meaning_of_layer(layer, group, &compiler->builder.options);
    }
    compiler->layer_meanings = layer_meanings;
    return layer_meanings ? HOIST_OK : HOIST_ERROR_MEMORY;
}

static bool has_layer(const Compiler *compiler, const char *name, size_t size)
{
    const TiledLayer *layer = compiler->map->layers;
    while (layer && !meaning_names_layer(name, size, layer)) {
        layer = layer->next;
    }
    return layer != NULL;
}

/* It is only a warning, since one set of options may serve a folder of maps. */
static void check_layer_option(const Compiler *compiler, const char *option, const char *list)
{
    if (!list || has_layer(compiler, list, strlen(list))) {
        return;
    }
    for (size_t size; *list; list += size + (list[size] == ',')) {
        size = strcspn(list, ",");
        if (size > 0 && !has_layer(compiler, list, size)) {
            builder_warn(&compiler->builder, NOWHERE, "%s: there is no layer '%.*s'", option,
                         (int)size, list);
        }
    }
}

static int read_map_properties(Compiler *compiler)
{
    MapBuilder *builder = &compiler->builder;
    TiledProperties properties = compiler->map->traits.properties;
    HoistTuning tuning = physics_defaults(builder->map->grid.tile_w, builder->map->grid.tile_h);
    const char *title = tiled_property(properties, "name");
    Place place = {.label = "the map's properties"};
    int status = title ? builder_set_title(builder, title) : HOIST_OK;
    for (size_t i = 0; i < properties.count && !status; i++) {
        const Property *property = &properties.items[i];
        if (key_find(physics_keys, property->name) < 0) {
            notes_check_spelling(&compiler->notes, place, physics_keys, property->name);
        } else if (property->value[0]) {
            status = physics_set(builder, &tuning, place, property->name, property->value);
            builder_remark(builder, place, "recognised %s = %s", property->name, property->value);
        }
    }
    return status ? status : builder_set_tuning(builder, place, &tuning);
}

static bool is_within(const TiledLayer *layer, const TiledLayer *group)
{
    while (layer && layer != group) {
        layer = layer->group;
    }
    return layer != NULL;
}

/* A designer may expect a group's name to count, as a layer's does. */
static void check_group_name(Compiler *compiler, const TiledLayer *group)
{
    if (!meaning_claimed(&group->traits).meaning) {
        return;
    }
    for (const TiledLayer *layer = group; is_within(layer, group); layer = layer->next) {
        const LayerMeaning *layer_meaning = &compiler->layer_meanings[layer->index];
        if (layer_meaning->claim.meaning || layer_meaning->forced) {
            return;
        }
    }
    notes_idle_group(&compiler->notes);
}

static int compile_layers(Compiler *compiler)
{
    int status = HOIST_OK;
    for (const TiledLayer *layer = compiler->map->layers; layer && !status; layer = layer->next) {
        compiler->layer_meaning = &compiler->layer_meanings[layer->index];
        notes_begin_layer(&compiler->notes, layer);
        status = layer->kind == TILED_TILE_LAYER ? tile_layer_compile(compiler, layer)
                                                 : object_layer_compile(compiler, layer);
        if (layer->kind == TILED_GROUP) {
            check_group_name(compiler, layer);
        } else if (status == HOIST_OK) {
            notes_end_layer(&compiler->notes, compiler->layer_meaning);
        }
    }
    notes_finish(&compiler->notes);
    return status;
}

static int refuse_for_no_floor(const Compiler *compiler)
{
    enum { LIST_LIMIT = 240 };
    Buffer names = {0};
    for (const TiledLayer *layer = compiler->map->layers; layer; layer = layer->next) {
        if (names.size > LIST_LIMIT) {
            buffer_printf(&names, " and %zu more", compiler->map->layer_count - layer->index);
            break;
        }
        buffer_printf(&names, "%s'%.60s'", names.size ? ", " : "its layers are ",
                      layer->traits.name ? layer->traits.name : "");
    }
    int status = builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_FORMAT,
                              "nothing is solid: name a layer 'collision', or pass --solid-layer "
                              "NAME; %s",
                              names.size ? buffer_text(&names) : "it has no layers");
    buffer_free(&names);
    return status;
}

static int compile(Compiler *compiler)
{
    static int (*const steps[])(Compiler *) = {
        read_scale,       find_layer_meanings,   moving_platforms_find_routes,
        extent_make_grid, read_map_properties,   compile_layers,
        collision_finish, contour_terrain_finish};
    const HoistMapOptions *options = &compiler->builder.options;
    check_layer_option(compiler, "--solid-layer", options->solid_layer);
    check_layer_option(compiler, "--one-way-layer", options->one_way_layer);
    check_layer_option(compiler, "--hazard-layer", options->hazard_layer);
    int status = HOIST_OK;
    for (size_t i = 0; i < COUNT_OF(steps) && !status; i++) {
        status = steps[i](compiler);
    }
    return status || compiler->has_floor ? status : refuse_for_no_floor(compiler);
}

HoistMap *compile_tiled(Loader *loader, const HoistMapOptions *options)
{
    Compiler compiler = {loader, loader->files[0]};
    HoistMap *map = NULL;
    compiler.notes.builder = &compiler.builder;
    if (builder_begin(&compiler.builder, compiler.map->path, options, loader->error) == HOIST_OK &&
        compile(&compiler) == HOIST_OK) {
        map = level_finish(&compiler.builder, SPAWN_SETTLED);
    }
    builder_end(&compiler.builder);
    free(compiler.rects);
    free(compiler.slopes);
    free(compiler.routes);
    return map;
}
