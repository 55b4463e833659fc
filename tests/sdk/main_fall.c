/* A game that needs only the physics: it drops a body, and prints where that comes to rest. */
#include <stdio.h>

#include <hoist/world.h>

#if defined(OUTSIDE_HOIST) &&                                                                      \
    (defined(HOIST_TILED) || defined(__STRICT_ANSI__) || __has_include("base/text.h"))
#error "Hoist's own settings have reached a game"
#endif

int main(void)
{
    static const char level[] = "[grid]\nS\n.\n.\n#\n";
    HoistMap *map = hoist_map_parse("level.map", level, sizeof level - 1, NULL, NULL);
    HoistWorld *world = map ? hoist_world_create(map, NULL) : NULL;
    if (!world) {
        return 1;
    }
    hoist_world_step(world, &(HoistCommand){HOIST_COMMAND_ADD_BODY, 0, 0, -1}, 1, NULL, NULL);
    while (hoist_world_tick(world) < HOIST_TICK_RATE) {
        hoist_world_step(world, NULL, 0, NULL, NULL);
    }
    HoistBox box = hoist_world_body(world, 0)->box;
    printf("feet at %d\n", (box.y + box.h) / HOIST_PIXEL);
    hoist_world_destroy(world);
    hoist_map_destroy(map);
    return 0;
}
