#include "shared/maps/tiled/backdrops.h"

#include <stdlib.h>

#include "shared/maps/tiled/cells.h"
#include "shared/sim/limits.h"

typedef struct Measures {
    int32_t *next_rows;    /* for each column, the row under its last tile; 0 before the first */
    size_t count, stacked; /* of its things, and of those that make it thicker than a tile */
    Vertex feet;           /* the cell that the spawn's are in */
    bool is_at_head, is_at_feet, is_underfoot; /* it has the cell above that, that, and below */
} Measures;

/* The rows of a column come from the top down, whatever the chunks. */
static int measure_cell(void *user, int64_t column, int64_t row, uint32_t gid)
{
    Measures *measures = user;
    int32_t *next_row = &measures->next_rows[(uint64_t)column % LIMIT_GRID_SIDE];
    (void)gid;
    measures->count++;
    measures->stacked += row != 0 && *next_row == row;
    if (column == measures->feet.x) {
        measures->is_at_head |= row == measures->feet.y - 1;
        measures->is_at_feet |= row == measures->feet.y;
        measures->is_underfoot |= row == measures->feet.y + 1;
    }
    *next_row = (int32_t)row + 1;
    return HOIST_OK;
}

static int measure_tiles(Compiler *compiler, const TiledLayer *layer, Measures *measures)
{
    Vertex offset = compiler->layer_meanings[layer->index].offset;
    Vertex feet = compiler->guesses.feet;
    measures->feet = (Vertex){divide_down(feet.x - offset.x, compiler->map->tile_w),
                              divide_down(feet.y - offset.y - 1, compiler->map->tile_h)};
    measures->next_rows = calloc(LIMIT_GRID_SIDE, sizeof *measures->next_rows);
    int status = measures->next_rows ? cells_visit(compiler->loader, layer, measure_cell, measures)
                                     : out_of_memory(compiler->builder.error);
    free(measures->next_rows);
    return status;
}

/* A shape is drawn only to be collided with, but a picture may be the sky. */
static void measure_objects(const Compiler *compiler, const TiledLayer *layer, Measures *measures)
{
    for (const TiledObject *object = layer->objects; object; object = object->next) {
        measures->count++;
        measures->stacked += object->use.gid && object->h > compiler->map->tile_h;
    }
}

static bool is_backdrop(const Measures *measures, Meaning meaning, bool has_spawn)
{
    if (meaning != MEANING_ONE_WAY) {
        return has_spawn && measures->is_at_feet && measures->is_at_head;
    }
    bool bears_spawn = has_spawn && measures->is_underfoot && !measures->is_at_feet;
    return !bears_spawn && measures->stacked > measures->count / 4;
}

int backdrops_check(Compiler *compiler, const TiledLayer *layer, LayerMeaning *layer_meaning)
{
    const Claim *claim = &layer_meaning->claim;
    if (!claim->word || !(claim->word->flags & WORD_PICTURE) ||
        claim->source.selector != BY_LAYER || layer_meaning->forced || layer_meaning->parallax) {
        return HOIST_OK;
    }
    Measures measures = {0};
    measure_objects(compiler, layer, &measures);
    int status =
        layer->kind == TILED_TILE_LAYER ? measure_tiles(compiler, layer, &measures) : HOIST_OK;
    if (is_backdrop(&measures, claim->meaning, compiler->guesses.has_feet)) {
        layer_meaning->pictured = claim->meaning;
        layer_meaning->claim = (Claim){0};
    }
    return status;
}

void backdrops_restore(Compiler *compiler, const TiledLayer *layer, LayerMeaning *layer_meaning)
{
    const MapBuilder *builder = &compiler->builder;
    const LayerMeaning *group =
        layer->group ? &compiler->layer_meanings[layer->group->index] : NULL;
    *layer_meaning = meaning_of_layer(layer, group, &builder->options);
    if (notes_take_line(&compiler->notes)) {
        Suggestion keep = suggestion_to_pick("one-way", (Mention){BY_LAYER, layer->traits.name});
        char label[LABEL_CAPACITY];
        builder_warn(
            builder, notes_place(&(Notes){.layer = layer}, NULL, label),
            "it is as thick as a backdrop, but is read as one-way, as nothing else is ground%s",
            suggestion_advise(builder, "if that is right", keep).text);
    }
}
