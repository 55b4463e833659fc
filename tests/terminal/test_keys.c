#include "client/terminal/chat_line.h"
#include "client/terminal/controls.h"
#include "client/terminal/key_decoder.h"
#include "shared/base/random.h"
#include "shared/base/text.h"
#include "tests/support/check.h"

enum {
    LEFT = HOIST_BUTTON_LEFT,
    RIGHT = HOIST_BUTTON_RIGHT,
    JUMP = HOIST_BUTTON_JUMP,
    UP = HOIST_BUTTON_UP
};

static KeyDecoder decoder;
static Controls controls;
static ChatLine chat;
static HoistTime now;
static Key keys[512];

static int begin(__attribute__((unused)) void **state)
{
    decoder = (KeyDecoder){0};
    controls = (Controls){0};
    chat = (ChatLine){.open = true};
    now = SECOND;
    controls_tune(&controls, &(HoistTuning){.jump_speed = 420, .gravity = 1440});
    return 0;
}

static size_t decode(const char *bytes)
{
    size_t count = 0;
    for (; *bytes; bytes++) {
        count += key_decode(&decoder, *bytes, now, &keys[count]);
    }
    return count;
}

static HoistButtons press(const char *bytes)
{
    for (size_t i = 0, count = decode(bytes); i < count; i++) {
        controls_key(&controls, &keys[i], now);
    }
    return controls_buttons(&controls, now);
}

static HoistButtons after_ms(int milliseconds)
{
    now += milliseconds * MILLISECOND;
    return controls_buttons(&controls, now);
}

static bool type(const char *bytes)
{
    bool sent = false;
    for (size_t i = 0, count = decode(bytes); i < count; i++) {
        sent |= chat_line_key(&chat, &keys[i]);
    }
    return sent;
}

