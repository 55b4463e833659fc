/* Deaths, checkpoints, and the events of what a body touches. */
#include "shared/base/buffer.h"
#include "tests/physics/stage.h"

static const char *last_touched(const Stage *stage, size_t ago)
{
    return stage->map.objects[stage->events[stage->event_count - 1 - ago].index].info.name;
}

STAGE_TEST(each_kind_of_trigger_fires_once_when_it_is_entered)
{
    static const HoistEventType types[] = {HOIST_EVENT_CHECKPOINT, HOIST_EVENT_ZONE,
                                           HOIST_EVENT_DOOR, HOIST_EVENT_GOAL};
    stage_set(stage, "[zone z]\n"
                     "size = 3 1\n"
                     "at = 2 0\n"
                     "[door 1]\n"
                     "to = cave\n"
                     "[grid]\n"
                     "SC.1G\n"
                     "#####\n");
    stage_run(stage, 100, RIGHT);
    assert_int_equal(stage->event_count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(stage->events[i].type, types[i]);
    }
    assert_string_equal(last_touched(stage, 2), "z");
}

STAGE_TEST(a_body_put_in_a_door_must_leave_it_before_it_fires)
{
    stage_set(stage, "[door 1]\n"
                     "to = cave\n"
                     "[grid]\n"
                     "S..1.\n"
                     "#####\n");
    int32_t door = stage->map.objects[0].info.role == HOIST_ROLE_DOOR ? 0 : 1;
    stage_command(stage, (HoistCommand){HOIST_COMMAND_REMOVE_BODY, 0});
    stage_command(stage, (HoistCommand){HOIST_COMMAND_ADD_BODY, 0, 0, door});
    assert_pixels(stage->left, 50);
    stage_run(stage, 3, RIGHT);
    stage_command(stage, (HoistCommand){HOIST_COMMAND_KILL, 0});
    assert_pixels(stage->left, 50);
    stage_run(stage, 15, LEFT);
    assert_int_equal(stage->event_count, 0);
    stage_run(stage, 20, RIGHT);
    assert_last_event(stage, HOIST_EVENT_DOOR, door);
}

STAGE_TEST(touches_come_in_the_order_of_the_path_and_end_at_a_death)
{
    stage_set(stage, "[physics]\n"
                     "run_speed = 9000\n"
                     "[zone beyond]\n"
                     "at = 7 0\n"
                     "[zone second]\n"
                     "at = 3 0\n"
                     "[zone first]\n"
                     "size = 0.01 1\n"
                     "at = 2 0\n"
                     "[grid]\n"
                     "S...C.^.C.\n"
                     "##########\n");
    stage_push(stage, 150, 0);
    stage_run(stage, 1, RIGHT);
    assert_int_equal(stage->event_count, 4);
    assert_string_equal(last_touched(stage, 3), "first");
    assert_string_equal(last_touched(stage, 2), "second");
    assert_last_event(stage, HOIST_EVENT_DIED, HOIST_DEATH_HAZARD);
    assert_pixels(stage->left, 66);
    assert_pixels(stage->vx, 0);
    assert_on_tiles_at(stage, 16);
}

STAGE_TEST(a_carry_touches_what_it_passes)
{
    stage_set(stage, "[platform dart]\n"
                     "speed = 3840\n"
                     "direction = right\n"
                     "range = 0 9\n"
                     "at = 0 1\n"
                     "[grid]\n"
                     "S.G...^...\n"
                     "..........\n");
    stage_run(stage, 1, NONE);
    assert_int_equal(stage_count(stage, HOIST_EVENT_GOAL), 1);
    assert_pixels(stage->left, 66);
    stage_run(stage, 1, NONE);
    assert_last_event(stage, HOIST_EVENT_DIED, HOIST_DEATH_HAZARD);
}

STAGE_TEST(standing_flush_with_a_hazard_is_safe_and_being_put_in_one_is_not)
{
    stage_set(stage, "[grid]\n"
                     "S^\n"
                     "##\n");
    stage_put(stage, 4, 16);
    stage_run(stage, 9, NONE);
    assert_int_equal(stage->body.deaths, 0);
    stage_put(stage, 4 + UNIT, 16);
    stage_run(stage, 1, NONE);
    assert_int_equal(stage->body.deaths, 1);
}

STAGE_TEST(a_body_dies_once_it_is_wholly_below_the_map)
{
    stage_set(stage, WEIGHTLESS "[zone abyss]\n"
                                "at = 1 3\n"
                                "[grid]\n"
                                "S.\n"
                                "#.\n");
    stage_put(stage, 18, 46 - UNIT);
    stage_run(stage, 5, NONE);
    assert_int_equal(stage->body.deaths, 0);
    uint32_t warps = stage->body.warps;
    stage_push(stage, 0, 30);
    stage_run(stage, 1, NONE);
    assert_int_equal(stage->event_count, 1);
    assert_last_event(stage, HOIST_EVENT_DIED, HOIST_DEATH_FELL);
    assert_on_tiles_at(stage, 16);
    assert_int_not_equal(stage->body.warps, warps);
}

STAGE_TEST(of_too_many_touches_in_a_tick_the_first_count)
{
    Buffer text = {0};
    for (int i = 40; i > 0; i--) {
        buffer_printf(&text, "[zone z%d]\nat = 0 1.%02d\n", i, i);
    }
    buffer_printf(&text, "[grid]\nS\n.\n.\n");
    stage_set(stage, buffer_text(&text));
    buffer_free(&text);
    stage_push(stage, 0, 10);
    stage_run(stage, 1, NONE);
    assert_int_equal(stage->event_count, HOIST_MAX_TOUCHES);
    assert_string_equal(last_touched(stage, 0), "z16");
}

STAGE_TEST(a_wide_body_comes_back_clear_of_the_wall_beside_its_checkpoint)
{
    stage_set(stage, "[physics]\n"
                     "body = 24 14\n"
                     "[grid]\n"
                     ".S..C#\n"
                     "######\n");
    stage_run(stage, 60, RIGHT);
    stage_run(stage, 20, LEFT);
    stage_command(stage, (HoistCommand){HOIST_COMMAND_KILL, 0});
    assert_pixels(stage->right, 80);
    assert_on_tiles_at(stage, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERY_WAY(each_kind_of_trigger_fires_once_when_it_is_entered),
        EVERY_WAY(a_body_put_in_a_door_must_leave_it_before_it_fires),
        EVERY_WAY(touches_come_in_the_order_of_the_path_and_end_at_a_death),
        EVERY_WAY(a_carry_touches_what_it_passes),
        EVERY_WAY(standing_flush_with_a_hazard_is_safe_and_being_put_in_one_is_not),
        EVERY_WAY(a_body_dies_once_it_is_wholly_below_the_map),
        EVERY_WAY(of_too_many_touches_in_a_tick_the_first_count),
        EVERY_WAY(a_wide_body_comes_back_clear_of_the_wall_beside_its_checkpoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
