#include "tests/physics/stage.h"

#include <math.h>
#include <stdio.h>

#include "shared/sim/step.h"
#include "shared/sim/world_data.h"

static void *copy_of(const void *data, size_t count, size_t size)
{
    void *copy = calloc(count + 1, size);
    assert_non_null(copy);
    return data ? memcpy(copy, data, count * size) : copy;
}

static bool is_mirrored(const Stage *stage)
{
    return stage->way & STAGE_MIRRORED;
}

/* Turns a left edge as the test has it into one as the world has it, and back. */
static HoistUnits mirror(const Stage *stage, HoistUnits x, HoistUnits w)
{
    const HoistGrid *grid = &stage->parsed->grid;
    return is_mirrored(stage) ? grid->columns * grid->tile_w - x - w : x;
}

static void copy_terrain(Stage *stage)
{
    const HoistGrid *grid = &stage->parsed->grid;
    size_t count = (size_t)grid->columns * (size_t)grid->rows;
    uint8_t *tiles = copy_of(NULL, count, 1);
    stage->map.grid.tiles = tiles;
    stage->map.rects = copy_of(NULL, count, sizeof(HoistRect));
    for (int32_t row = 0; row < grid->rows; row++) {
        for (int32_t column = 0; column < grid->columns; column++) {
            uint8_t flags = grid->tiles[row * grid->columns + column];
            HoistBox box = {mirror(stage, column * grid->tile_w, grid->tile_w), row * grid->tile_h,
                            grid->tile_w, grid->tile_h};
            if (!(stage->way & STAGE_OFF_GRID)) {
                tiles[row * grid->columns + box.x / grid->tile_w] = flags;
            } else if (flags) {
                stage->map.rects[stage->map.rect_count++] = (HoistRect){box, flags};
            }
        }
    }
}

static void copy_items(Stage *stage)
{
    HoistMap *map = &stage->map;
    map->objects = copy_of(map->objects, map->object_count, sizeof(ObjectData));
    for (size_t i = 0; i < map->object_count; i++) {
        HoistBox *box = &map->objects[i].info.box;
        box->x = mirror(stage, box->x, box->w);
    }
    size_t point_count = 0;
    for (size_t i = 0; i < map->platform_count; i++) {
        point_count += map->platforms[i].point_count;
    }
    Point *points = stage->points = copy_of(NULL, point_count, sizeof(Point));
    map->platforms = copy_of(map->platforms, map->platform_count, sizeof(PlatformData));
    for (size_t i = 0; i < map->platform_count; i++) {
        PlatformData *platform = &map->platforms[i];
        for (size_t j = 0; j < platform->point_count; j++) {
            Point point = platform->points[j];
            points[j] = (Point){mirror(stage, point.x, platform->info.w), point.y};
        }
        platform->points = points;
        points += platform->point_count;
    }
}

static void strike(Stage *stage)
{
    hoist_world_destroy(stage->world);
    map_index_destroy(stage->map.index);
    free((void *)stage->map.grid.tiles);
    free(stage->map.rects);
    free(stage->map.objects);
    free(stage->map.platforms);
    free(stage->points);
    hoist_map_destroy(stage->parsed);
    *stage = (Stage){.way = stage->way};
}

int stage_setup(void **state)
{
    Stage *stage = copy_of(NULL, 1, sizeof *stage);
    stage->way = *(const unsigned *)*state;
    *state = stage;
    return 0;
}

int stage_teardown(void **state)
{
    strike(*state);
    free(*state);
    return 0;
}

static Edges edges_of(const Stage *stage, HoistBox box)
{
    HoistUnits x = mirror(stage, box.x, box.w);
    return (Edges){x * UNIT, box.y * UNIT, (x + box.w) * UNIT, (box.y + box.h) * UNIT};
}

