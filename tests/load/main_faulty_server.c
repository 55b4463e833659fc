/* A server with the fault that $FAULT names, for the load test and the soak to find. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <hoist/server.h>

enum { LEAK_SIZE = 64 << 10, SLOW_TICK_MICROSECONDS = 25000 };

/* It steers otherwise than the default rules, under their name. */
static void steer_astray(HoistStep *step, HoistBody *body)
{
    hoist_step_steer(step, body);
    body->vars[0]++;
}

static void leak_memory(HoistRoom *room)
{
    void *pages = mmap(NULL, LEAK_SIZE, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    (void)room;
    if (pages != MAP_FAILED) {
        memset(pages, 1, LEAK_SIZE);
    }
}

static void leak_descriptors(HoistRoom *room)
{
    if (hoist_world_tick(hoist_room_world(room)) % 10 == 0 && dup(STDIN_FILENO) < 0) {
        abort();
    }
}

/* Each tick takes longer than a tick, so few can be on time. */
static void dawdle(HoistRoom *room)
{
    (void)room;
    usleep(SLOW_TICK_MICROSECONDS);
}

static bool has_fault(const char *name)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

int main(int argc, char **argv)
{
    HoistRules astray = {sizeof astray, "default", 1, steer_astray};
    HoistRules other = {sizeof other, "other", 1, steer_astray};
    HoistGame game = {sizeof game, has_fault("desync") ? &astray : NULL};
    if (has_fault("memory")) {
        game.tick = leak_memory;
    } else if (has_fault("descriptors")) {
        game.tick = leak_descriptors;
    } else if (has_fault("slow")) {
        game.tick = dawdle;
    } else if (has_fault("rules")) {
        game.rules = &other;
    }
    return hoist_server_main(argc, argv, &game);
}
