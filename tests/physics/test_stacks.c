/* Bodies that stand on bodies. */
#include <math.h>

#include "tests/physics/hills.h"
#include "tests/physics/id_orders.h"
#include "tests/physics/stack.h"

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

SIM_TEST(a_load_that_cannot_be_scraped_off_stops_its_carrier_and_lets_it_go_back)
{
    for (size_t speed = 0; speed < HILL_SPEED_COUNT; speed++) {
        sim_setf(sim,
                 COLLIDING "run_speed = %d\n"
                           "[grid]\n"
                           "#########\n"
                           ".........\n"
                           "S..////##\n"
                           "#########\n",
                 hill_speeds[speed]);
        stack_players(sim, 1);
        for (int tick = 0; tick < 600; tick++) {
            sim_run(sim, 1, tick < 300 ? RIGHT : LEFT);
            assert_int_equal(sim->body.support, HOIST_SUPPORT_TILE);
            assert_stacked(sim, 1);
            assert_true(tick == 299 ? sim->left == 52 : sim->left <= 52);
        }
        assert_pixels(sim->left, 0);
    }
}

SIM_TEST(a_jump_from_a_body_that_walks_uphill_gains_none_of_its_rise)
{
    hills_set(sim, "bodies = collide", hills[0]);
    sim_add(sim, 1, 30, HILL_FLOOR);
    sim_put(sim, 30, HILL_FLOOR - 14);
    sim_hold(sim, 1, RIGHT);
    sim_run(sim, 18, NONE);
    assert_stands_on(sim, 0, 1);
    double above = HILL_FLOOR - sim->feet;
    assert_true(above > 20);
    for (int tick = 0; tick < 17; tick++) {
        sim_run_with_twin(sim, 1, JUMP);
        assert_pixels(sim->feet, sim->twin->feet - above);
    }
}

SIM_TEST(a_load_that_steps_off_a_falling_stack_keeps_falling)
{
    hills_set(sim, "bodies = collide", hill_free_floor);
    sim_add(sim, 1, 30, -300);
    sim_put(sim, 30, -314);
    sim_run(sim, 10, NONE);
    double speed = 4;
    for (int tick = 0; tick < 20; tick++) {
        double feet = sim->feet;
        sim_run(sim, 1, RIGHT);
        assert_true(sim->feet - feet >= speed - UNIT && sim->feet - feet <= 10 + UNIT);
        speed = sim->feet - feet;
    }
    assert_true(sim->airborne);
}

SIM_TEST(a_row_of_bodies_is_walked_across_like_a_floor)
{
    hills_set(sim, "bodies = collide\nbody = 16 16",
              "[grid]\n"
              "S...................\n"
              "##BBB..B#B##########\n"
              "####################\n");
    sim_add(sim, 1, 80, 32);
    sim_add(sim, 2, 96, 32);
    for (int tick = 0; tick < 200; tick++) {
        sim_run_with_twin(sim, 1, tick < 100 ? RIGHT : LEFT);
        assert_body_at(sim, 0, sim->twin->left, 16);
        assert_false(sim->airborne);
    }
}

SIM_TEST(a_stack_slides_down_a_steep_slope_as_one_body_does)
{
    static const char format[] = COLLIDING "[slope]\npoints = 0 0, 2 -5\nat = 3 5\n%s";
    sim_setf(sim, format, hill_free_floor);
    sim_setf(sim_twin(sim), format, hill_free_floor);
    sim_stand(sim, 0, 62);
    sim_stand(sim->twin, 0, 62);
    stack_players(sim, 2);
    for (int tick = 0; tick < 25; tick++) {
        sim_run_with_twin(sim, 1, NONE);
        assert_same_as_twin(sim);
        assert_stacked(sim, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(the_one_beneath_a_tall_stack_walks_and_jumps_as_if_it_carried_nothing),
        EVERY_WAY(a_stack_crosses_every_hill_at_any_speed),
        EVERY_WAY(speeds_add_up_through_a_stack_whatever_the_ids),
        EVERY_WAY(a_jump_from_a_body_gains_none_of_its_rise),
        EVERY_WAY(a_jump_picks_up_a_body_that_it_meets_in_the_air),
        EVERY_WAY(a_load_is_scraped_off_by_a_sloping_ceiling),
        EVERY_WAY(a_load_is_left_on_a_ledge_that_its_carrier_falls_past),
        EVERY_WAY(a_load_falls_when_its_carrier_is_gone),
        EVERY_WAY(a_body_on_two_bodies_is_carried_only_if_they_move_alike),
        EVERY_WAY(a_body_on_two_bodies_is_lifted_by_the_one_that_jumps),
        EVERY_WAY(a_heap_of_players_and_crates_settles_with_no_overlap),
        EVERY_WAY(a_load_that_cannot_be_scraped_off_stops_its_carrier_and_lets_it_go_back),
        EVERY_WAY(a_jump_from_a_body_that_walks_uphill_gains_none_of_its_rise),
        EVERY_WAY(a_load_that_steps_off_a_falling_stack_keeps_falling),
        EVERY_WAY(a_row_of_bodies_is_walked_across_like_a_floor),
        EVERY_WAY(a_stack_slides_down_a_steep_slope_as_one_body_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
