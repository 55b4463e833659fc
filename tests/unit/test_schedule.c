#include "server/host/schedule.h"
#include "shared/base/macros.h"
#include "tests/support/check.h"

/* Runs ticks that each take `cost`, as a worker does. Returns how many were skipped. */
static int64_t work(Schedule *schedule, HoistTime *now, HoistTime cost, HoistTime duration)
{
    int64_t skipped = 0;
    for (HoistTime end = *now + duration; *now < end; *now += cost) {
        *now = MAX(*now, schedule_due(schedule) + 700); /* a timer is never quite on time */
        skipped += schedule_skip(schedule, *now);
        assert_true(*now - schedule_due(schedule) <=
                    (SCHEDULE_BEHIND_MAX + 1) * SECOND / HOIST_TICK_RATE);
        schedule_ticked(schedule, *now, *now + cost);
    }
    return skipped;
}

TEST(an_hour_has_exactly_its_ticks)
{
    HoistTime now = 12345;
    Schedule schedule = schedule_start(now);
    assert_int_equal(work(&schedule, &now, 3 * MILLISECOND, 3600 * SECOND), 0);
    assert_int_equal(schedule.ticks, 3600 * HOIST_TICK_RATE + 1);
    assert_false(schedule.overloaded);
}

TEST(a_short_stall_is_caught_up_and_a_long_one_skipped)
{
    HoistTime now = 0;
    Schedule schedule = schedule_start(now);
    now += 150 * MILLISECOND;
    assert_int_equal(work(&schedule, &now, MILLISECOND, SECOND), 0);
    now += 5 * SECOND;
    assert_in_range(work(&schedule, &now, MILLISECOND, SECOND / 2), 298, 300);
    for (int i = 0; i < 10; i++) {
        assert_false(schedule.overloaded);
        work(&schedule, &now, MILLISECOND, SECOND / 2);
    }
}

TEST(overload_begins_and_ends_within_seconds)
{
    HoistTime now = 0;
    Schedule schedule = schedule_start(now);
    work(&schedule, &now, 14 * MILLISECOND, 10 * SECOND);
    assert_false(schedule.overloaded);
    assert_true(work(&schedule, &now, 25 * MILLISECOND, 3 * SECOND) > 30);
    assert_true(schedule.overloaded);
    work(&schedule, &now, 14 * MILLISECOND, 10 * SECOND);
    assert_true(schedule.overloaded);
    work(&schedule, &now, 10 * MILLISECOND, 4 * SECOND);
    assert_false(schedule.overloaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_has_exactly_its_ticks),
        cmocka_unit_test(a_short_stall_is_caught_up_and_a_long_one_skipped),
        cmocka_unit_test(overload_begins_and_ends_within_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
