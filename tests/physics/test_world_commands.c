/* Commands on bodies, and the queries of a world. */
#include "tests/physics/sim_fixture.h"

#define PX(pixels) ((pixels)*HOIST_PIXEL)
#define COMMAND(sim, type, ...) sim_command(sim, (HoistCommand){HOIST_COMMAND_##type, __VA_ARGS__})

static const char room[] = "[platform lift]\n"
                           "speed = 60\n"
                           "direction = right\n"
                           "range = 0 2\n"
                           "at = 2 1, 0 0, 4 0\n"
                           "[grid]\n"
                           "........\n"
                           ".....###\n"
                           "S.S....S\n"
                           "########\n";

static const HoistBody *body_of(const SimFixture *sim, int id)
{
    const HoistBody *body = hoist_world_body(sim->world, id);
    assert_non_null(body);
    return body;
}

SIM_TEST(bodies_take_the_spawns_in_turn_and_are_kept_in_order_of_id)
{
    static const uint16_t ids[] = {0, 7, 300, 511};
    sim_set(sim, room);
    COMMAND(sim, ADD_BODY, 511, 9, -1);
    COMMAND(sim, ADD_BODY, 7, 0, -1);
    COMMAND(sim, ADD_BODY, 300, 0, 12345);
    assert_int_equal(body_of(sim, 511)->box.x, PX(34));
    assert_int_equal(body_of(sim, 511)->kind, 9);
    assert_int_equal(body_of(sim, 7)->box.x, PX(114));
    assert_int_equal(body_of(sim, 300)->box.x, PX(2));
    for (size_t i = 0; i < 4; i++) {
        assert_ptr_equal(hoist_world_body_at(sim->world, i), body_of(sim, ids[i]));
    }
    COMMAND(sim, REMOVE_BODY, 7);
    assert_null(hoist_world_body(sim->world, 7));
    assert_null(hoist_world_body_at(sim->world, 3));
    assert_int_equal(hoist_world_body_hash(sim->world, 7), 0);
}

SIM_TEST(one_frame_can_add_a_body_and_command_it)
{
    const HoistCommand frame[] = {{HOIST_COMMAND_ADD_BODY, 5, 0, -1},
                                  {HOIST_COMMAND_TELEPORT, 5, PX(50), PX(34)},
                                  {HOIST_COMMAND_SET_BODY_VAR, 5, 7, -9},
                                  {HOIST_COMMAND_BUTTONS, 5, JUMP | HOIST_BUTTON_GAME}};
    sim_set(sim, room);
    hoist_world_step(sim->world, frame, 4, NULL, NULL);
    const HoistBody *body = body_of(sim, 5);
    assert_true(body->box.x == PX(50) && body->vy < 0 && body->vars[7] == -9);
    assert_int_equal(body->pressed, JUMP | HOIST_BUTTON_GAME);
    hoist_world_step(sim->world, NULL, 0, NULL, NULL);
    assert_int_equal(body_of(sim, 5)->held, JUMP | HOIST_BUTTON_GAME);
    assert_int_equal(body_of(sim, 5)->pressed, 0);
}

SIM_TEST(a_command_that_makes_no_sense_does_nothing)
{
    static const HoistCommand senseless[] = {
        {HOIST_COMMAND_ADD_BODY, 0, 0, -1},
        {HOIST_COMMAND_ADD_BODY, HOIST_MAX_BODIES, 0, -1},
        {HOIST_COMMAND_ADD_BODY, 1, -1, -1},
        {HOIST_COMMAND_ADD_BODY, 1, UINT16_MAX + 1, -1},
        {HOIST_COMMAND_KILL, 1},
        {HOIST_COMMAND_TELEPORT, 0, PX(20), PX(49)},
        {HOIST_COMMAND_SET_CHECKPOINT, 0, PX(20), PX(49)},
        {HOIST_COMMAND_RESIZE, 0, 0, 1},
        {HOIST_COMMAND_RESIZE, 0, INT32_MAX, INT32_MIN},
        {HOIST_COMMAND_SET_BODY_VAR, 0, HOIST_BODY_VARS, 1},
        {HOIST_COMMAND_SET_BODY_VAR, 0, -1, 1},
        {HOIST_COMMAND_SET_WORLD_VAR, HOIST_WORLD_VARS, 1},
        {HOIST_COMMAND_REMOVE_PLATFORM, 3},
        {UINT16_MAX, 0, 1, 1, 1},
    };
    sim_set(sim, room);
    uint64_t hash = hoist_world_hash(sim->world);
    for (size_t i = 0; i < sizeof senseless / sizeof *senseless; i++) {
        sim_command(sim, senseless[i]);
        assert_int_equal(hoist_world_hash(sim->world), hash);
    }
}

SIM_TEST(a_teleport_ends_at_rest_and_is_nudged_out_of_walls)
{
    sim_set(sim, room);
    sim_run(sim, 3, RIGHT | JUMP);
    uint32_t warps = sim->body.warps;
    COMMAND(sim, TELEPORT, 0, INT32_MAX, PX(38));
    assert_pixels(sim->right, 128);
    assert_on_tiles_at(sim, 48);
    assert_true(sim->vx == 0 && sim->vy == 0 && sim->body.warps != warps);
}

SIM_TEST(pushes_add_up_to_the_limit_and_letting_go_of_jump_does_not_cut_one)
{
    sim_set(sim, room);
    sim_run(sim, 1, JUMP);
    sim_push(sim, 0, -3);
    sim_run(sim, 1, NONE);
    assert_int_equal(sim->body.vy, PX(-420 - 180 + 2 * 24));
    COMMAND(sim, PUSH, 0, INT32_MAX, INT32_MIN);
    COMMAND(sim, PUSH, 0, INT32_MAX, INT32_MIN);
    assert_int_equal(sim->body.vx, PX(65536));
    assert_int_equal(sim->body.vy, PX(-65536));
}

