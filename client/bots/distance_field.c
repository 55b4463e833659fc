#include "client/bots/distance_field.h"

#include <stdlib.h>

#include "client/bots/tile_survey.h"
#include "shared/base/macros.h"

enum { MAX_TILES = 1 << 18 };

typedef struct FieldBuilder {
    const HoistMap *map;
    DistanceField *field;
    int32_t columns, count;
    SurveyedTile *tiles;
    bool *is_queued;
    int32_t *queue; /* a ring, which holds each tile at most once */
    int32_t first, queued;
} FieldBuilder;

int32_t distance_field_tile(const DistanceField *field, HoistBox body)
{
    return tile_survey_index(field->grid, (int64_t)body.x + body.w / 2,
                             (int64_t)body.y + body.h - 1);
}

/* Feet on a slope may be in a tile that counts as blocked. The tile above it then stands in. */
int32_t distance_field_at(const DistanceField *field, HoistBox body)
{
    if (!field->distances) {
        return DISTANCE_UNKNOWN;
    }
    int32_t tile = distance_field_tile(field, body);
    bool is_blocked = field->distances[tile] == DISTANCE_UNKNOWN && tile >= field->grid->columns;
    return field->distances[is_blocked ? tile - field->grid->columns : tile];
}

static void relax(FieldBuilder *builder, int32_t tile, int32_t distance)
{
    if (distance >= builder->field->distances[tile]) {
        return;
    }
    builder->field->distances[tile] = distance;
    if (!builder->is_queued[tile]) {
        builder->is_queued[tile] = true;
        builder->queue[(builder->first + builder->queued++) % builder->count] = tile;
    }
}

/* Spreads distances outward from the tiles in the queue, against the direction of travel. */
static void spread(FieldBuilder *builder)
{
    static const struct {
        int dx, dy;           /* to where the body comes from */
        int in_reach, beyond; /* the cost, by whether the destination is in reach */
    } steps[] = {{-1, 0, DISTANCE_PER_TILE, 12},
                 {1, 0, DISTANCE_PER_TILE, 12},
                 {0, 1, 3, 80},
                 {0, -1, 1, 1}};
    for (; builder->queued > 0; builder->first = (builder->first + 1) % builder->count) {
        int32_t tile = builder->queue[builder->first];
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int32_t column = tile % builder->columns + steps[i].dx;
            int32_t row = tile / builder->columns + steps[i].dy;
            int cost = builder->tiles[tile].in_reach ? steps[i].in_reach : steps[i].beyond;
            if (tile_survey_is_open(builder->tiles, builder->field->grid, column, row)) {
                relax(builder, row * builder->columns + column,
                      builder->field->distances[tile] + cost);
            }
        }
        builder->is_queued[tile] = false;
        builder->queued--;
    }
}

static void start_at_goals(FieldBuilder *builder)
{
    for (int32_t i = 0; i < builder->count; i++) {
        builder->field->distances[i] = DISTANCE_UNKNOWN;
    }
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(builder->map, i)); i++) {
        if (object->role == HOIST_ROLE_GOAL) {
            relax(builder, distance_field_tile(builder->field, object->box), 0);
        }
    }
}

bool distance_field_build(DistanceField *field, const HoistMap *map)
{
    const HoistGrid *grid = hoist_map_grid(map);
    *field = (DistanceField){grid};
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    if (count > MAX_TILES) {
        return true;
    }
    FieldBuilder builder = {map,
                            field,
                            grid->columns,
                            (int32_t)count,
                            tile_survey(map),
                            calloc(count, sizeof(bool)),
                            calloc(count, sizeof(int32_t))};
    field->distances = calloc(count, sizeof(int32_t));
    bool made = builder.tiles && builder.is_queued && builder.queue && field->distances;
    if (made) {
        start_at_goals(&builder);
        spread(&builder);
    }
    free(builder.tiles);
    free(builder.is_queued);
    free(builder.queue);
    return made;
}

void distance_field_free(DistanceField *field)
{
    free(field->distances);
    *field = (DistanceField){0};
}
