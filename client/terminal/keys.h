/* Decodes what a terminal sends into keys: plain bytes, the usual escape sequences, and the kitty
 * keyboard protocol. A sequence may arrive in any number of pieces. */
#ifndef CLIENT_TERMINAL_KEYS_H
#define CLIENT_TERMINAL_KEYS_H

#include <hoist/base.h>

/* A key is the character that it types, or one of these. */
enum {
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_BACKSPACE = 0x7f,
    KEY_UP = 0x110000, /* past Unicode */
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_FOCUS_LOST,  /* key releases are not reported from now on */
    KEY_HAS_RELEASES /* the terminal says that it reports releases */
};

typedef enum KeyAction { KEY_PRESS, KEY_REPEAT, KEY_RELEASE } KeyAction;

typedef struct Key {
    uint32_t code;
    KeyAction action;
    bool control; /* Ctrl is held; `code` is then a small letter */
    bool pasted;  /* it is text from the clipboard, and no command */
} Key;

/* All zeros is ready. */
typedef struct KeyDecoder {
    char pending[48]; /* the sequence so far */
    size_t size;
    HoistTime last_byte;
    bool pasting;
    bool has_moved_letters; /* the layout has shown itself to be Latin, but not QWERTY */
} KeyDecoder;

/* Takes one byte. Returns true if that completes a key. */
bool key_decode(KeyDecoder *decoder, char byte, HoistTime now, Key *key);

/* Call it when there is no input: only a pause tells the Escape key from the start of a sequence.
 */
bool key_decode_silence(KeyDecoder *decoder, HoistTime now, Key *key);

/* The key's code as a command: letters are small, and pasted text and Ctrl give 0. */
uint32_t key_command(const Key *key);

#endif