SIM_TEST(a_frozen_body_stays_where_it_is_until_it_thaws)
{
    sim_set(sim, room);
    sim_put(sim, 34, 16);
    assert_rides(sim, 0);
    COMMAND(sim, FREEZE, 0, 1);
    sim_run(sim, 30, RIGHT | JUMP);
    assert_true(sim->left == 34 && sim->feet == 16 && sim->airborne);
    COMMAND(sim, FREEZE, 0, 0);
    sim_run(sim, 30, NONE);
    assert_on_tiles_at(sim, 48);
}

SIM_TEST(a_kill_goes_to_the_checkpoint_and_a_respawn_resets_it_with_no_death)
{
    sim_set(sim, room);
    COMMAND(sim, SET_CHECKPOINT, 0, PX(60), PX(34));
    COMMAND(sim, KILL, 0);
    assert_true(sim->left == 60 && sim->body.deaths == 1);
    COMMAND(sim, RESPAWN, 0, -1);
    assert_true(sim->left == 34 && sim->body.deaths == 1);
    sim_run(sim, 5, RIGHT);
    COMMAND(sim, KILL, 0);
    assert_pixels(sim->left, 34);
}

SIM_TEST(a_body_grows_about_its_feet_only_where_there_is_room)
{
    sim_set(sim, room);
    sim_put(sim, 100, 48);
    COMMAND(sim, RESIZE, 0, PX(12), PX(16) + 1);
    assert_int_equal(sim->body.box.h, PX(14));
    COMMAND(sim, RESIZE, 0, PX(20), PX(16));
    assert_true(sim->left == 96 && sim->right == 116 && sim->head == 32);
    assert_on_tiles_at(sim, 48);
}

SIM_TEST(a_body_that_has_outgrown_its_checkpoint_comes_back_as_it_was_there)
{
    sim_set(sim, room);
    COMMAND(sim, SET_CHECKPOINT, 0, PX(100), PX(34));
    COMMAND(sim, RESIZE, 0, PX(12), PX(18));
    COMMAND(sim, KILL, 0);
    assert_true(sim->left == 100 && sim->head == 34 && sim->feet == 48);
}

SIM_TEST(a_body_and_its_hash_owe_nothing_to_other_bodies)
{
    uint64_t hashes[2];
    for (int crowded = 0; crowded <= 1; crowded++) {
        sim_set(sim, room);
        for (uint16_t id = 1; crowded && id < HOIST_MAX_BODIES; id++) {
            COMMAND(sim, ADD_BODY, id, 0, -1);
            COMMAND(sim, BUTTONS, id, id);
        }
        sim_run(sim, 50, RIGHT | JUMP);
        hashes[crowded] = hoist_world_body_hash(sim->world, 0);
    }
    assert_int_equal(hashes[0], hashes[1]);
    sim_run(sim, 1, LEFT);
    assert_int_not_equal(hoist_world_body_hash(sim->world, 0), hashes[0]);
}

SIM_TEST(queries_list_what_overlaps_in_order_and_within_their_capacity)
{
    const HoistBox everywhere = {INT32_MIN / 2, INT32_MIN / 2, INT32_MAX, INT32_MAX};
    uint16_t found[4] = {0};
    sim_set(sim, room);
    COMMAND(sim, ADD_BODY, 9, 0, -1);
    assert_int_equal(hoist_world_bodies_in(sim->world, everywhere, found, 4), 2);
    assert_int_equal(found[1], 9);
    assert_int_equal(hoist_world_bodies_in(sim->world, everywhere, found, 1), 1);
    assert_int_equal(
        hoist_world_bodies_in(sim->world, (HoistBox){PX(14), 0, PX(20), PX(99)}, found, 4), 0);

    assert_int_equal(hoist_world_platforms_in(sim->world, everywhere, found, 2), 2);
    assert_true(found[0] == 0 && found[1] == 1);
    assert_int_equal(hoist_world_platforms_in(sim->world, everywhere, NULL, 0), 0);
    HoistBox ahead = {PX(20), 0, PX(1), PX(1)};
    assert_int_equal(hoist_world_platforms_in(sim->world, ahead, found, 4), 0);
    sim_run(sim, 5, NONE);
    assert_int_equal(hoist_world_platforms_in(sim->world, ahead, found, 4), 1);
    COMMAND(sim, REMOVE_PLATFORM, 1);
    assert_int_equal(hoist_world_platforms_in(sim->world, ahead, found, 4), 0);
    assert_false(sim_has_platform(sim, 3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AS_DRAWN(bodies_take_the_spawns_in_turn_and_are_kept_in_order_of_id),
        AS_DRAWN(one_frame_can_add_a_body_and_command_it),
        AS_DRAWN(a_command_that_makes_no_sense_does_nothing),
        AS_DRAWN(a_teleport_ends_at_rest_and_is_nudged_out_of_walls),
        AS_DRAWN(pushes_add_up_to_the_limit_and_letting_go_of_jump_does_not_cut_one),
        AS_DRAWN(a_frozen_body_stays_where_it_is_until_it_thaws),
        AS_DRAWN(a_kill_goes_to_the_checkpoint_and_a_respawn_resets_it_with_no_death),
        AS_DRAWN(a_body_grows_about_its_feet_only_where_there_is_room),
        AS_DRAWN(a_body_that_has_outgrown_its_checkpoint_comes_back_as_it_was_there),
        AS_DRAWN(a_body_and_its_hash_owe_nothing_to_other_bodies),
        AS_DRAWN(queries_list_what_overlaps_in_order_and_within_their_capacity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
