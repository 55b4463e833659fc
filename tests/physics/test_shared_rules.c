/* What a game can build with shared rules, and what it cannot break. */
#include "tests/physics/stage.h"

enum { DASH = HOIST_BUTTON_GAME, AIR_JUMPS = 0, COINS = 1, TAKEN = 0 };

static const char field[] = "[zone coin]\n"
                            "at = 2 0\n"
                            "[platform gate]\n"
                            "kind = solid\n"
                            "size = 1 1\n"
                            "at = 7 0\n"
                            "[grid]\n"
                            "S...........\n"
                            "############\n";

static void set_rules(Stage *stage, void (*steer)(HoistStep *, HoistBody *),
                      void (*react)(HoistStep *, const HoistEvent *))
{
    stage_set_with_rules(stage, field, &(HoistRules){sizeof(HoistRules), "test", 1, steer, react});
}

static void steer_an_acrobat(HoistStep *step, HoistBody *body)
{
    if (hoist_step_can_jump(step)) {
        body->vars[AIR_JUMPS] = 1;
    } else if ((body->pressed & HOIST_BUTTON_JUMP) && body->vars[AIR_JUMPS] > 0) {
        body->vars[AIR_JUMPS]--;
        hoist_step_jump(step, body,
                        hoist_map_tuning(hoist_world_map(hoist_step_world(step)))->jump_speed);
    }
    hoist_step_steer(step, body);
    if (body->pressed & DASH) {
        body->vx = body->facing * 480 * HOIST_PIXEL;
    }
}

STAGE_TEST(rules_that_only_call_the_default_steering_change_nothing)
{
    uint64_t hashes[2];
    for (int ruled = 0; ruled <= 1; ruled++) {
        set_rules(stage, ruled ? hoist_step_steer : NULL, NULL);
        stage_run(stage, 7, RIGHT | JUMP);
        stage_run(stage, 7, LEFT);
        hashes[ruled] = hoist_world_hash(stage->world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

STAGE_TEST(a_double_jump_is_a_second_whole_jump_and_there_is_no_third)
{
    set_rules(stage, steer_an_acrobat, NULL);
    for (int jump = 1; jump <= 2; jump++) {
        double feet = stage->feet;
        stage_run(stage, 17, JUMP);
        assert_int_equal((int)(feet - stage->feet), 57);
        stage_run(stage, 1, NONE);
    }
    stage_run(stage, 1, JUMP);
    assert_true(stage->vy > 0);
}

STAGE_TEST(a_dash_outruns_run_speed_and_fades)
{
    set_rules(stage, steer_an_acrobat, NULL);
    stage_run(stage, 1, RIGHT | DASH);
    assert_pixels(stage->left, 10);
    stage_run(stage, 14, RIGHT);
    assert_true(stage->vx > 2);
    stage_run(stage, 1, RIGHT);
    assert_pixels(stage->vx, 2);
}

/* The zone is a coin that can be taken once, and a switch that opens the gate. */
static void take_coin(HoistStep *step, const HoistEvent *event)
{
    const HoistWorld *world = hoist_step_world(step);
    if (event->type == HOIST_EVENT_ZONE && !hoist_world_var(world, TAKEN)) {
        int32_t coins = hoist_world_body(world, event->body)->vars[COINS];
        hoist_step_command(step, (HoistCommand){HOIST_COMMAND_SET_WORLD_VAR, TAKEN, 1});
        hoist_step_command(
            step, (HoistCommand){HOIST_COMMAND_SET_BODY_VAR, event->body, COINS, coins + 1});
        hoist_step_command(step, (HoistCommand){HOIST_COMMAND_REMOVE_PLATFORM, 0});
    }
}

STAGE_TEST(a_coin_goes_to_the_lower_seat_of_a_tie_and_a_switch_opens_a_gate)
{
    set_rules(stage, NULL, take_coin);
    stage_command(stage, (HoistCommand){HOIST_COMMAND_ADD_BODY, 1, 0, -1});
    stage_command(stage, (HoistCommand){HOIST_COMMAND_BUTTONS, 1, RIGHT});
    stage_run(stage, 120, RIGHT);
    assert_int_equal(stage_count(stage, HOIST_EVENT_ZONE), 2);
    assert_int_equal(stage->body.vars[COINS], 1);
    assert_int_equal(hoist_world_body(stage->world, 1)->vars[COINS], 0);
    assert_pixels(stage->right, 192);
}

static void kill_for_ever(HoistStep *step, const HoistEvent *event)
{
    hoist_step_command(step, (HoistCommand){HOIST_COMMAND_KILL, event->body});
}

STAGE_TEST(rules_that_answer_each_death_with_another_come_to_an_end)
{
    set_rules(stage, NULL, kill_for_ever);
    stage_run(stage, 15, RIGHT);
    assert_int_equal(stage->body.deaths, HOIST_MAX_KILLS);
    assert_int_equal(stage_count(stage, HOIST_EVENT_DIED), HOIST_MAX_KILLS);
    assert_last_event(stage, HOIST_EVENT_DIED, HOIST_DEATH_KILLED);
}

static void steer_wildly(HoistStep *step, HoistBody *body)
{
    hoist_step_command(step, (HoistCommand){HOIST_COMMAND_REMOVE_BODY, 0});
    *body = (HoistBody){.id = 999, .vx = INT32_MAX, .vy = INT32_MAX, .platform = 77, .facing = -9};
    hoist_step_steer(step, body);
    hoist_step_jump(step, body, INT32_MIN);
    body->vy = INT32_MIN;
}

static void steer_from_react(HoistStep *step, const HoistEvent *event)
{
    HoistBody body = {.id = event->body};
    hoist_step_steer(step, &body);
    hoist_step_jump(step, &body, 1);
    assert_true(body.vy == 0 && !hoist_step_can_jump(step));
}

STAGE_TEST(rules_cannot_break_a_body_or_pass_the_limit_of_speed)
{
    set_rules(stage, steer_wildly, steer_from_react);
    stage_run(stage, 1, NONE);
    assert_int_equal(stage_count(stage, HOIST_EVENT_ZONE), 1);
    assert_pixels(stage->right, 112);
    assert_int_equal(stage->body.vy, -65536 * HOIST_PIXEL);
    assert_true(stage->body.facing == -1 && stage->body.platform == -1);
    stage_run(stage, 3000, NONE);
    assert_pixels(stage->head, -2097152);
}

STAGE_TEST(rules_must_give_their_size)
{
    stage_set(stage, field);
    assert_null(hoist_world_create(&stage->map, &(HoistRules){.steer = steer_wildly}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        AS_DRAWN(rules_that_only_call_the_default_steering_change_nothing),
        AS_DRAWN(a_double_jump_is_a_second_whole_jump_and_there_is_no_third),
        AS_DRAWN(a_dash_outruns_run_speed_and_fades),
        AS_DRAWN(a_coin_goes_to_the_lower_seat_of_a_tie_and_a_switch_opens_a_gate),
        AS_DRAWN(rules_that_answer_each_death_with_another_come_to_an_end),
        AS_DRAWN(rules_cannot_break_a_body_or_pass_the_limit_of_speed),
        AS_DRAWN(rules_must_give_their_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
