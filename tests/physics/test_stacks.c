/* Bodies that stand on bodies. */
#include <math.h>

#include "tests/physics/hills.h"
#include "tests/physics/id_orders.h"

/* Adds players 1 to `count`, each on the head of the one before. */
static void stack_players(SimFixture *sim, int count)
{
    for (int id = 1; id <= count; id++) {
        sim_add(sim, id, sim->left, sim_body(sim, id - 1).head);
    }
}

static void assert_stacked(const SimFixture *sim, int count)
{
    for (int id = 1; id <= count; id++) {
        assert_pixels(sim_body(sim, id).left, sim->left);
        assert_stands_on(sim, id, id - 1);
    }
}

/* Runs, turns, and jumps high and low. */
static unsigned romp(int tick)
{
    return (tick % 200 < 150 ? RIGHT : LEFT) | (tick % 47 > 43 - tick / 47 * 4 ? JUMP : NONE);
}

SIM_TEST(the_one_beneath_a_tall_stack_walks_and_jumps_as_if_it_carried_nothing)
{
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        int count = hill == 0 ? 40 : 3;
        sim_setf(sim, COLLIDING "%s", hills[hill]);
        sim_setf(sim_twin(sim), COLLIDING "%s", hills[hill]);
        stack_players(sim, count);
        for (int tick = 0; tick < 300; tick++) {
            sim_run_with_twin(sim, 1, romp(tick));
            assert_same_as_twin(sim);
            assert_stacked(sim, count);
        }
    }
}

SIM_TEST(a_stack_crosses_every_hill_at_any_speed)
{
    for (size_t hill = 0; hill < HILL_COUNT; hill++) {
        for (size_t speed = 1; speed < HILL_SPEED_COUNT; speed++) {
            sim_setf(sim, COLLIDING "run_speed = %d\n%s", hill_speeds[speed], hills[hill]);
            sim_setf(sim_twin(sim), COLLIDING "run_speed = %d\n%s", hill_speeds[speed],
                     hills[hill]);
            stack_players(sim, 2);
            while (sim->twin->right < HILL_WIDTH) {
                sim_run_with_twin(sim, 1, RIGHT);
                assert_same_as_twin(sim);
                assert_stacked(sim, 2);
            }
        }
    }
}

SIM_TEST(speeds_add_up_through_a_stack_whatever_the_ids)
{
    int ids[] = {0, 1, 2};
    do {
        hills_set(sim, "bodies = collide", hill_free_floor);
        stack_players(sim, 2);
        double start = sim->left;
        for (int i = 0; i < 3; i++) {
            sim_put_body(sim, ids[i], start, HILL_FLOOR - 14 * i);
            sim_hold(sim, ids[i], RIGHT);
        }
        for (int tick = 0; tick < 7; tick++) {
            sim_run_with_twin(sim, 1, RIGHT);
            for (int i = 0; i < 3; i++) {
                assert_body_at(sim, ids[i], start + (sim->twin->left - start) * (i + 1),
                               HILL_FLOOR - 14 * i);
            }
        }
    } while (next_id_order(ids, COUNT_OF(ids)));
}

SIM_TEST(a_jump_from_a_body_gains_none_of_its_rise)
{
    for (int delay = 0; delay < 30; delay += 3) {
        hills_set(sim, "bodies = collide", hill_free_floor);
        sim_add(sim, 1, 2, HILL_FLOOR);
        sim_put(sim, 2, HILL_FLOOR - 14);
        sim_hold(sim, 1, JUMP);
        sim_run(sim, delay, NONE);
        double above = HILL_FLOOR - sim->feet;
        for (int tick = 0; tick < 17; tick++) {
            sim_run_with_twin(sim, 1, JUMP);
            assert_body_at(sim, 0, 2, sim->twin->feet - above);
        }
    }
}

