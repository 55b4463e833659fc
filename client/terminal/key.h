/* A press, repeat or release of a key. */
#ifndef CLIENT_TERMINAL_KEY_H
#define CLIENT_TERMINAL_KEY_H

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

/* The key's code as a command: letters are small, and pasted text and Ctrl give 0. */
uint32_t key_command(const Key *key);

#endif
