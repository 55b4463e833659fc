#include "terminal/keys.h"

#include <string.h>

#include "base/macros.h"
#include "base/text.h"

enum {
    MODIFIER_SHIFT = 1,
    MODIFIER_CONTROL = 4,
    MODIFIER_CAPS_LOCK = 64,
    KITTY_REPORTS_RELEASES = 2,
    KITTY_FIRST_FUNCTION = 0xe000, /* keys that type nothing have codes for private use */
    KITTY_LAST_FUNCTION = 0xf8ff,
    KITTY_KEYPAD_ENTER = 57414,
    KITTY_KEYPAD_LEFT = 57417,
    PASTE_BEGIN = 200,
    PASTE_END = 201
};

static const HoistTime escape_patience = 50 * MILLISECOND;
static const HoistTime sequence_patience = SECOND;

/* The numbers of `CSI code : shifted : base ; modifiers : action`, which are 0 where left out.
 * `base` is what the key in the same place types on a US keyboard. */
typedef struct Parameters {
    uint32_t code, shifted, base, modifiers, action;
} Parameters;

static Parameters parse_parameters(const char *text, size_t size)
{
    uint32_t values[2][3] = {{0}};
    size_t field = 0;
    size_t part = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == ';') {
            field++;
            part = 0;
        } else if (text[i] == ':') {
            part++;
        } else if (text[i] >= '0' && text[i] <= '9' && field < 2 && part < 3) {
            uint32_t *value = &values[field][part];
            *value = MIN(*value * 10 + (uint32_t)(text[i] - '0'), (uint32_t)KEY_UP);
        }
    }
    return (Parameters){values[0][0], values[0][1], values[0][2],
                        values[1][0] ? values[1][0] - 1 : 0, values[1][1]};
}

/* A key of another alphabet acts as the US key in its place. Latin layouts keep their letters. */
static uint32_t latin_code(Parameters parameters)
{
    bool has_base = parameters.base > ' ' && parameters.base <= '~';
    return parameters.code > KEY_BACKSPACE && has_base ? parameters.base : parameters.code;
}

/* The protocol names the unshifted key. Of the shifted symbols, only '?' and '+' are commands. */
static uint32_t kitty_code(Parameters parameters)
{
    static const uint32_t keypad[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN};
    uint32_t code = latin_code(parameters);
    bool shift = parameters.modifiers & MODIFIER_SHIFT;
    bool caps_lock = parameters.modifiers & MODIFIER_CAPS_LOCK;
    if (code - KITTY_KEYPAD_LEFT < COUNT_OF(keypad)) {
        return keypad[code - KITTY_KEYPAD_LEFT];
    }
    if (code == KITTY_KEYPAD_ENTER) {
        return KEY_ENTER;
    }
    if (code >= KEY_UP || (code >= KITTY_FIRST_FUNCTION && code <= KITTY_LAST_FUNCTION)) {
        return 0;
    }
    if (code >= 'a' && code <= 'z' && shift != caps_lock &&
        !(parameters.modifiers & MODIFIER_CONTROL)) {
        return code - 'a' + 'A';
    }
    if (parameters.shifted == '?' || parameters.shifted == '+') {
        return parameters.shifted;
    }
    return code == '/' && shift && !parameters.shifted ? '?' : code;
}

static uint32_t sequence_code(char final, Parameters parameters)
{
    static const char finals[] = "ABCDHF"; /* in the order of the keys from KEY_UP */
    const char *found = strchr(finals, final);
    if (found) {
        return KEY_UP + (uint32_t)(found - finals);
    }
    switch (final) {
    case 'u':
        return kitty_code(parameters);
    case 'O':
        return KEY_FOCUS_LOST;
    case '~':
        if (parameters.code == 1 || parameters.code == 7) {
            return KEY_HOME;
        }
        return parameters.code == 4 || parameters.code == 8 ? KEY_END : 0;
    default:
        return 0;
    }
}