SIM_TEST(a_jump_from_a_stack_gains_the_rise_of_the_platform_under_it)
{
    static const char lift[] = COLLIDING "[platform lift]\n"
                                         "speed = 180\n"
                                         "path = 0 -20\n"
                                         "at = 0 1\n"
                                         "[grid]\n"
                                         "S.B\n"
                                         "###\n";
    sim_set(sim, lift);
    sim_set(sim_twin(sim), lift);
    sim_put(sim, 2, -14);
    sim_add(sim, 1, 2, 16);
    sim_put_body(sim, CRATE(0), 0, 2);
    sim_run_with_twin(sim, 5, NONE);
    for (int tick = 0; tick < 25; tick++) {
        sim_run_with_twin(sim, 1, JUMP);
        assert_body_at(sim, 0, 2, sim->twin->feet - 30);
        assert_pixels(sim->vy, sim->twin->vy);
    }
}

SIM_TEST(a_jump_picks_up_a_body_that_it_meets_in_the_air)
{
    hills_set(sim, "bodies = collide", hill_free_floor);
    sim_add(sim, 1, 2, HILL_FLOOR - 40);
    for (int tick = 0; tick < 40; tick++) {
        sim_run_with_twin(sim, 1, JUMP);
        assert_same_as_twin(sim);
        assert_true(sim_body(sim, 1).feet <= sim->head);
    }
    assert_stacked(sim, 1);
}

SIM_TEST(a_load_is_scraped_off_by_a_sloping_ceiling)
{
    static const char ceiling[] = "[slope]\nfill = above\nat = 4 2\npoints = 0 0, 4 2\n";
    sim_setf(sim, COLLIDING "%s%s", ceiling, hill_free_floor);
    sim_setf(sim_twin(sim), COLLIDING "%s", hill_free_floor);
    stack_players(sim, 1);
    for (int tick = 0; tick < 90; tick++) {
        sim_run_with_twin(sim, 1, RIGHT);
        assert_same_as_twin(sim);
        assert_pixels(sim_body(sim, 1).left, fmin(sim->left, 92));
    }
    assert_body_at(sim, 1, 92, HILL_FLOOR);
}

SIM_TEST(a_load_that_is_carried_up_into_a_ceiling_never_enters_it_or_its_carrier)
{
    sim_set(sim, COLLIDING "[grid]\n"
                           "#########\n"
                           ".........\n"
                           "S..////##\n"
                           "#########\n");
    stack_players(sim, 1);
    for (int tick = 0; tick < 90; tick++) {
        sim_run(sim, 1, RIGHT);
        SimBody load = sim_body(sim, 1);
        assert_true(load.head >= 16);
        assert_true(load.feet <= sim->head || load.right <= sim->left);
        assert_int_equal(sim->body.support, HOIST_SUPPORT_TILE);
    }
    assert_true(sim->right >= 64);
    sim_run(sim, 20, LEFT);
    assert_true(sim->right < 144 && sim->vx < 0);
    assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
}

SIM_TEST(a_load_is_left_on_a_ledge_that_its_carrier_falls_past)
{
    sim_set(sim, COLLIDING "[grid]\n"
                           "...\n"
                           ".=.\n"
                           "...\n"
                           "S..\n"
                           "###\n");
    sim_put(sim, 18, 16);
    stack_players(sim, 1);
    sim_run(sim, 30, DOWN);
    assert_body_at(sim, 0, 18, 64);
    assert_body_at(sim, 1, 18, 16);
    assert_int_equal(sim_body(sim, 1).support, HOIST_SUPPORT_TILE);
}

SIM_TEST(a_load_falls_when_its_carrier_is_gone)
{
    static const HoistCommand departures[] = {
        {HOIST_COMMAND_REMOVE_BODY, 1}, {HOIST_COMMAND_KILL, 1}, {HOIST_COMMAND_RESPAWN, 1, -1}};
    for (size_t i = 0; i < COUNT_OF(departures); i++) {
        hills_set(sim, "bodies = collide", hill_free_floor);
        sim_add(sim, 1, 100, HILL_FLOOR);
        sim_put(sim, 100, HILL_FLOOR - 14);
        sim_run(sim, 3, NONE);
        sim_command(sim, departures[i]);
        sim_run(sim, 12, NONE);
        assert_body_at(sim, 0, 100, HILL_FLOOR);
    }
}

