#include "tests/maps/map_fixture.h"

#include "shared/base/file.h"

const char every_key_level[] = "; Every key for tiles, platforms and triggers.\n"
                               "[map]\n"
                               "name = Caf\xc3\xa9 \xe2\x82\xac ; not part of the name\n"
                               "tile = 16\n"
                               "\n"
                               "[physics]\n"
                               "body = 10 12.5\n"
                               "run_speed = 100\n"
                               "jump_speed = 400\n"
                               "gravity = 1200\n"
                               "max_fall = 500\n"
                               "\n"
                               "[platform lift]\n"
                               "kind = solid\n"
                               "size = 2 0.25\n"
                               "speed = 30\n"
                               "direction = up\n"
                               "range = -1 2\n"
                               "at = 3 1, 6.5 1\n"
                               "color = a0b1c2\n"
                               "\n"
                               "[platform tour]\n"
                               "speed = 60\n"
                               "path = 0 0, 2 0, 2 -1\n"
                               "loop = yes\n"
                               "wait = 0.5\n"
                               "phase = 0.25\n"
                               "ease = sine\n"
                               "crumble = 0.25 2\n"
                               "at = 9 2\n"
                               "\n"
                               "[door 3]\n"
                               "to = 7 2\n"
                               "\n"
                               "[zone 42]\n"
                               "size = 2 1.5\n"
                               "at = 1 0\n"
                               "\n"
                               "[grid]\n"
                               "  .\n"
                               "#\n"
                               "\n"
                               "#S.........==G\n"
                               "#.S......C...3\n"
                               "#####^^^#######\n";

const char every_feature_path[] = SOURCE_DIR "/tests/fuzz/seeds/text_map/every_feature.map";

static void keep_warning(void *user, bool warning, const char *text)
{
    if (warning) {
        buffer_printf(user, "%s\n", text);
    }
}

HoistMapOptions fixture_options(Buffer *warnings)
{
    return (HoistMapOptions){
        .size = sizeof(HoistMapOptions), .report = keep_warning, .user = warnings};
}

HoistMap *fixture_parse(const char *text, const HoistMapOptions *options)
{
    HoistError error;
    HoistMap *map = hoist_map_parse("a.map", text, strlen(text), options, &error);
    if (!map) {
        fail_msg("%s", error.message);
    }
    return map;
}

HoistMap *fixture_every_feature(void)
{
    Buffer text = {0};
    assert_int_equal(file_read(every_feature_path, 1 << 20, &text, NULL), 0);
    HoistMap *map = fixture_parse(buffer_text(&text), NULL);
    buffer_free(&text);
    return map;
}

Buffer fixture_encode(const HoistMap *map)
{
    Buffer bytes = {0};
    size_t size = hoist_map_encode(map, NULL, 0);
    assert_int_equal(hoist_map_encode(map, buffer_extend(&bytes, size), size), size);
    return bytes;
}

void fixture_assert_same(const HoistMap *a, const HoistMap *b)
{
    Buffer first = fixture_encode(a);
    Buffer second = fixture_encode(b);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    buffer_free(&first);
    buffer_free(&second);
}

const HoistObject *fixture_object(const HoistMap *map, HoistRole role, size_t nth)
{
    const HoistObject *object;
    for (size_t i = 0; (object = hoist_map_object(map, i)); i++) {
        if (object->role == role && nth-- == 0) {
            break;
        }
    }
    return object;
}
