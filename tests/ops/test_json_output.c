#include <math.h>

#include "shared/json/json_output.h"
#include "shared/maps/level/decimal.h"
#include "tests/support/check.h"

static void assert_written(json_t *value, const char *expected)
{
    Buffer out = {0};
    json_append(&out, value, JSON_COMPACT);
    assert_false(out.failed);
    assert_string_equal(buffer_text(&out), expected);
    buffer_free(&out);
}

TEST(text_is_kept_and_broken_bytes_are_replaced)
{
    assert_written(json_text("Zoë \"\\\n"), "\"Zoë \\\"\\\\\\n\"");
    assert_written(json_text("é\xff!"), "\"é\ufffd!\"");
    assert_written(json_text(NULL), "\"\"");
}

TEST(characters_that_steer_a_terminal_are_escaped)
{
    assert_written(json_text("\x1b[2J"), "\"\\u001B[2J\"");
    assert_written(json_text("\xc2\x9b"), "\"\\u009B\"");
    assert_written(json_text("a\xe2\x80\xa8"), "\"a\\u2028\"");
}

TEST(numbers_have_no_needless_digits)
{
    assert_written(json_decimal(12), "12");
    assert_written(json_decimal(0.1), "0.1");
    assert_written(json_decimal(-77.796875), "-77.796875");
    assert_written(json_decimal(NAN), "null");
}

TEST(pixels_are_exact_from_the_smallest_to_the_largest)
{
    for (HoistUnits units = 0; units <= HOIST_PIXEL; units++) {
        const HoistUnits cases[] = {units, -units, INT32_MAX - units, INT32_MIN + units};
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            assert_written(json_pixels(cases[i]), decimal_pixels(cases[i]).text);
        }
    }
}

TEST(a_stream_lays_out_members_and_items)
{
    Buffer out = {0};
    JsonStream top = json_stream_object(&out, "\n", 0);
    json_stream_members(&top, json_pack("{si,s[ii]}", "a", 1, "b", 2, 3));
    JsonStream list = json_stream_array_member(&top, "c", "\n ");
    json_stream_item(&list, json_true());
    json_stream_item(&list, json_null());
    json_stream_end(&list);
    json_stream_end(&top);
    assert_string_equal(buffer_text(&out),
                        "{\n\"a\": 1,\n\"b\": [2, 3],\n\"c\": [\n true,\n null]}");
    buffer_free(&out);
}

TEST(a_value_that_could_not_be_made_fails_the_buffer)
{
    Buffer out = {0};
    json_t *list = json_with_item(json_with_item(json_array(), NULL), json_integer(1));
    json_append(&out, json_with_member(json_object(), "list", list), 0);
    assert_true(out.failed);
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_kept_and_broken_bytes_are_replaced),
        cmocka_unit_test(characters_that_steer_a_terminal_are_escaped),
        cmocka_unit_test(numbers_have_no_needless_digits),
        cmocka_unit_test(pixels_are_exact_from_the_smallest_to_the_largest),
        cmocka_unit_test(a_stream_lays_out_members_and_items),
        cmocka_unit_test(a_value_that_could_not_be_made_fails_the_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