SIM_TEST(a_body_on_two_bodies_is_carried_only_if_they_move_alike)
{
    static const struct {
        unsigned left, right;
        bool carried;
    } moves[] = {
        {RIGHT, RIGHT, true}, {NONE, RIGHT, false}, {LEFT, NONE, false}, {LEFT, RIGHT, false}};
    for (size_t i = 0; i < COUNT_OF(moves) * 2; i++) {
        int left = 1 + (int)(i % 2);
        int right = 3 - left;
        hills_set(sim, "bodies = collide", hill_free_floor);
        sim_add(sim, left, 100, HILL_FLOOR);
        sim_add(sim, right, 112, HILL_FLOOR);
        sim_put(sim, 106, HILL_FLOOR - 14);
        sim_hold(sim, left, moves[i / 2].left);
        sim_hold(sim, right, moves[i / 2].right);
        for (int tick = 0; tick < 4; tick++) {
            sim_run(sim, 1, NONE);
            assert_body_at(sim, 0, moves[i / 2].carried ? sim_body(sim, left).left + 6 : 106,
                           HILL_FLOOR - 14);
        }
        assert_true(sim_body(sim, left).left != 100 || sim_body(sim, right).left != 112);
    }
}

SIM_TEST(a_body_on_two_bodies_is_lifted_by_the_one_that_jumps)
{
    hills_set(sim, "bodies = collide", hill_free_floor);
    sim_put(sim, 100, HILL_FLOOR);
    sim_add(sim, 1, 112, HILL_FLOOR);
    sim_add(sim, 2, 106, HILL_FLOOR - 14);
    for (int tick = 0; tick < 40; tick++) {
        sim_run_with_twin(sim, 1, JUMP);
        assert_pixels(sim->feet, sim->twin->feet);
        assert_stands_on(sim, 2, 0);
        assert_body_at(sim, 1, 112, HILL_FLOOR);
    }
}

SIM_TEST(a_belt_carries_a_whole_stack_once)
{
    sim_set(sim, COLLIDING "[tile >]\n"
                           "belt = 90\n"
                           "[grid]\n"
                           "S.......\n"
                           ">>>>>>>>\n");
    stack_players(sim, 3);
    for (int tick = 1; tick <= 90; tick++) {
        sim_run(sim, 1, NONE);
        assert_body_at(sim, 0, fmin(2 + 1.5 * tick, 116), 16);
        assert_stacked(sim, 3);
    }
}

SIM_TEST(a_spring_throws_a_whole_stack_as_it_throws_one_body)
{
    static const char spring[] = COLLIDING "[tile j]\n"
                                           "bounce = 500\n"
                                           "[grid]\n"
                                           "S.\n"
                                           "jj\n";
    sim_set(sim, spring);
    sim_set(sim_twin(sim), spring);
    stack_players(sim, 3);
    for (int tick = 0; tick < 130; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_same_as_twin(sim);
        assert_stacked(sim, 3);
    }
}

SIM_TEST(a_cloud_scoops_up_a_stack_and_sets_it_down)
{
    static const char cloud[] = COLLIDING "[platform lift]\n"
                                          "speed = 200\n"
                                          "path = 0 -5\n"
                                          "at = 0 2\n"
                                          "[grid]\n"
                                          "S.\n"
                                          "##\n"
                                          "##\n";
    sim_set(sim, cloud);
    sim_set(sim_twin(sim), cloud);
    stack_players(sim, 3);
    for (int tick = 0; tick < 130; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_same_as_twin(sim);
        assert_stacked(sim, 3);
    }
}