static void look(Stage *stage)
{
    const HoistBody *body = hoist_world_body(stage->world, 0);
    stage->body = body ? *body : (HoistBody){0};
    Edges edges = edges_of(stage, stage->body.box);
    stage->left = edges.left;
    stage->right = edges.right;
    stage->head = edges.top;
    stage->feet = edges.bottom;
    stage->vx = (is_mirrored(stage) ? -stage->body.vx : stage->body.vx) * UNIT / HOIST_TICK_RATE;
    stage->vy = stage->body.vy * UNIT / HOIST_TICK_RATE;
    stage->airborne = stage->body.support == HOIST_SUPPORT_AIR;
}

void stage_set_with_rules(Stage *stage, const char *text, const HoistRules *rules)
{
    HoistError error;
    strike(stage);
    stage->parsed = hoist_map_parse("stage.map", text, strlen(text), NULL, &error);
    if (!stage->parsed) {
        fail_msg("%s", error.message);
    }
    stage->map = *stage->parsed;
    copy_terrain(stage);
    copy_items(stage);
    stage->map.index = map_index_create(&stage->map);
    assert_non_null(stage->map.index);
    stage->world = hoist_world_create(&stage->map, rules);
    assert_non_null(stage->world);
    stage_command(stage, (HoistCommand){HOIST_COMMAND_ADD_BODY, 0, 0, -1});
}

void stage_set(Stage *stage, const char *text)
{
    stage_set_with_rules(stage, text, NULL);
}

void stage_set_lift(Stage *stage, const char *kind, const char *text)
{
    char whole[1024];
    snprintf(whole, sizeof whole, "[platform lift]\nkind = %s\n%s", kind, text);
    stage_set(stage, whole);
}

void stage_command(Stage *stage, HoistCommand command)
{
    world_apply(stage->world, &command, 1);
    look(stage);
}

static HoistUnits units(double pixels)
{
    return (HoistUnits)lround(pixels * HOIST_PIXEL);
}

void stage_put(Stage *stage, double left, double feet)
{
    HoistBox box = stage->body.box;
    stage_command(stage, (HoistCommand){HOIST_COMMAND_TELEPORT, 0,
                                        mirror(stage, units(left), box.w), units(feet) - box.h});
    assert_pixels(stage->left, left);
    assert_pixels(stage->feet, feet);
}

void stage_push(Stage *stage, double vx, double vy)
{
    stage_command(stage, (HoistCommand){HOIST_COMMAND_PUSH, 0,
                                        units((is_mirrored(stage) ? -vx : vx) * HOIST_TICK_RATE),
                                        units(vy * HOIST_TICK_RATE)});
}

static void keep_event(void *user, const HoistEvent *event)
{
    Stage *stage = user;
    assert_true(stage->event_count < STAGE_EVENTS);
    stage->events[stage->event_count++] = *event;
}

void stage_run(Stage *stage, int ticks, unsigned buttons)
{
    unsigned sideways = buttons & (LEFT | RIGHT);
    if (is_mirrored(stage) && (sideways == LEFT || sideways == RIGHT)) {
        buttons ^= LEFT | RIGHT;
    }
    HoistCommand hold = {HOIST_COMMAND_BUTTONS, 0, (int32_t)buttons};
    for (int i = 0; i < ticks; i++) {
        hoist_world_step(stage->world, &hold, 1, keep_event, stage);
    }
    look(stage);
}

bool stage_has_platform(const Stage *stage, size_t index)
{
    HoistBox box;
    return hoist_world_platform(stage->world, index, &box);
}

Edges stage_platform(const Stage *stage, size_t index)
{
    HoistBox box = {0};
    assert_true(hoist_world_platform(stage->world, index, &box));
    return edges_of(stage, box);
}

size_t stage_count(const Stage *stage, HoistEventType type)
{
    size_t count = 0;
    for (size_t i = 0; i < stage->event_count; i++) {
        count += stage->events[i].type == type;
    }
    return count;
}
