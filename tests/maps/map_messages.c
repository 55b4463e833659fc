#include "tests/maps/map_messages.h"

#include "shared/base/text.h"

void assert_refused_sized(const char *text, size_t size, const char *start)
{
    HoistError error = {0};
    assert_null(hoist_map_parse("a.map", text, size, NULL, &error));
    assert_null(hoist_map_parse("a.map", text, size, NULL, NULL));
    assert_true(error.code < 0);
    assert_true(text_is_plain(error.message, strlen(error.message)));
    if (strncmp(error.message, start, strlen(start)) != 0) {
        fail_msg("expected \"%s...\", not \"%s\"", start, error.message);
    }
}

void assert_refused(const char *text, const char *start)
{
    assert_refused_sized(text, strlen(text), start);
}

void assert_warns(const char *text, const char *expected)
{
    Buffer warnings = {0};
    HoistMapOptions options = fixture_options(&warnings);
    hoist_map_destroy(fixture_parse(text, &options));
    assert_string_equal(buffer_text(&warnings), expected);
    buffer_free(&warnings);
}

void assert_repeats_refused(const char *before, const char *item, int count, const char *after,
                            const char *start)
{
    Buffer text = {0};
    buffer_printf(&text, "%s", before);
    for (int i = 0; i < count; i++) {
        buffer_append(&text, item, strlen(item));
    }
    buffer_printf(&text, "%s", after);
    assert_refused(buffer_text(&text), start);
    buffer_free(&text);
}
