#include "shared/maps/level/crate_check.h"

#include <stdlib.h>

#include "shared/maps/level/leniency.h"

static bool overlaps_earlier(const HoistMap *map, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        if (bounds_overlap(bounds_of(map->crates[i]), bounds_of(map->crates[index]))) {
            return true;
        }
    }
    return false;
}

static int check_crate(const MapBuilder *builder, TerrainQuery *query, size_t index)
{
    HoistBox box = query->map->crates[index];
    Place place = builder->crates.places[index];
    Piece piece;
    if (terrain_query_overlaps(query, box, HOIST_TILE_SOLID, &piece)) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the crate is inside a solid %s: start it higher, and it will fall",
                            piece_is_box(&piece) ? "wall" : "slope");
    }
    const HoistPlatform *platform = terrain_query_solid_platform(query, box);
    if (platform) {
        return builder_fail(builder, place, HOIST_ERROR_FORMAT,
                            "the crate is inside the solid platform '%s' at tick 0",
                            platform->name);
    }
    return overlaps_earlier(query->map, index)
               ? builder_fail(builder, place, HOIST_ERROR_FORMAT, "the crate is inside another")
               : HOIST_OK;
}

int crate_check_all(const MapBuilder *builder, TerrainQuery *query)
{
    int status = HOIST_OK;
    for (size_t i = 0; !status && i < query->map->crate_count; i++) {
        status = check_crate(builder, query, i);
    }
    return status;
}

static HoistBox nudged(TerrainQuery *query, HoistBox crate)
{
    const HoistGrid *grid = &query->map->grid;
    Point move;
    if (terrain_query_has_space(query, crate) || !terrain_query_find_space(query, crate, &move) ||
        abs(move.x) > grid->tile_w / 2 || abs(move.y) > grid->tile_h / 2) {
        return crate;
    }
    HoistBox moved = {crate.x + move.x, crate.y + move.y, crate.w, crate.h};
    return moved.y >= 0 && moved.y + moved.h <= grid->rows * grid->tile_h ? moved : crate;
}

int crate_check_loosely(MapBuilder *builder, TerrainQuery *query)
{
    HoistMap *map = builder->map;
    uint32_t kept = 0;
    int status = HOIST_OK;
    for (size_t i = 0; !status && i < map->crate_count; i++) {
        map->crates[kept] = nudged(query, map->crates[i]);
        builder->crates.places[kept] = builder->crates.places[i];
        Leniency leniency;
        leniency_begin(&leniency, builder);
        status = check_crate(builder, query, kept);
        kept += status == HOIST_OK;
        status = leniency_end(&leniency, status, "it is left out");
    }
    map->crate_count = kept;
    return status;
}
