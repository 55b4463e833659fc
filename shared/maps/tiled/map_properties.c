#include "shared/maps/tiled/map_properties.h"

#include "shared/maps/level/keys.h"

static const Place place = {.label = "the map's properties"};

static int set_physics(MapBuilder *builder, HoistTuning *tuning, const Property *property)
{
    HoistTuning changed = *tuning;
    int status = physics_set(builder, &changed, place, property->name, property->value);
    if (!status) {
        *tuning = changed;
        builder_remark(builder, place, "recognised %s = %s", property->name, property->value);
    }
    return status;
}

/* A game may well have a `dash` of its own. */
static int try_physics(Compiler *compiler, HoistTuning *tuning, const Property *property)
{
    Leniency leniency;
    leniency_begin(&leniency, &compiler->builder);
    int status = set_physics(&compiler->builder, tuning, property);
    return notes_forgive_property(&compiler->notes, &leniency, status, property->name);
}

int map_properties_read(Compiler *compiler)
{
    MapBuilder *builder = &compiler->builder;
    TiledProperties properties = compiler->map->traits.properties;
    HoistTuning tuning = physics_defaults(builder->map->grid.tile_w, builder->map->grid.tile_h);
    const char *title = tiled_property(properties, "name");
    int status = title ? builder_set_title(builder, title) : HOIST_OK;
    for (size_t i = 0; i < properties.count && !status; i++) {
        const Property *property = &properties.items[i];
        if (key_find(physics_keys, property->name) < 0) {
            notes_check_spelling(&compiler->notes, place, physics_keys, property->name);
        } else if (property->value[0]) {
            status = physics_key_is_optional(property->name)
                         ? try_physics(compiler, &tuning, property)
                         : set_physics(builder, &tuning, property);
        }
    }
    return status ? status : builder_set_tuning(builder, place, &tuning);
}
