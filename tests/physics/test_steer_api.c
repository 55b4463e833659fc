/* What a game's `steer` can build on slopes, ladders, walls, materials, the dash and crates. */
#include "tests/physics/hills.h"

enum { SPECIAL = HOIST_BUTTON_GAME, GAME_BUTTONS = 0xfff * HOIST_BUTTON_GAME };

/* The vars in which `steer_and_note` leaves what it was told. */
enum { WALLS, GRADIENT, BOUNCE, BELT, GRIP, CAN_JUMP, HELD, PRESSED };

static void set_steered(SimFixture *sim, void (*steer)(HoistStep *, HoistBody *), const char *map)
{
    sim_set_with_rules(sim, map, &(HoistRules){sizeof(HoistRules), "test", 1, steer, NULL});
}

/* 1 as drawn, and -1 mirrored. */
static int rightward(const SimFixture *sim)
{
    return sim->way & SIM_MIRRORED ? -1 : 1;
}

static void steer_and_note(HoistStep *step, HoistBody *body)
{
    const HoistMaterial *material = hoist_step_material(step);
    body->vars[WALLS] = (int32_t)hoist_step_walls(step);
    body->vars[GRADIENT] = hoist_step_gradient(step);
    body->vars[BOUNCE] = material->bounce;
    body->vars[BELT] = material->belt;
    body->vars[GRIP] = material->grip;
    body->vars[CAN_JUMP] = hoist_step_can_jump(step);
    body->vars[HELD] = body->held;
    body->vars[PRESSED] = (int32_t)body->pressed;
    hoist_step_steer(step, body);
}

/* What `steer` is told about a body in this place. */
static int32_t note_at(SimFixture *sim, double left, double feet, int var)
{
    sim_put(sim, left, feet);
    sim_run(sim, 1, NONE);
    return sim->body.vars[var];
}

static const char playground[] = COLLIDING "air_jumps = 1\n"
                                           "wall_slide = 90\n"
                                           "wall_jump = 150 380\n"
                                           "dash = 360 0.15\n"
                                           "step_up = 4\n"
                                           "[tile j]\n"
                                           "bounce = 400\n"
                                           "[tile >]\n"
                                           "belt = 50\n"
                                           "grip = 0.5\n"
                                           "[grid]\n"
                                           "#.....H.......#\n"
                                           "#.....H.......#\n"
                                           "#SB./#H`..B...#\n"
                                           "########>>>>j##\n";

static unsigned mash(int tick)
{
    return (tick % 300 < 200 ? RIGHT : LEFT) | (tick % 31 > 22 ? JUMP : NONE) |
           (tick % 53 == 50 ? DASH : NONE) | (tick % 90 > 50 ? UP : NONE);
}

SIM_TEST(rules_that_ask_and_then_steer_as_usual_change_no_motion)
{
    set_steered(sim, steer_and_note, playground);
    sim_set(sim_twin(sim), playground);
    for (int tick = 0; tick < 900; tick++) {
        sim_run_with_twin(sim, 1, mash(tick));
        assert_same_as_twin(sim);
        for (int i = 0; i < 2; i++) {
            SimBody crate = sim_body(sim->twin, CRATE(i));
            assert_body_at(sim, CRATE(i), crate.left, crate.feet);
        }
    }
}

SIM_TEST(the_games_twelve_buttons_reach_steer_and_move_nothing)
{
    set_steered(sim, steer_and_note, playground);
    sim_set(sim_twin(sim), playground);
    unsigned before = NONE;
    for (int tick = 0; tick < 600; tick++) {
        unsigned game = tick % 13 < 12 ? (unsigned)SPECIAL << tick % 13 : GAME_BUTTONS;
        sim_run(sim, 1, mash(tick) | game);
        sim_run(sim->twin, 1, mash(tick));
        assert_same_as_twin(sim);
        assert_int_equal(sim->body.vars[HELD] & GAME_BUTTONS, game);
        assert_int_equal(sim->body.vars[PRESSED] & GAME_BUTTONS, game & ~before);
        before = game;
    }
}

SIM_TEST(the_games_tile_flags_are_neither_set_nor_read)
{
    enum { GAME_FLAGS = 0xf8 };
    sim_set(sim, playground);
    sim_set(sim_twin(sim), playground);
    const HoistGrid *grid = &sim->variant.map.grid;
    for (int32_t i = 0; i < grid->columns * grid->rows; i++) {
        assert_int_equal(grid->tiles[i] & GAME_FLAGS, 0);
        ((uint8_t *)grid->tiles)[i] |= GAME_FLAGS;
    }
    for (int tick = 0; tick < 600; tick++) {
        sim_run_with_twin(sim, 1, mash(tick));
        assert_same_as_twin(sim);
    }
}

