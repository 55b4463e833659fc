#include "tests/terminal/stage.h"

#include "shared/maps/catalog/catalog.h"
#include "tests/support/check.h"

void stage_open(Stage *stage, const char *map)
{
    HoistError error;
    *stage =
        (Stage){strchr(map, '\n') ? hoist_map_parse("stage.map", map, strlen(map), NULL, &error)
                                  : catalog_open_map(map, NULL, &error)};
    if (!stage->map) {
        fail_msg("%s", error.message);
    }
    stage->before = hoist_world_create(stage->map, NULL);
    stage->after = hoist_world_create(stage->map, NULL);
    scene_show_worlds(&stage->scene, stage->before, stage->after, 1);
}

void stage_close(Stage *stage)
{
    scene_free(&stage->scene);
    hoist_world_destroy(stage->before);
    hoist_world_destroy(stage->after);
    hoist_map_destroy(stage->map);
}

static void count_event(void *user, const HoistEvent *event)
{
    Stage *stage = user;
    stage->goals += event->type == HOIST_EVENT_GOAL;
    stage->platform_landings += event->type == HOIST_EVENT_LANDED && event->index >= 0;
}

void stage_step(Stage *stage, const HoistCommand *frame, size_t count)
{
    hoist_world_copy(stage->before, stage->after);
    hoist_world_step(stage->after, frame, count, count_event, stage);
    scene_show_worlds(&stage->scene, stage->before, stage->after, 1);
}

void stage_join(Stage *stage, uint16_t seat, const char *name)
{
    Seat entry = {seat};
    snprintf(entry.name, sizeof entry.name, "%s", name);
    scene_set_seat(&stage->scene, &entry);
    stage_step(stage, &(HoistCommand){HOIST_COMMAND_ADD_BODY, seat, 0, -1}, 1);
}
