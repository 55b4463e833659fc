#include "client/terminal/kitty_keys.h"

#include "shared/base/macros.h"

enum {
    FIRST_FUNCTION = 0xe000, /* keys that type nothing have codes for private use */
    LAST_FUNCTION = 0xf8ff,
    FIRST_KEYPAD = 57399,
    FIRST_NON_LATIN = 0x370
};

/* In the protocol's order. Page Up and Page Down do nothing. */
static const uint32_t keypad[] = {'0',      '1',       '2', '3',      '4',      '5',       '6',
                                  '7',      '8',       '9', '.',      '/',      '*',       '-',
                                  '+',      KEY_ENTER, '=', ',',      KEY_LEFT, KEY_RIGHT, KEY_UP,
                                  KEY_DOWN, 0,         0,   KEY_HOME, KEY_END};

/* Shift or Num Lock can turn a held keypad arrow into a digit. The release of that digit must still
 * release the arrow. */
static uint32_t keypad_code(KeyReport report)
{
    static const uint32_t arrows[] = {
        [2] = KEY_DOWN, [4] = KEY_LEFT, [6] = KEY_RIGHT, [8] = KEY_UP};
    uint32_t index = report.code - FIRST_KEYPAD;
    bool ends_arrow = report.action == KEY_RELEASE && index < COUNT_OF(arrows) && arrows[index];
    return ends_arrow ? arrows[index] : keypad[index];
}

static bool is_letter(uint32_t code)
{
    return code >= 'a' && code <= 'z';
}

static bool is_visible_ascii(uint32_t code)
{
    return code > ' ' && code <= '~';
}

/* Layouts of other alphabets that have punctuation where a US keyboard has a letter. Latin layouts
 * such as Dvorak do too, and there it stays punctuation. */
static bool stands_for_letter(KeyReport report)
{
    static const KeyReport keys[] = {
        {.code = '/', .base = 'q'},  /* Hebrew */
        {.code = '\'', .base = 'w'}, /* Hebrew */
        {.code = ';', .base = 'q'},  /* Greek */
        {.code = ',', .base = 'q'},  /* Bulgarian */
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].code == report.code && keys[i].base == report.base) {
            return true;
        }
    }
    return false;
}

/* A key of another alphabet acts as the US key in its place. Latin layouts keep their letters. */
static uint32_t latin_code(KeyReport report, bool *has_moved_letters)
{
    if (!is_visible_ascii(report.base)) {
        return report.code;
    }
    if (is_letter(report.code) && report.code != report.base) {
        *has_moved_letters = true;
    } else if (report.code >= FIRST_NON_LATIN) {
        *has_moved_letters = false;
    }
    bool is_foreign =
        report.code > KEY_BACKSPACE || (!*has_moved_letters && stands_for_letter(report));
    return is_foreign ? report.base : report.code;
}

uint32_t kitty_key_code(KeyReport report, bool *has_moved_letters)
{
    bool shift = report.modifiers & MODIFIER_SHIFT;
    bool caps_lock = report.modifiers & MODIFIER_CAPS_LOCK;
    if (report.code - FIRST_KEYPAD < COUNT_OF(keypad)) {
        return keypad_code(report);
    }
    if (report.code >= KEY_UP || (report.code >= FIRST_FUNCTION && report.code <= LAST_FUNCTION)) {
        return 0;
    }
    uint32_t code = latin_code(report, has_moved_letters);
    if (is_letter(code)) {
        bool is_capital = shift != caps_lock && !(report.modifiers & MODIFIER_CONTROL);
        return is_capital ? code - 'a' + 'A' : code;
    }
    if (is_visible_ascii(report.shifted)) {
        return report.shifted;
    }
    /* A terminal that reports no shifted keys is taken to have a US keyboard. */
    return code == '/' && shift && !report.shifted ? '?' : code;
}