SIM_TEST(steer_is_told_which_sides_touch_a_wall)
{
    set_steered(sim, steer_and_note,
                "[physics]\n"
                "body = 16 14\n"
                "[grid]\n"
                "S..#.#..B\n"
                "#########\n");
    int right = rightward(sim) > 0 ? HOIST_SIDE_RIGHT : HOIST_SIDE_LEFT;
    int both = HOIST_SIDE_LEFT | HOIST_SIDE_RIGHT;
    assert_int_equal(note_at(sim, 32, 10, WALLS), right);
    assert_int_equal(note_at(sim, 32 - UNIT, 10, WALLS), 0);
    assert_int_equal(note_at(sim, 64, 10, WALLS), both);
    assert_int_equal(note_at(sim, 96, 10, WALLS), both - right);
    assert_int_equal(note_at(sim, 0, 10, WALLS), 0);
    assert_int_equal(note_at(sim, 112, 10, WALLS), 0);
}

SIM_TEST(steer_is_told_the_gradient_of_the_ground)
{
    set_steered(sim, steer_and_note,
                "[grid]\n"
                "S./##````.\n"
                "##########\n");
    int way = rightward(sim);
    assert_int_equal(note_at(sim, 2, 16, GRADIENT), 0);
    assert_int_equal(note_at(sim, 26, 10, GRADIENT), way * 65536);
    assert_int_equal(note_at(sim, 26, 9, GRADIENT), 0);
    assert_int_equal(note_at(sim, 40, 0, GRADIENT), 0);
    assert_int_equal(note_at(sim, 96, 4, GRADIENT), way * -16384);
    assert_int_equal(note_at(sim, 108, 7, GRADIENT), way * -16384);
}

SIM_TEST(steer_is_told_the_material_under_the_body)
{
    set_steered(sim, steer_and_note,
                "[tile j]\n"
                "bounce = 400\n"
                "[platform belt]\n"
                "belt = 50\n"
                "at = 4 1\n"
                "[slope]\n"
                "grip = 0.25\n"
                "points = 0 0, 2 -1\n"
                "at = 6 1\n"
                "[grid]\n"
                "S.......\n"
                "##j#.###\n");
    assert_int_equal(note_at(sim, 2, 16, GRIP), HOIST_FULL_GRIP);
    assert_int_equal(note_at(sim, 34, 16, BOUNCE), 400 * HOIST_PIXEL);
    assert_int_equal(note_at(sim, 34, 10, BOUNCE), 0);
    assert_int_equal(note_at(sim, 66, 16, BELT), rightward(sim) * 50 * HOIST_PIXEL);
    assert_int_equal(note_at(sim, 100, 8, GRIP), HOIST_FULL_GRIP / 4);
}

static void steer_with_own_dash(HoistStep *step, HoistBody *body)
{
    if (body->pressed & SPECIAL) {
        hoist_step_dash(step, body, 480 * HOIST_PIXEL, 5);
    } else if (body->pressed & DOWN) {
        hoist_step_dash(step, body, 0, 0);
    }
    hoist_step_steer(step, body);
}

SIM_TEST(a_game_starts_and_ends_its_own_dash_on_a_map_that_has_none)
{
    set_steered(sim, steer_with_own_dash, hill_free_floor);
    sim_run(sim, 1, RIGHT);
    sim_put(sim, 2, 0);
    for (int tick = 1; tick <= 5; tick++) {
        sim_run(sim, 1, RIGHT | SPECIAL);
        assert_body_at(sim, 0, 2 + 8 * tick, 0);
    }
    sim_run(sim, 1, RIGHT);
    assert_true(sim->vx == 2 && sim->feet > 0);

    sim_run(sim, 2, RIGHT | SPECIAL);
    assert_int_equal(sim->body.dash_ticks, 4);
    sim_run(sim, 1, RIGHT | DOWN);
    assert_int_equal(sim->body.dash_ticks, 0);
    assert_pixels(sim->vy, 0.4);
}

static void steer_with_wild_dashes(HoistStep *step, HoistBody *body)
{
    static const int32_t values[] = {INT32_MIN, -1, INT32_MAX};
    HoistTick tick = hoist_world_tick(hoist_step_world(step));
    hoist_step_dash(step, body, values[tick % 3], values[tick / 3 % 3]);
    hoist_step_steer(step, body);
}

SIM_TEST(a_dash_out_of_range_leaves_a_world_that_can_be_saved)
{
    set_steered(sim, steer_with_wild_dashes, hills[0]);
    set_steered(sim_twin(sim), steer_with_wild_dashes, hills[0]);
    for (int tick = 0; tick < 18; tick++) {
        sim_run(sim, 1, NONE);
        assert_on_ground(sim, 0);
        uint8_t bytes[1024];
        size_t size = hoist_world_encode(sim->world, bytes, sizeof bytes);
        assert_int_equal(hoist_world_decode(sim->twin->world, bytes, size, NULL), 0);
        assert_int_equal(hoist_world_hash(sim->twin->world), hoist_world_hash(sim->world));
    }
}

