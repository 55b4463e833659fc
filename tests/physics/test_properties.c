/* Plays random scenarios, and holds every tick to the invariants of the physics.
 *
 *   test_properties [BODY_TICKS [FIRST_SEED]]
 *
 * With no arguments it is quick. `test_properties 1 SEED` plays that one scenario again. */
#include <inttypes.h>
#include <stdio.h>

#include "shared/sim/step.h"
#include "shared/sim/world_data.h"
#include "tests/physics/oracle.h"
#include "tests/support/check.h"

enum { TICKS = 400, ROLLBACK_TICKS = 8, EVENTS = SCENARIO_BODIES * (HOIST_MAX_TOUCHES + 1) };

/* What a run covered, so that it cannot pass by meeting nothing. */
typedef struct Tally {
    uint64_t body_ticks, riding, deaths[HOIST_DEATH_KILLED + 1], touches;
} Tally;

typedef struct Frame {
    HoistCommand commands[SCENARIO_COMMANDS];
    size_t count;
} Frame;

typedef struct Play {
    Scenario scenario;
    uint64_t seed;
    HoistWorld *world, *saved, *twin;
    Frame frames[ROLLBACK_TICKS]; /* since `saved` */
    HoistEvent events[EVENTS];
    size_t event_count;
    Tally *tally;
} Play;

static uint64_t wanted_body_ticks = 300000;
static uint64_t first_seed = 1;

static void print_box(const char *name, HoistBox box)
{
    fprintf(stderr, " %s %d %d %d %d", name, box.x, box.y, box.w, box.h);
}

static void print_body_tick(const BodyTick *body_tick)
{
    const HoistBody *bodies[] = {&body_tick->before, &body_tick->after};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        fprintf(stderr, "body %u", bodies[i]->id);
        print_box(i == 0 ? "before" : "after", bodies[i]->box);
        fprintf(stderr, ", speed %d %d, held %u, support %d, platform %d\n", bodies[i]->vx,
                bodies[i]->vy, bodies[i]->held, bodies[i]->support, bodies[i]->platform);
    }
    for (size_t i = 0; i < body_tick->map->platform_count; i++) {
        const PlatformTick *seen = &body_tick->platforms[i];
        fprintf(stderr, "%s %zu", !seen->is_there ? "gone" : seen->solid ? "solid" : "cloud", i);
        print_box("before", seen->before);
        print_box("after", seen->after);
        fprintf(stderr, "\n");
    }
}

static bool broke(const Play *play, const char *invariant)
{
    fprintf(stderr, "%sSeed %" PRIu64 ", on the map above, breaks \"%s\" at tick %u.\n",
            buffer_text(&play->scenario.text), play->seed, invariant,
            play->world ? hoist_world_tick(play->world) : 0);
    return false;
}

static void keep_event(void *user, const HoistEvent *event)
{
    Play *play = user;
    play->events[play->event_count++] = *event;
    if (event->type == HOIST_EVENT_DIED) {
        play->tally->deaths[event->index]++;
    } else if (event->type != HOIST_EVENT_LANDED) {
        play->tally->touches++;
    }
}

/* Where a platform is, or would be if it were not gone. `twin` is scratch. */
static bool sight(Play *play, uint16_t index, HoistBox *box)
{
    if (hoist_world_platform(play->world, index, box)) {
        return true;
    }
    hoist_world_copy(play->twin, play->world);
    world_apply(play->twin, &(HoistCommand){HOIST_COMMAND_RESTORE_PLATFORM, index}, 1);
    hoist_world_platform(play->twin, index, box);
    return false;
}

static bool tick_holds(Play *play, const Frame *frame)
{
    const HoistMap *map = &play->scenario.map;
    PlatformTick platforms[SCENARIO_PLATFORMS];
    HoistBody before[SCENARIO_BODIES];
    bool has_grace[SCENARIO_BODIES];
    size_t count = 0;
    world_apply(play->world, frame->commands, frame->count);
    for (const HoistBody *body; (body = hoist_world_body_at(play->world, count)); count++) {
        before[count] = *body;
        has_grace[count] = play->world->bodies[count].grace > 1;
    }
    for (uint16_t i = 0; i < map->platform_count; i++) {
        platforms[i].solid = map->platforms[i].info.solid;
        sight(play, i, &platforms[i].before);
    }
    play->event_count = 0;
    hoist_world_step(play->world, NULL, 0, keep_event, play);
    for (uint16_t i = 0; i < map->platform_count; i++) {
        platforms[i].is_there = sight(play, i, &platforms[i].after);
    }
    for (size_t i = 0; i < count; i++) {
        BodyTick body_tick = {
            map,          platforms,         before[i],   *hoist_world_body_at(play->world, i),
            play->events, play->event_count, has_grace[i]};
        const char *invariant = oracle_check(&body_tick);
        if (invariant) {
            print_body_tick(&body_tick);
            return broke(play, invariant);
        }
        play->tally->body_ticks++;
        play->tally->riding += body_tick.after.support == HOIST_SUPPORT_PLATFORM;
    }
    return true;
}

