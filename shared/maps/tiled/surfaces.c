#include "shared/maps/tiled/surfaces.h"

#include <stdio.h>
#include <string.h>

#include "shared/maps/level/surface_keys.h"
#include "shared/sim/limits.h"

/* No number that makes sense is longer. */
enum { MAX_VALUE = 40 };

static HoistMaterial with_word(const HoistTuning *tuning, HoistMaterial material, Material word)
{
    if (word == MATERIAL_SPRING) {
        material.bounce = MIN(tuning->jump_speed / 2 * 3, LIMIT_SPEED);
    } else if (word == MATERIAL_BELT) {
        material.belt = tuning->run_speed / 2;
    } else if (word == MATERIAL_ICE) {
        material.grip = HOIST_FULL_GRIP / 5;
    }
    return material;
}

/* Many engines have a `bounce` that is the share of its speed that a body keeps. */
static bool is_too_weak(const Compiler *compiler, HoistMaterial material)
{
    return material.bounce > 0 && material.bounce < compiler->map->tile_h;
}

static void warn_of_weak_bounce(Compiler *compiler, Place place, const Property *property)
{
    const MapBuilder *builder = &compiler->builder;
    Mention mention = {BY_PROPERTY, property->name};
    builder_warn(
        builder, place, "a bounce of %s pixels a second would lift nothing, so it is ignored%s%s",
        property->value,
        suggestion_advise(builder, "if it is a multiple",
                          suggestion_to_change("scale", property->name, "600"))
            .text,
        suggestion_advise(builder, "if it is the game's own", suggestion_to_pick("unused", mention))
            .text);
}

static HoistMaterial with_number(Compiler *compiler, const Subject *subject, HoistMaterial material,
                                 const Property *property)
{
    MapBuilder *builder = &compiler->builder;
    char label[LABEL_CAPACITY];
    char value[MAX_VALUE + 1];
    Place place = notes_place(&compiler->notes, subject, label);
    HoistMaterial changed = material;
    Leniency leniency;
    snprintf(value, sizeof value, "%.*s", MAX_VALUE, property->value);
    leniency_begin(&leniency, builder);
    int status = material_set(builder, &changed, place, property->name, value);
    bool is_usable = !status && !is_too_weak(compiler, changed);
    bool is_news = !is_usable && !word_is_false(value) &&
                   notes_is_first(&compiler->notes, property->name, value);
    (void)notes_forgive_property(&compiler->notes, &leniency, is_news ? status : HOIST_OK,
                                 property->name);
    if (is_news && !status && notes_take_line(&compiler->notes)) {
        warn_of_weak_bounce(compiler, place, &(Property){property->name, value});
    }
    return is_usable ? changed : material;
}

HoistMaterial surfaces_read(Compiler *compiler, const Subject *subject, const Makeup *makeup,
                            HoistMaterial base)
{
    HoistMaterial material = with_word(&compiler->builder.map->tuning, base, makeup->material);
    for (size_t i = 0; i < MATERIAL_KEY_COUNT; i++) {
        if (makeup->numbers[i]) {
            material = with_number(compiler, subject, material, makeup->numbers[i]);
        }
    }
    return material;
}

int surfaces_use(Compiler *compiler, const Subject *subject, HoistMaterial material,
                 uint16_t *index)
{
    *index = 0;
    if (materials_equal(material, ORDINARY_MATERIAL)) {
        return HOIST_OK;
    }
    Leniency leniency;
    leniency_begin(&leniency, &compiler->builder);
    int status = materials_use(&compiler->builder, NOWHERE, material, index);
    if (status) {
        *index = 0;
        notes_add_warning(&compiler->notes, WARNING_TOO_MANY_MATERIALS, subject);
    }
    return leniency_end(&leniency, status, NULL);
}

int surfaces_find(Compiler *compiler, const Subject *subject, const Makeup *makeup, uint16_t *index)
{
    HoistMaterial material =
        surfaces_read(compiler, subject, makeup, compiler->layer_meaning->material);
    return surfaces_use(compiler, subject, material, index);
}