static void steer_with_renewal(HoistStep *step, HoistBody *body)
{
    if (body->pressed & SPECIAL) {
        hoist_step_renew(step, body);
    }
    hoist_step_steer(step, body);
}

SIM_TEST(a_game_gives_back_the_air_jumps_and_the_dash_at_once)
{
    for (int renewed = 0; renewed <= 1; renewed++) {
        set_steered(sim, steer_with_renewal, playground);
        sim_put(sim, 100, -200);
        sim_run(sim, 1, JUMP);
        sim_run(sim, 10, DASH);
        sim_run(sim, 1, renewed ? SPECIAL : NONE);
        sim_run(sim, 1, JUMP);
        assert_int_equal(sim->vy < 0, renewed);
        sim_run(sim, 1, DASH);
        assert_int_equal(sim->body.dash_ticks, renewed ? 9 : 0);
    }
}

static void steer_with_own_jump(HoistStep *step, HoistBody *body)
{
    if (body->pressed & SPECIAL) {
        hoist_step_jump(step, body, 300 * HOIST_PIXEL);
    }
    steer_and_note(step, body);
}

SIM_TEST(a_games_jump_lets_go_of_a_ladder_and_ends_a_dash)
{
    static const unsigned moves[] = {UP, DASH};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        set_steered(sim, steer_with_own_jump, playground);
        sim_put(sim, 98, 30);
        sim_run(sim, 2, moves[i]);
        assert_int_equal(sim->body.vars[CAN_JUMP], moves[i] == UP);
        for (int tick = 1; tick <= 10; tick++) {
            sim_run(sim, 1, moves[i] | SPECIAL);
            assert_int_equal(sim->body.vy, (24 * tick - 300) * HOIST_PIXEL);
            assert_true(sim->airborne && sim->body.dash_ticks == 0);
        }
    }
}

/* Crates creep toward the far side of the map, and count their ticks. */
static void steer_creeping_crates(HoistStep *step, HoistBody *body)
{
    hoist_step_steer(step, body);
    if (body->crate) {
        if (body->vars[0]++ == 0) {
            body->facing = body->box.x < 64 * HOIST_PIXEL ? 1 : -1;
        }
        body->vx = body->facing * 30 * HOIST_PIXEL;
    }
}

SIM_TEST(steer_is_called_once_a_tick_for_a_crate_and_can_move_it)
{
    set_steered(sim, steer_creeping_crates,
                "[grid]\n"
                "SB.//`..\n"
                "########\n");
    sim_put(sim, 18, 0);
    for (int tick = 1; tick <= 180; tick++) {
        sim_run(sim, 1, NONE);
        assert_int_equal(hoist_world_body(sim->world, CRATE(0))->vars[0], tick);
        assert_pixels(sim_body(sim, CRATE(0)).left, 16 + 0.5 * tick);
        assert_on_ground(sim, CRATE(0));
        assert_pixels(sim->left, 18 + 0.5 * tick);
        assert_stands_on(sim, 0, CRATE(0));
    }
}

static void ask_from_react(HoistStep *step, const HoistEvent *event)
{
    HoistBody body = {.id = event->body, .facing = 1, .air_jumps = 1};
    hoist_step_dash(step, &body, HOIST_PIXEL, 5);
    hoist_step_renew(step, &body);
    assert_true(body.dash_ticks == 0 && body.air_jumps == 1);
    assert_int_equal(hoist_step_walls(step), 0);
    assert_int_equal(hoist_step_gradient(step), 0);
    assert_int_equal(hoist_step_material(step)->grip, HOIST_FULL_GRIP);
}

SIM_TEST(the_calls_of_steer_do_nothing_from_react)
{
    sim_set_with_rules(sim, playground,
                       &(HoistRules){sizeof(HoistRules), "test", 1, NULL, ask_from_react});
    sim_put(sim, 58, 30);
    sim_run(sim, 20, NONE);
    assert_int_equal(sim_count(sim, HOIST_EVENT_LANDED), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(rules_that_ask_and_then_steer_as_usual_change_no_motion),
        EVERY_WAY(the_games_twelve_buttons_reach_steer_and_move_nothing),
        EVERY_WAY(the_games_tile_flags_are_neither_set_nor_read),
        EVERY_WAY(steer_is_told_which_sides_touch_a_wall),
        EVERY_WAY(steer_is_told_the_gradient_of_the_ground),
        EVERY_WAY(steer_is_told_the_material_under_the_body),
        EVERY_WAY(a_game_starts_and_ends_its_own_dash_on_a_map_that_has_none),
        EVERY_WAY(a_dash_out_of_range_leaves_a_world_that_can_be_saved),
        EVERY_WAY(a_game_gives_back_the_air_jumps_and_the_dash_at_once),
        EVERY_WAY(a_games_jump_lets_go_of_a_ladder_and_ends_a_dash),
        EVERY_WAY(steer_is_called_once_a_tick_for_a_crate_and_can_move_it),
        EVERY_WAY(the_calls_of_steer_do_nothing_from_react),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