TEST(every_form_of_a_key_is_decoded)
{
    static const struct {
        const char *bytes;
        Key key;
    } cases[] = {
        {"a", {'a'}},
        {"日", {0x65e5}},
        {"\n", {KEY_ENTER}},
        {"\b", {KEY_BACKSPACE}},
        {"\x03", {'c', KEY_PRESS, true}},
        {"\x1b[A", {KEY_UP}},
        {"\x1bOD", {KEY_LEFT}},
        {"\x1b[4~", {KEY_END}},
        {"\x1b[1;1:2C", {KEY_RIGHT, KEY_REPEAT}},
        {"\x1b[1;129:3B", {KEY_DOWN, KEY_RELEASE}},
        {"\x1b[97;2u", {'A'}},
        {"\x1b[47;2u", {'?'}},
        {"\x1b[99;69u", {'c', KEY_PRESS, true}},
        {"\x1b[1092::97;1:3u", {'a', KEY_RELEASE}}, /* Russian */
        {"\x1b[1092:1060:97;2u", {'A'}},
        {"\x1b[1089::99;5u", {'c', KEY_PRESS, true}},
        {"\x1b[55:63;2u", {'?'}},
        {"\x1b[97::113u", {'a'}}, /* French */
        {"\x1b[61:43;2u", {'+'}},
        {"\x1b[27u", {KEY_ESCAPE}},
        {"\x1b[57418u", {KEY_RIGHT}},
        {"\x1b[?11u", {KEY_HAS_RELEASES}},
        {"\x1b[O", {KEY_FOCUS_LOST}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(decode(cases[i].bytes), 1);
        assert_int_equal(keys[0].code, cases[i].key.code);
        assert_int_equal(keys[0].action, cases[i].key.action);
        assert_int_equal(keys[0].control, cases[i].key.control);
    }
}

static uint32_t command_of(const char *bytes)
{
    return decode(bytes) == 1 ? key_command(&keys[0]) : 0;
}

TEST(each_layout_reaches_the_commands)
{
    static const struct {
        const char *layout, *bytes;
        uint32_t command;
    } cases[] = {
        {"Hebrew", "\x1b[39::119u", 'w'},
        {"Hebrew", "\x1b[47::113u", 'q'},
        {"Hebrew, Shift", "\x1b[39:87:119;2u", 'w'},
        {"Hebrew, Shift", "\x1b[46:63:47;2u", '?'},
        {"Hebrew", "\x1b[1509::46u", '.'},
        {"Greek", "\x1b[59::113u", 'q'},
        {"Greek, Shift", "\x1b[59:58:113;2u", 'q'},
        {"Greek, Caps Lock", "\x1b[962::119;65u", 'w'},
        {"Arabic, Shift", "\x1b[1610:93:100;2u", 'd'},
        {"Russian, Shift", "\x1b[1102:1070:46;2u", '.'},
        {"AZERTY, Shift", "\x1b[59:46:44;2u", '.'},
        {"AZERTY", "\x1b[59::44u", ';'},
        {"AZERTY", "\x1b[44::109u", ','},
        {"AZERTY, Shift", "\x1b[38:49:49;2u", '1'},
        {"AZERTY, Shift", "\x1b[45:54:54;2u", '6'},
        {"AZERTY, Shift", "\x1b[233:50:50;2u", '2'},
        {"German, Shift", "\x1b[48:61;2u", '='},
        {"German, Shift", "\x1b[223:63:45;2u", '?'},
        {"Dvorak", "\x1b[39::113u", '\''},
        {"Dvorak", "\x1b[44::119u", ','},
        {"Dvorak", "\x1b[59::122u", ';'},
        {"Dvorak", "\x1b[119::44u", 'w'},
        {"Colemak", "\x1b[59::112u", ';'},
        {"US, both locks", "\x1b[119;193u", 'w'},
        {"US, Shift and Caps Lock", "\x1b[119:87;66u", 'w'},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        decoder = (KeyDecoder){0};
        if (command_of(cases[i].bytes) != cases[i].command) {
            fail_msg("%s: CSI %s is not '%c'", cases[i].layout, cases[i].bytes + 2,
                     (char)cases[i].command);
        }
    }
}

TEST(the_semicolon_of_programmer_dvorak_is_not_taken_for_the_greek_q)
{
    assert_int_equal(command_of("\x1b[100::104u"), 'd');
    assert_int_equal(command_of("\x1b[59::113u"), ';');
    assert_int_equal(command_of("\x1b[948::100u"), 'd');
    assert_int_equal(command_of("\x1b[59::113u"), 'q');
}

TEST(the_keypad_acts_as_the_keys_that_it_shows)
{
    static const struct {
        const char *bytes;
        uint32_t command;
    } cases[] = {
        {"\x1b[57413u", '+'},       {"\x1b[57412;129u", '-'},  {"\x1b[57399;129u", '0'},
        {"\x1b[57408;129u", '9'},   {"\x1b[57409;129u", '.'},  {"\x1b[57416;129u", ','},
        {"\x1b[57414u", KEY_ENTER}, {"\x1b[57415u", '='},      {"\x1b[57417u", KEY_LEFT},
        {"\x1b[57420u", KEY_DOWN},  {"\x1b[57423u", KEY_HOME}, {"\x1b[57424u", KEY_END},
        {"\x1b[57421u", 0},         {"\x1b[57425u", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(command_of(cases[i].bytes), cases[i].command);
    }
}

TEST(a_key_is_released_even_if_shift_or_num_lock_has_changed_what_it_types)
{
    assert_int_equal(press("\x1b[?15u\x1b[57417u\x1b[39::119u"), LEFT | JUMP | UP);
    assert_int_equal(press("\x1b[57403;129:3u"), JUMP | UP);
    assert_int_equal(press("\x1b[39:87:119;2:3u"), 0);
    assert_int_equal(press("\x1b[1610::100u"), RIGHT);
    assert_int_equal(press("\x1b[1610:43:100;2:3u"), 0);
}

TEST(unknown_and_broken_input_is_skipped_whole)
{
    const char *junk[] = {"\x1b[?62;22c",
                          "\x1b[?1u",
                          "\x1b[57441;2u",
                          "\x1b[15~",
                          "\xff\xc3",
                          "\x80\x80\x80\x80\x80",
                          "\x1b[99999999999999999999u",
                          "\x1b[1;2;3;4;5;6;7;8;9;1;2;3;4;5;6;7;8;9;1;2;3;4;5;6;7;8;9;1;2;3;4z"};
    for (size_t i = 0; i < COUNT_OF(junk); i++) {
        assert_int_equal(decode(junk[i]), 0);
        assert_int_equal(decode("q"), 1);
        assert_int_equal(keys[0].code, 'q');
    }
    assert_int_equal(decode("\x1b[1;\x03"), 1);
    assert_true(keys[0].control);
}

TEST(no_run_of_bytes_corrupts_the_chat_line_or_hides_ctrl_c)
{
    static const char bytes[] = "\x1b\x1b[[O;:?0129u~A \r\x7f\x17\xc2\x9b\xe2\x80\xae\xf4\xed\xa0";
    Random random = {1};
    for (int round = 0; round < 5000; round++) {
        char run[64] = "";
        for (int64_t i = random_between(&random, 0, 62); i >= 0; i--) {
            run[i] = bytes[random_between(&random, 0, sizeof bytes - 2)];
        }
        type(run);
        assert_true(text_is_plain(chat.text, strlen(chat.text)));
        assert_int_equal(decode("\x03"), 1);
        assert_true(keys[0].control && keys[0].code == 'c');
    }
}

TEST(only_silence_makes_an_escape_byte_the_escape_key)
{
    assert_int_equal(decode("\x1b"), 0);
    assert_false(key_decode_silence(&decoder, now + 10 * MILLISECOND, keys));
    assert_int_equal(decode("["), 0);
    assert_false(key_decode_silence(&decoder, now + 200 * MILLISECOND, keys));
    assert_int_equal(decode("C\x1b"), 1);
    assert_int_equal(keys[0].code, KEY_RIGHT);
    assert_true(key_decode_silence(&decoder, now + 60 * MILLISECOND, keys));
    assert_int_equal(keys[0].code, KEY_ESCAPE);
}

TEST(a_tapped_direction_stays_until_the_opposite_or_a_stop)
{
    assert_int_equal(press("d"), RIGHT);
    assert_int_equal(after_ms(5000), RIGHT);
    assert_int_equal(press("\x1b[D"), LEFT);
    assert_int_equal(press("S"), 0);
    assert_int_equal(press("s"), HOIST_BUTTON_DOWN);
    assert_int_equal(after_ms(200), 0);
    assert_int_equal(press("."), RIGHT);
    assert_int_equal(after_ms(100), 0);
}

static void hold_right(void)
{
    press("d");
    assert_int_equal(after_ms(500), RIGHT);
    for (int i = 0; i < 10; i++) {
        press("d");
        assert_int_equal(after_ms(33), RIGHT);
    }
}

TEST(a_held_direction_ends_with_its_repeats_unless_a_jump_ended_them)
{
    hold_right();
    assert_int_equal(after_ms(120), 0);
    hold_right();
    assert_int_equal(press(" "), RIGHT | JUMP);
    assert_int_equal(after_ms(1000), RIGHT);
}

TEST(a_tap_is_a_full_jump_that_repeats_cannot_cut_short)
{
    for (int i = 0; i < 9; i++) {
        assert_int_equal(press(" "), JUMP);
        assert_int_equal(after_ms(33), JUMP);
    }
    assert_int_equal(press(" "), 0);
    assert_int_equal(after_ms(40), JUMP);
    assert_int_equal(after_ms(400), 0);
    after_ms(100);
    assert_int_equal(press("z"), JUMP);
    assert_int_equal(after_ms(100), 0);
    assert_int_equal(press("xc"), HOIST_BUTTON_GAME | HOIST_BUTTON_GAME << 1);
}

TEST(a_tap_lasts_by_the_games_clock_and_a_repeat_by_the_real_one)
{
    for (int i = 0; i < 5; i++) {
        press("d");
        after_ms(33);
    }
    controls.lag += SECOND;
    assert_int_equal(after_ms(1000), 0);
    assert_int_equal(press(" "), JUMP);
    controls.lag += SECOND;
    assert_int_equal(after_ms(1300), JUMP);
    assert_int_equal(after_ms(100), 0);
}

TEST(down_just_after_letting_go_of_a_direction_stops_and_does_not_drop)
{
    for (int i = 0; i < 6; i++) {
        press("d");
        after_ms(30);
    }
    assert_int_equal(after_ms(150), 0);
    assert_int_equal(press("s"), 0);
    after_ms(200);
    assert_int_equal(press("s"), HOIST_BUTTON_DOWN);
}

TEST(with_releases_buttons_follow_the_keys)
{
    assert_int_equal(press("\x1b[?11u\x1b[100u\x1b[32u"), RIGHT | JUMP);
    assert_int_equal(after_ms(3000), RIGHT | JUMP);
    assert_int_equal(press("\x1b[32;5:3u\x1b[D"), LEFT);
    assert_int_equal(press("\x1b[1;1:3D\x1b[C\x1b[100;2:3u"), RIGHT);
    assert_int_equal(press("\x1b[O"), 0);
}

TEST(pasted_text_is_never_a_command)
{
    assert_int_equal(press("\x1b[200~dq \x1b[201~"), 0);
    assert_false(type("\x1b[200~two\rlines\x1b[201~"));
    assert_string_equal(chat.text, "two lines");
    assert_true(type("\r"));
}

TEST(the_chat_line_edits_whole_characters_within_the_limit)
{
    type("junk\x15one two \x17日本\x7f\xc2\x9b");
    assert_string_equal(chat.text, "one 日");
    for (int i = 0; i < 100; i++) {
        type("語");
    }
    assert_int_equal(strlen(chat.text), 199);
    assert_false(type("\x1b[27u"));
    assert_false(chat.open);
    assert_false(type("  \r"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(every_form_of_a_key_is_decoded, begin),
        cmocka_unit_test_setup(each_layout_reaches_the_commands, begin),
        cmocka_unit_test_setup(the_semicolon_of_programmer_dvorak_is_not_taken_for_the_greek_q,
                               begin),
        cmocka_unit_test_setup(the_keypad_acts_as_the_keys_that_it_shows, begin),
        cmocka_unit_test_setup(
            a_key_is_released_even_if_shift_or_num_lock_has_changed_what_it_types, begin),
        cmocka_unit_test_setup(unknown_and_broken_input_is_skipped_whole, begin),
        cmocka_unit_test_setup(no_run_of_bytes_corrupts_the_chat_line_or_hides_ctrl_c, begin),
        cmocka_unit_test_setup(only_silence_makes_an_escape_byte_the_escape_key, begin),
        cmocka_unit_test_setup(a_tapped_direction_stays_until_the_opposite_or_a_stop, begin),
        cmocka_unit_test_setup(a_held_direction_ends_with_its_repeats_unless_a_jump_ended_them,
                               begin),
        cmocka_unit_test_setup(a_tap_lasts_by_the_games_clock_and_a_repeat_by_the_real_one, begin),
        cmocka_unit_test_setup(a_tap_is_a_full_jump_that_repeats_cannot_cut_short, begin),
        cmocka_unit_test_setup(down_just_after_letting_go_of_a_direction_stops_and_does_not_drop,
                               begin),
        cmocka_unit_test_setup(with_releases_buttons_follow_the_keys, begin),
        cmocka_unit_test_setup(pasted_text_is_never_a_command, begin),
        cmocka_unit_test_setup(the_chat_line_edits_whole_characters_within_the_limit, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
