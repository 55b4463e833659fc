#include "server/room/input_queue.h"
#include "tests/support/check.h"

enum { LEFT = HOIST_BUTTON_LEFT, RIGHT = HOIST_BUTTON_RIGHT, JUMP = HOIST_BUTTON_JUMP };

TEST(each_input_is_used_on_its_own_tick)
{
    InputQueue queue = {0};
    const HoistButtons expected[] = {0, RIGHT, RIGHT, RIGHT | JUMP, LEFT, LEFT};
    Input input = {.first = 11, 3, {{RIGHT, 2}, {RIGHT | JUMP, 1}, {LEFT, 1}}};
    assert_int_equal(input_queue_receive(&queue, &input, 10), 0);
    assert_int_equal(queue.receipt.next, 15);
    assert_int_equal(queue.receipt.early, 4);
    for (HoistTick i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(input_queue_take(&queue, 10 + i), expected[i]);
    }
}

TEST(late_taps_are_not_swallowed)
{
    InputQueue queue = {0};
    const HoistButtons expected[] = {JUMP, RIGHT, RIGHT | JUMP, RIGHT, RIGHT};
    Input input = {.first = 1, 5, {{JUMP, 1}, {0, 3}, {RIGHT, 1}, {RIGHT | JUMP, 1}, {RIGHT, 1}}};
    assert_int_equal(input_queue_receive(&queue, &input, 20), 5);
    for (HoistTick i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(input_queue_take(&queue, 20 + i), expected[i]);
    }
}

TEST(repeats_and_stragglers_change_nothing)
{
    InputQueue queue = {0};
    Input older = {.first = 1, 1, {{JUMP, 1}}};
    Input newer = {.first = 1, 2, {{JUMP, 1}, {0, 1}}};
    input_queue_receive(&queue, &newer, 1);
    assert_int_equal(input_queue_take(&queue, 1), JUMP);
    assert_int_equal(input_queue_take(&queue, 2), 0);
    input_queue_receive(&queue, &older, 3);
    input_queue_receive(&queue, &newer, 3);
    assert_int_equal(input_queue_take(&queue, 3), 0);
    assert_int_equal(queue.receipt.heard, 3);
}

TEST(an_input_too_far_ahead_is_ignored)
{
    InputQueue queue = {0};
    input_queue_receive(&queue, &(Input){.first = 11 + INPUT_AHEAD_MAX, 1, {{JUMP, 1}}}, 10);
    assert_int_equal(queue.receipt.next, 0);
    input_queue_receive(&queue, &(Input){.first = 10 + INPUT_AHEAD_MAX, 1, {{JUMP, 1}}}, 10);
    assert_int_equal(queue.receipt.early, INPUT_AHEAD_MAX);
}

TEST(an_overflowing_queue_still_ends_on_the_newest_buttons)
{
    InputQueue queue = {0};
    Input input = {0};
    for (int i = 1; i < INPUT_TICKS_MAX; i++) {
        input_add(&input, (HoistButtons)i);
    }
    input_queue_receive(&queue, &input, 500);
    for (HoistTick tick = 500; tick < 500 + INPUT_CHANGES_MAX; tick++) {
        input_queue_take(&queue, tick);
    }
    assert_int_equal(queue.held, INPUT_TICKS_MAX - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_input_is_used_on_its_own_tick),
        cmocka_unit_test(late_taps_are_not_swallowed),
        cmocka_unit_test(repeats_and_stragglers_change_nothing),
        cmocka_unit_test(an_input_too_far_ahead_is_ignored),
        cmocka_unit_test(an_overflowing_queue_still_ends_on_the_newest_buttons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