/* Replays the last frames from a copy, and saves the world anew by way of its encoding. */
static bool rollback_holds(Play *play)
{
    /* The first pass leaves behind all that a copy must undo. */
    for (int pass = 0; pass < 2; pass++) {
        hoist_world_copy(play->twin, play->saved);
        for (size_t i = 0; i < ROLLBACK_TICKS; i++) {
            const Frame *frame = &play->frames[i];
            hoist_world_step(play->twin, frame->commands, frame->count, NULL, NULL);
        }
    }
    if (hoist_world_hash(play->twin) != hoist_world_hash(play->world)) {
        return broke(play, "rollback and replay give the same hash");
    }
    uint8_t bytes[4096];
    size_t size = hoist_world_encode(play->world, bytes, sizeof bytes);
    if (size > sizeof bytes || hoist_world_decode(play->saved, bytes, size, NULL) != HOIST_OK ||
        hoist_world_differs(play->saved, play->world, NULL, 0)) {
        return broke(play, "a world survives its encoding");
    }
    return true;
}

static bool play_holds(Play *play)
{
    if (!scenario_open(&play->scenario, play->seed)) {
        return broke(play, "the map is valid");
    }
    play->world = hoist_world_create(&play->scenario.map, NULL);
    play->saved = hoist_world_create(&play->scenario.map, NULL);
    play->twin = hoist_world_create(&play->scenario.map, NULL);
    assert_true(play->world && play->saved && play->twin);
    play->world->tick = play->saved->tick = play->scenario.start;
    for (size_t tick = 0; tick < TICKS; tick++) {
        Frame *frame = &play->frames[tick % ROLLBACK_TICKS];
        frame->count = scenario_frame(&play->scenario, play->world, frame->commands);
        if (!tick_holds(play, frame) ||
            ((tick + 1) % ROLLBACK_TICKS == 0 && !rollback_holds(play))) {
            return false;
        }
    }
    return true;
}

static bool seed_holds(uint64_t seed, Tally *tally)
{
    Play play = {.seed = seed, .tally = tally};
    bool holds = play_holds(&play);
    hoist_world_destroy(play.world);
    hoist_world_destroy(play.saved);
    hoist_world_destroy(play.twin);
    scenario_close(&play.scenario);
    return holds;
}

TEST(every_tick_of_random_play_keeps_the_invariants)
{
    enum { MOST_FAILURES = 5, ENOUGH_TO_MEET_EVERYTHING = 100000 };
    Tally tally = {0};
    int failures = 0;
    uint64_t seed = first_seed;
    while (failures < MOST_FAILURES &&
           (seed == first_seed || tally.body_ticks < wanted_body_ticks)) {
        failures += !seed_holds(seed++, &tally);
    }
    print_message("%" PRIu64 " maps, %" PRIu64 " body-ticks, %" PRIu64 " riding, %" PRIu64
                  " crushes, %" PRIu64 " touches\n",
                  seed - first_seed, tally.body_ticks, tally.riding,
                  tally.deaths[HOIST_DEATH_CRUSHED], tally.touches);
    assert_int_equal(failures, 0);
    if (wanted_body_ticks >= ENOUGH_TO_MEET_EVERYTHING) {
        assert_true(tally.riding > tally.body_ticks / 20 && tally.touches > 0);
        assert_true(tally.deaths[HOIST_DEATH_CRUSHED] > 0 && tally.deaths[HOIST_DEATH_HAZARD] > 0 &&
                    tally.deaths[HOIST_DEATH_FELL] > 0);
    }
}

static bool read_number(const char *text, uint64_t *number)
{
    char *end;
    *number = strtoull(text, &end, 10);
    return end > text && *end == '\0';
}

int main(int argc, char **argv)
{
    if (argc > 3 || (argc > 1 && !read_number(argv[1], &wanted_body_ticks)) ||
        (argc > 2 && !read_number(argv[2], &first_seed))) {
        fprintf(stderr, "usage: test_properties [BODY_TICKS [FIRST_SEED]]\n");
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tick_of_random_play_keeps_the_invariants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
