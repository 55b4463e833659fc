/* Decimals go straight to fixed point, and back. */
#include "shared/base/macros.h"
#include "shared/base/random.h"
#include "shared/maps/level/decimal.h"
#include "tests/support/check.h"

static int64_t parsed(const char *text, int64_t scale)
{
    int64_t value = -1;
    assert_true(decimal_parse(text, strlen(text), scale, &value));
    return value;
}

TEST(every_way_to_write_a_number_is_read)
{
    const char *const forms[] = {"1.5", "+1.5", "01.500", "15e-1", ".15E1", "0.015e+2"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_int_equal(parsed(forms[i], 256), 384);
    }
    assert_int_equal(parsed("-2.", 256), -512);
    assert_int_equal(parsed("-0", 256), 0);
}

TEST(rounding_is_to_the_nearest_unit_however_long_the_number)
{
    assert_int_equal(parsed("0.3", 256), 77);
    assert_int_equal(parsed("0.001953125", 256), 1); /* exactly half a unit */
    assert_int_equal(parsed("-0.001953125", 256), -1);
    assert_int_equal(parsed("0.00195312499999999999999999999999", 256), 0);
    assert_int_equal(parsed("0.00833333333333333333333333333333", 60), 0);
    assert_int_equal(parsed("0.00833333333333333333333333333334", 60), 1);
}

TEST(huge_and_tiny_numbers_do_not_overflow)
{
    assert_int_equal(parsed("99999999999999999999999999", INT32_MAX), DECIMAL_HUGE);
    assert_int_equal(parsed("-1e99999999999999999999", 1), -DECIMAL_HUGE);
    assert_int_equal(parsed("1e-99999999999999999999", INT32_MAX), 0);
    assert_int_equal(decimal_narrow(DECIMAL_HUGE), INT32_MAX);
}

TEST(what_is_not_a_number_is_refused)
{
    const char *const forms[] = {"",   "-",  ".",    "1,5", "1.2.3", "1e",
                                 "e1", " 1", "0x10", "nan", "inf",   "--1"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        int64_t value;
        assert_false(decimal_parse(forms[i], strlen(forms[i]), 256, &value));
    }
}

TEST(pixels_are_written_exactly_and_read_back)
{
    assert_string_equal(decimal_format(0, 256).text, "0");
    assert_string_equal(decimal_format(25600, 256).text, "100");
    assert_string_equal(decimal_format(-1, 256).text, "-0.00390625");
    assert_string_equal(decimal_format(INT32_MIN, 256).text, "-8388608");
    Random random = {1};
    for (int i = 0; i < 10000; i++) {
        int32_t units = (int32_t)random_between(&random, INT32_MIN, INT32_MAX);
        assert_int_equal(parsed(decimal_format(units, 256).text, 256), units);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_write_a_number_is_read),
        cmocka_unit_test(rounding_is_to_the_nearest_unit_however_long_the_number),
        cmocka_unit_test(huge_and_tiny_numbers_do_not_overflow),
        cmocka_unit_test(what_is_not_a_number_is_refused),
        cmocka_unit_test(pixels_are_written_exactly_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
