#include "client/bots/pilot.h"
#include "tests/support/check.h"
#include "tests/terminal/stage.h"

static Stage stage;

/* Plays until the goal or the limit, with buttons that take effect a tick late. */
static const HoistBody *fly(const char *map, PilotSkill skill, uint64_t seed, int seconds)
{
    stage_open(&stage, map);
    stage_join(&stage, 0, "bot");
    Pilot *pilot = pilot_create(stage.map, skill, seed);
    assert_non_null(pilot);
    HoistCommand late = {HOIST_COMMAND_BUTTONS};
    for (int tick = 0; tick < seconds * HOIST_TICK_RATE && !stage.goals; tick++) {
        HoistButtons buttons = pilot_steer(pilot, &stage.scene, 0);
        stage_step(&stage, &late, 1);
        late.a = buttons;
    }
    pilot_destroy(pilot);
    return hoist_scene_body(&stage.scene, 0);
}

TEST(bots_finish_every_built_in_map)
{
    const char *maps[] = {"meadow", "gauntlet", "crushers"};
    for (size_t i = 0; i < PILOT_SKILLS * COUNT_OF(maps); i++) {
        fly(maps[i / PILOT_SKILLS], (PilotSkill)(i % PILOT_SKILLS), i, 400);
        assert_int_equal(stage.goals, 1);
        stage_close(&stage);
    }
}

static int usual_seconds_on_meadow(PilotSkill skill)
{
    enum { RUNS = 4 };
    HoistTick ticks = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        fly("meadow", skill, seed, 400);
        ticks += hoist_scene_tick(&stage.scene);
        stage_close(&stage);
    }
    return (int)(ticks / RUNS / HOIST_TICK_RATE);
}

TEST(skills_range_from_a_bot_that_a_beginner_beats_to_one_that_takes_practice)
{
    int novice = usual_seconds_on_meadow(PILOT_NOVICE);
    int casual = usual_seconds_on_meadow(PILOT_CASUAL);
    int keen = usual_seconds_on_meadow(PILOT_KEEN);
    int expert = usual_seconds_on_meadow(PILOT_EXPERT);
    print_message("Seconds to the goal: %d, %d, %d and %d\n", novice, casual, keen, expert);
    assert_true(novice > casual && casual > keen && keen > expert);
    assert_true(novice > 150 && keen > 75 && expert < 70);
}

TEST(a_bot_waits_for_a_ferry_and_rides_it_over_the_spikes)
{
    const HoistBody *body = fly("[platform ferry]\nsize = 2 0.5\nspeed = 40\ndirection = left\n"
                                "range = -18 0\nat = 22 1\n[grid]\n"
                                ".S........................G.\n"
                                "####....................####\n"
                                "####^^^^^^^^^^^^^^^^^^^^####\n",
                                PILOT_EXPERT, 1, 60);
    assert_int_equal(stage.goals, 1);
    assert_int_equal(body->deaths, 0);
    assert_true(stage.platform_landings > 0);
    stage_close(&stage);
}

TEST(with_no_goal_a_bot_explores)
{
    const HoistBody *body = fly("[grid]\nS.......................................\n"
                                "########################################\n",
                                PILOT_EXPERT, 1, 10);
    assert_true(body->box.x > 32 * HOIST_PIXEL);
    stage_close(&stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_finish_every_built_in_map),
        cmocka_unit_test(skills_range_from_a_bot_that_a_beginner_beats_to_one_that_takes_practice),
        cmocka_unit_test(a_bot_waits_for_a_ferry_and_rides_it_over_the_spikes),
        cmocka_unit_test(with_no_goal_a_bot_explores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
