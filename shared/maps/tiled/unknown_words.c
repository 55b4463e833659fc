#include "shared/maps/tiled/unknown_words.h"

#include "shared/maps/level/terrain_query.h"
#include "shared/maps/tiled/collision.h"

/* An object is in the way if it is no more than this many tiles above ground. */
enum { REACH = 3 };

static void warn_of_word(Compiler *compiler, const Subject *subject, Mention word)
{
    const MapBuilder *builder = &compiler->builder;
    const char *noun = selector_keys[word.selector];
    char label[LABEL_CAPACITY];
    if (!notes_is_first(&compiler->notes, noun, word.name)) {
        return;
    }
    Advice kills = suggestion_advise(builder, "if it kills", suggestion_to_pick("hazard", word));
    Advice unused =
        suggestion_advise(builder, "if it makes no difference", suggestion_to_pick("unused", word));
    if (notes_take_line(&compiler->notes)) {
        builder_warn(builder, notes_place(&compiler->notes, subject, label),
                     "Hoist does not know the %s '%.60s'%s%s", noun, word.name, kills.text,
                     unused.text);
    }
}

/* A rule for a layer outranks a guess about a thing in it, but spikes must not become ground in
 * silence. */
static void warn_of_overruled(Compiler *compiler, const Subject *subject, Mention word)
{
    const MapBuilder *builder = &compiler->builder;
    char label[LABEL_CAPACITY];
    if (word.name && notes_is_first(&compiler->notes, "overruled", word.name) &&
        notes_take_line(&compiler->notes)) {
        builder_warn(
            builder, notes_place(&compiler->notes, subject, label),
            "'%.60s' would make it a hazard, but the rule for its layer outranks that%s", word.name,
            suggestion_advise(builder, "if it kills", suggestion_to_pick("hazard", word)).text);
    }
}

static void check_traits(Compiler *compiler, const Subject *subject, const TiledTraits *traits)
{
    Classes classes = meaning_classes(traits);
    if (traits->ruling.decides || traits->ruling.is_ground) {
        return;
    }
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        if (classes.items[i] && !word_find(classes.items[i])->text[0]) {
            warn_of_word(compiler, subject, (Mention){BY_CLASS, classes.items[i]});
        }
    }
    for (size_t i = 0; i < traits->properties.count; i++) {
        const Property *property = &traits->properties.items[i];
        if (key_compare(property->value, "true") == 0 &&
            !word_find_property(property->name)->text[0]) {
            warn_of_word(compiler, subject, (Mention){BY_PROPERTY, property->name});
        }
    }
}

static void check_overruled(Compiler *compiler, const Subject *subject, const Claim *claim,
                            Meaning meaning)
{
    if (claim->meaning == MEANING_HAZARD && meaning != MEANING_HAZARD && meaning_flag(meaning) &&
        !compiler->layer_meaning->forced) {
        warn_of_overruled(compiler, subject, claim->source);
    }
}

static bool is_plain_block(const Compiler *compiler, TileUse use, const Claim *claim)
{
    const LayerMeaning *layer = compiler->layer_meaning;
    size_t ruled;
    if (!use.tileset || claim->meaning || (use.tile && use.tile->shapes) ||
        !meaning_is_guess(layer, claim) || !layer->claim.word ||
        layer->claim.source.selector != BY_LAYER || !layer->claim.is_general) {
        return false;
    }
    rules_for_tileset(compiler->rules, use.tileset->traits.name, &ruled);
    return ruled == 0;
}

static Advice advise_on_block(const Compiler *compiler, TileUse use)
{
    int64_t id = (use.gid & TILED_ID_MASK) - use.tileset->first_gid;
    return suggestion_advise(&compiler->builder, "if it is a ledge",
                             suggestion_to_pick_tile("one-way", use.tileset->traits.name, id));
}

