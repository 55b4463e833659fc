#include "shared/maps/tiled/model.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/level/key_names.h"

/* The last tileset whose first id is not above `id`. */
static const TiledTileset *tileset_of(const TiledFile *file, int64_t id)
{
    size_t low = 0;
    size_t high = file->tileset_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (file->tilesets[middle]->first_gid <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? file->tilesets[low - 1] : NULL;
}

static int compare_id_with_tile(const void *key, const void *item)
{
    int64_t id = *(const int64_t *)key;
    const TiledTile *tile = *(TiledTile *const *)item;
    return (id > tile->id) - (id < tile->id);
}

TiledTile *tiled_tileset_tile(const TiledTileset *tileset, int64_t id)
{
    TiledTile **found =
        bsearch(&id, tileset->tiles, tileset->described, sizeof(TiledTile *), compare_id_with_tile);
    return found ? *found : NULL;
}

TileUse tiled_find_tile(const TiledFile *file, uint32_t gid)
{
    TileUse use = {gid, tileset_of(file, gid & TILED_ID_MASK), NULL};
    if (!use.tileset) {
        return use;
    }
    int64_t id = (gid & TILED_ID_MASK) - use.tileset->first_gid;
    use.tile = tiled_tileset_tile(use.tileset, id);
    /* A collection that has lost tiles has ids above its count. Old files give no count. */
    if (!use.tile && use.tileset->tile_count > 0 && id >= use.tileset->tile_count) {
        use.tileset = NULL;
    }
    return use;
}

static bool is_near_one(double factor)
{
    return factor >= 1 - 0.5 / TILED_ONE && factor < 1 + 0.5 / TILED_ONE;
}

bool tiled_layer_has_parallax(const TiledLayer *layer)
{
    double x = 1;
    double y = 1;
    for (; layer; layer = layer->group) {
        x *= (double)layer->parallax.x / TILED_FACTOR_ONE;
        y *= (double)layer->parallax.y / TILED_FACTOR_ONE;
    }
    return !is_near_one(x) || !is_near_one(y);
}

bool tiled_compound_has_class(Property compound)
{
    return compound.value[0] && strcmp(compound.value, TILED_LIST) != 0;
}

Vertex tiled_tile_size(TileUse use)
{
    if (use.tile && use.tile->w > 0 && use.tile->h > 0) {
        return (Vertex){use.tile->w, use.tile->h};
    }
    if (use.tile && use.tile->image_w > 0 && use.tile->image_h > 0) {
        return (Vertex){use.tile->image_w, use.tile->image_h};
    }
    if (use.tileset && use.tileset->tile_w > 0 && use.tileset->tile_h > 0) {
        return (Vertex){use.tileset->tile_w, use.tileset->tile_h};
    }
    return (Vertex){0, 0};
}

bool tiled_same_name(const char *a, const char *b)
{
    char folded_a[TILED_MAX_NAME + 1];
    char folded_b[TILED_MAX_NAME + 1];
    return name_fold(a, strlen(a), folded_a, sizeof folded_a) &&
           name_fold(b, strlen(b), folded_b, sizeof folded_b) && strcmp(folded_a, folded_b) == 0;
}

const char *tiled_property(TiledProperties properties, const char *name)
{
    for (size_t i = 0; i < properties.count; i++) {
        const Property *property = &properties.items[i];
        if (property->value[0] && tiled_same_name(property->name, name)) {
            return property->value;
        }
    }
    return NULL;
}
