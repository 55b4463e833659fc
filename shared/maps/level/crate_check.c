#include "shared/maps/level/crate_check.h"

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
