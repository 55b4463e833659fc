#include "shared/base/text.h"
#include "tests/support/check.h"

static bool is_plain(const char *text)
{
    return text_is_plain(text, strlen(text));
}

TEST(every_character_survives_encoding)
{
    for (uint32_t code = 0; code <= 0x10ffff; code++) {
        char bytes[UTF8_MAX];
        uint32_t decoded = 0;
        size_t length = utf8_encode(code, bytes);
        bool surrogate = code >= 0xd800 && code <= 0xdfff;
        assert_int_equal(utf8_decode(bytes, length, &decoded), surrogate ? 0 : length);
        assert_true(surrogate || decoded == code);
    }
}

TEST(controls_and_broken_sequences_are_not_plain)
{
    const char *bad[] = {"\x1b[2J",  "a\nb",     "\x7f", "\xc2\x9b",         "\xe2\x80\xa8",
                         "\xc0\xaf", "\xe2\x82", "\x80", "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(is_plain(bad[i]));
    }
    assert_true(is_plain("Zoë 日本 🎮"));
}

TEST(a_copy_is_plain_and_ends_on_a_whole_character)
{
    char text[6];
    text_copy(text, sizeof text, "a\x1b\xffz");
    assert_string_equal(text, "a??z");
    text_copy(text, sizeof text, "日本");
    assert_string_equal(text, "日");
}

TEST(distance_counts_edits_and_ignores_case)
{
    assert_int_equal(text_distance("Speed", "speed"), 0);
    assert_int_equal(text_distance("sped", "speed"), 1);
    assert_int_equal(text_distance("kitten", "sitting"), 3);
}

TEST(quoted_text_cannot_close_its_own_quotes)
{
    char quotes[2 * QUOTED_MAX] = {0};
    assert_string_equal(text_quote("x' left room 'y").text, "'x\\' left room \\'y'");
    assert_string_equal(text_quote("a\\\n").text, "'a\\\\?'");
    memset(quotes, '\'', sizeof quotes - 1);
    assert_int_equal(strlen(text_quote(quotes).text), 2 * QUOTED_MAX + 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_survives_encoding),
        cmocka_unit_test(controls_and_broken_sequences_are_not_plain),
        cmocka_unit_test(a_copy_is_plain_and_ends_on_a_whole_character),
        cmocka_unit_test(distance_counts_edits_and_ignores_case),
        cmocka_unit_test(quoted_text_cannot_close_its_own_quotes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