static Key finish_sequence(KeyDecoder *decoder, char final)
{
    Parameters parameters = parse_parameters(decoder->pending + 2, decoder->size - 2);
    if (decoder->size > 2 && decoder->pending[2] == '?') {
        bool releases = final == 'u' && (parameters.code & KITTY_REPORTS_RELEASES);
        return (Key){releases ? KEY_HAS_RELEASES : 0};
    }
    if (final == '~' && (parameters.code == PASTE_BEGIN || parameters.code == PASTE_END)) {
        decoder->pasting = parameters.code == PASTE_BEGIN;
    }
    KeyAction action = parameters.action == 3   ? KEY_RELEASE
                       : parameters.action == 2 ? KEY_REPEAT
                                                : KEY_PRESS;
    return (Key){sequence_code(final, parameters), action, parameters.modifiers & MODIFIER_CONTROL};
}

static void keep(KeyDecoder *decoder, char byte)
{
    if (decoder->size < sizeof decoder->pending) {
        decoder->pending[decoder->size++] = byte;
    }
}

static Key decode_control(char byte)
{
    switch (byte) {
    case '\n':
    case KEY_ENTER:
        return (Key){KEY_ENTER};
    case '\b':
        return (Key){KEY_BACKSPACE};
    case KEY_TAB:
        return (Key){KEY_TAB};
    default:
        return (Key){(uint32_t)byte + 'a' - 1, KEY_PRESS, true};
    }
}

static Key decode_character(KeyDecoder *decoder, char byte)
{
    bool continues = ((uint8_t)byte & 0xc0) == 0x80;
    if (!continues || decoder->size == UTF8_MAX || decoder->pending[0] == KEY_ESCAPE) {
        decoder->size = 0;
    }
    keep(decoder, byte);
    uint32_t code;
    if (byte == KEY_ESCAPE || !utf8_decode(decoder->pending, decoder->size, &code)) {
        return (Key){0};
    }
    decoder->size = 0;
    return code < ' ' ? decode_control(byte) : (Key){code};
}

/* A byte that cannot be in a sequence abandons it, so that Ctrl-C is always heard. */
static Key decode(KeyDecoder *decoder, char byte)
{
    bool escaped = decoder->size > 0 && decoder->pending[0] == KEY_ESCAPE;
    if (!escaped || byte < ' ' || byte > '~') {
        bool twice = escaped && decoder->size == 1 && byte == KEY_ESCAPE;
        return twice ? (Key){KEY_ESCAPE} : decode_character(decoder, byte);
    }
    bool introduces = byte == '[' || byte == 'O';
    if (decoder->size == 1 && !introduces) {
        decoder->size = 0; /* Escape, or Alt, with a character right behind it */
        return (Key){KEY_ESCAPE};
    }
    if (decoder->size == 1 || byte < '@') {
        keep(decoder, byte);
        return (Key){0};
    }
    Key key = finish_sequence(decoder, byte);
    decoder->size = 0;
    return key;
}

bool key_decode(KeyDecoder *decoder, char byte, HoistTime now, Key *key)
{
    decoder->last_byte = now;
    *key = decode(decoder, byte);
    key->pasted = decoder->pasting;
    return key->code != 0;
}

bool key_decode_silence(KeyDecoder *decoder, HoistTime now, Key *key)
{
    HoistTime silence = now - decoder->last_byte;
    if (decoder->size == 1 && decoder->pending[0] == KEY_ESCAPE && silence >= escape_patience) {
        decoder->size = 0;
        *key = (Key){KEY_ESCAPE};
        return true;
    }
    if (silence >= sequence_patience) {
        *decoder = (KeyDecoder){0};
    }
    return false;
}

uint32_t key_command(const Key *key)
{
    if (key->pasted || key->control) {
        return 0;
    }
    return key->code >= 'A' && key->code <= 'Z' ? key->code - 'A' + 'a' : key->code;
}