SIM_TEST(a_cloud_that_lifts_a_stack_into_a_ceiling_passes_through_it)
{
    sim_set(sim, COLLIDING "[platform lift]\n"
                           "speed = 60\n"
                           "path = 0 -3\n"
                           "wait = 9\n"
                           "at = 0 4\n"
                           "[grid]\n"
                           "##\n"
                           "..\n"
                           "..\n"
                           "S.\n"
                           "##\n");
    stack_players(sim, 1);
    for (int tick = 0; tick < 70; tick++) {
        sim_run(sim, 1, NONE);
        assert_pixels(sim_body(sim, 1).left, 2);
        assert_true(sim_body(sim, 1).feet <= sim->head);
    }
    assert_on_tiles_at(sim, 64);
    assert_int_equal(sim_count(sim, HOIST_EVENT_DIED), 0);
}

SIM_TEST(a_heap_of_players_and_crates_settles_with_no_overlap)
{
    enum { PLAYERS = 24, CRATES = 6 };
    sim_set(sim, COLLIDING "[grid]\n"
                           "BBBBBB\n"
                           "`.S../\n"
                           "#`..//\n"
                           "######\n");
    for (int id = 1; id < PLAYERS; id++) {
        sim_add(sim, id, id * 37 % 84, -15 * id);
    }
    sim_run(sim, 200, NONE);
    SimBody settled[PLAYERS + CRATES];
    for (int i = 0; i < PLAYERS + CRATES; i++) {
        settled[i] = sim_body(sim, hoist_world_body_at(sim->world, (size_t)i)->id);
    }
    sim_run(sim, 20, NONE);
    for (int i = 0; i < PLAYERS + CRATES; i++) {
        const HoistBody *body = hoist_world_body_at(sim->world, (size_t)i);
        uint16_t overlapping[2];
        assert_int_equal(hoist_world_bodies_in(sim->world, body->box, overlapping, 2), 1);
        assert_int_not_equal(body->support, HOIST_SUPPORT_AIR);
        assert_body_at(sim, body->id, settled[i].left, settled[i].feet);
    }
}

SIM_TEST(crates_that_the_map_stacks_are_carried_from_the_first_tick)
{
    sim_set_lift(sim, "cloud",
                 "speed = 600\n"
                 "path = 5 0\n"
                 "at = 1 3\n"
                 "[grid]\n"
                 ".B.....\n"
                 ".B.....\n"
                 "SB.....\n"
                 "#......\n");
    for (int tick = 0; tick < 20; tick++) {
        sim_run(sim, 1, NONE);
        for (int i = 0; i < 3; i++) {
            assert_body_at(sim, CRATE(i), sim_platform(sim, 0).left, 16 + 16 * i);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(the_one_beneath_a_tall_stack_walks_and_jumps_as_if_it_carried_nothing),
        EVERY_WAY(a_stack_crosses_every_hill_at_any_speed),
        EVERY_WAY(speeds_add_up_through_a_stack_whatever_the_ids),
        EVERY_WAY(a_jump_from_a_body_gains_none_of_its_rise),
        EVERY_WAY(a_jump_from_a_stack_gains_the_rise_of_the_platform_under_it),
        EVERY_WAY(a_jump_picks_up_a_body_that_it_meets_in_the_air),
        EVERY_WAY(a_load_is_scraped_off_by_a_sloping_ceiling),
        EVERY_WAY(a_load_that_is_carried_up_into_a_ceiling_never_enters_it_or_its_carrier),
        EVERY_WAY(a_load_is_left_on_a_ledge_that_its_carrier_falls_past),
        EVERY_WAY(a_load_falls_when_its_carrier_is_gone),
        EVERY_WAY(a_body_on_two_bodies_is_carried_only_if_they_move_alike),
        EVERY_WAY(a_body_on_two_bodies_is_lifted_by_the_one_that_jumps),
        EVERY_WAY(a_belt_carries_a_whole_stack_once),
        EVERY_WAY(a_spring_throws_a_whole_stack_as_it_throws_one_body),
        EVERY_WAY(a_cloud_scoops_up_a_stack_and_sets_it_down),
        EVERY_WAY(a_cloud_that_lifts_a_stack_into_a_ceiling_passes_through_it),
        EVERY_WAY(a_heap_of_players_and_crates_settles_with_no_overlap),
        EVERY_WAY(crates_that_the_map_stacks_are_carried_from_the_first_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
