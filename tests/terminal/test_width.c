#include "client/width/width.h"
#include "tests/support/check.h"

/* No locale is set in this program, so the C library would know none of these. */
TEST(text_is_as_wide_as_a_terminal_draws_it)
{
    assert_int_equal(width_of_text("Zoë"), 3);
    assert_int_equal(width_of_text("Zoe\u0308"), 3);
    assert_int_equal(width_of_text("日本🎮"), 6);
    assert_int_equal(width_of_text("\u0915\u093e"), 2);       /* with a spacing mark */
    assert_int_equal(width_of_text("\u1112\u1161\u11ab"), 2); /* one decomposed syllable */
}

TEST(an_unassigned_code_has_no_known_width)
{
    assert_int_equal(width_of_character(0xfdd0), -1);
    assert_int_equal(width_of_text("\xef\xb7\x90"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_as_wide_as_a_terminal_draws_it),
        cmocka_unit_test(an_unassigned_code_has_no_known_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