/* A layer that is only for collision needs one kind of tile, unless the game tells them apart. */
static void check_block(Compiler *compiler, const Subject *cell)
{
    const MapBuilder *builder = &compiler->builder;
    Notes *notes = &compiler->notes;
    notes->first_block = notes->first_block.gid ? notes->first_block : cell->use;
    if (((cell->use.gid ^ notes->first_block.gid) & TILED_ID_MASK) == 0) {
        return;
    }
    (void)advise_on_block(compiler, notes->first_block);
    Advice advice = advise_on_block(compiler, cell->use);
    if (notes_is_first(notes, "blocks", "") && notes_take_line(notes)) {
        Suggestion solid = suggestion_to_pick("solid", compiler->layer_meaning->claim.source);
        char label[LABEL_CAPACITY];
        builder_warn(builder, notes_place(notes, cell, label),
                     "the layer has several kinds of tile, and each is read as a block, though "
                     "some may be slopes or ledges%s%s",
                     advice.text, suggestion_advice(builder, "if all are blocks", solid).text);
    }
}

void unknown_words_check_tile(Compiler *compiler, const Subject *cell, const Claim *claim,
                              Meaning meaning)
{
    TiledTile *tile = cell->use.tile;
    if (!compiler->builder.options.thorough) {
        return;
    }
    if (is_plain_block(compiler, cell->use, claim)) {
        check_block(compiler, cell);
    }
    check_overruled(compiler, cell, claim, meaning);
    if (tile && !tile->is_examined) {
        tile->is_examined = true;
        check_traits(compiler, cell, &tile->traits);
        for (const TiledObject *shape = tile->shapes; shape; shape = shape->next) {
            check_traits(compiler, cell, &shape->traits);
        }
    }
}

/* What reaches the bottom of the map is in the way of a fall. */
static bool is_in_the_way(Compiler *compiler, TerrainQuery *query, const TiledObject *object)
{
    const HoistGrid *grid = &query->map->grid;
    contour_of_object(&compiler->contour, object, compiler->layer_meaning->offset);
    HoistBox box = collision_box(compiler, contour_bounds(&compiler->contour));
    int64_t bottom = (int64_t)box.y + box.h + REACH * grid->tile_h;
    if (box.x < 0 || box.y < 0 || box.w == 0 || box.x >= grid->columns * grid->tile_w) {
        return false;
    }
    if (bottom > grid->rows * grid->tile_h) {
        return true;
    }
    box.w = MIN(box.w, grid->columns * grid->tile_w - box.x);
    box.h = (HoistUnits)bottom - box.y;
    return terrain_query_overlaps(query, box, HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY, NULL);
}

static void check_object(Compiler *compiler, TerrainQuery *query, const TiledObject *object)
{
    const LayerMeaning *layer = compiler->layer_meaning;
    Subject subject = {object};
    Claim claim = meaning_claimed(&object->traits);
    Meaning meaning = meaning_within(layer, claim);
    bool is_set_aside = layer->parallax || layer->claim.is_ruled || layer->claim.is_scenery ||
                        claim.is_scenery || object->is_path || object->shape == TILED_TEXT;
    check_overruled(compiler, &subject, &claim, meaning);
    if (meaning == MEANING_SOLID || meaning == MEANING_ONE_WAY ||
        (meaning == MEANING_NONE && !is_set_aside && is_in_the_way(compiler, query, object))) {
        check_traits(compiler, &subject, &object->traits);
    }
}

static void check_layer(Compiler *compiler, TerrainQuery *query, const TiledLayer *layer)
{
    const LayerMeaning *meant = &compiler->layer_meanings[layer->index];
    compiler->layer_meaning = meant;
    notes_begin_layer(&compiler->notes, layer);
    if (meaning_bears(meant->claim.meaning) && !meant->parallax &&
        meaning_is_guess(meant, &meant->claim)) {
        check_traits(compiler, NULL, &layer->traits);
    }
    for (const TiledObject *object = layer->objects; object; object = object->next) {
        check_object(compiler, query, object);
    }
}

int unknown_words_check_layers(Compiler *compiler)
{
    if (!compiler->builder.options.thorough) {
        return HOIST_OK;
    }
    TerrainQuery query;
    bool is_ready = terrain_query_begin(&query, compiler->builder.map);
    for (const TiledLayer *layer = compiler->map->layers; is_ready && layer; layer = layer->next) {
        check_layer(compiler, &query, layer);
    }
    terrain_query_end(&query);
    return is_ready ? HOIST_OK : out_of_memory(compiler->builder.error);
}
