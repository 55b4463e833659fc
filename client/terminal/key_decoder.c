#include "client/terminal/key_decoder.h"

#include <string.h>

#include "client/terminal/kitty_keys.h"
#include "shared/base/macros.h"
#include "shared/base/text.h"

enum { KITTY_REPORTS_RELEASES = 2, PASTE_BEGIN = 200, PASTE_END = 201 };

static const HoistTime escape_patience = 50 * MILLISECOND;
static const HoistTime sequence_patience = SECOND;

static KeyReport parse_report(const char *text, size_t size)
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
    KeyAction action = values[1][1] == 3 ? KEY_RELEASE : values[1][1] == 2 ? KEY_REPEAT : KEY_PRESS;
    return (KeyReport){values[0][0], values[0][1], values[0][2],
                       values[1][0] ? values[1][0] - 1 : 0, action};
}

static uint32_t sequence_code(KeyDecoder *decoder, char final, KeyReport report)
{
    static const char finals[] = "ABCDHF"; /* in the order of the keys from KEY_UP */
    const char *found = strchr(finals, final);
    if (found) {
        return KEY_UP + (uint32_t)(found - finals);
    }
    switch (final) {
    case 'u':
        return kitty_key_code(report, &decoder->has_moved_letters);
    case 'O':
        return KEY_FOCUS_LOST;
    case '~':
        if (report.code == 1 || report.code == 7) {
            return KEY_HOME;
        }
        return report.code == 4 || report.code == 8 ? KEY_END : 0;
    default:
        return 0;
    }
}

static Key finish_sequence(KeyDecoder *decoder, char final)
{
    KeyReport report = parse_report(decoder->pending + 2, decoder->size - 2);
    if (decoder->size > 2 && decoder->pending[2] == '?') {
        bool releases = final == 'u' && (report.code & KITTY_REPORTS_RELEASES);
        return (Key){releases ? KEY_HAS_RELEASES : 0};
    }
    if (final == '~' && (report.code == PASTE_BEGIN || report.code == PASTE_END)) {
        decoder->pasting = report.code == PASTE_BEGIN;
    }
    return (Key){sequence_code(decoder, final, report), report.action,
                 report.modifiers & MODIFIER_CONTROL};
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
        *decoder = (KeyDecoder){.has_moved_letters = decoder->has_moved_letters};
    }
    return false;
}
