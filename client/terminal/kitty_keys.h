/* Which key a report of the kitty keyboard protocol means, on any layout. */
#ifndef CLIENT_TERMINAL_KITTY_KEYS_H
#define CLIENT_TERMINAL_KITTY_KEYS_H

#include "client/terminal/key.h"

enum { MODIFIER_SHIFT = 1, MODIFIER_CONTROL = 4, MODIFIER_CAPS_LOCK = 64 };

/* `CSI code : shifted : base ; modifiers : action`, with 0 for what is left out. `code` is what the
 * key types with no Shift, and `base` is what the key in its place types on a US keyboard. */
typedef struct KeyReport {
    uint32_t code, shifted, base, modifiers;
    KeyAction action;
} KeyReport;

/* The code for a Key, or 0 for a key that does nothing here. The protocol does not name the layout,
 * so `has_moved_letters` records whether earlier letters showed a Latin layout other than QWERTY.
 */
uint32_t kitty_key_code(KeyReport report, bool *has_moved_letters);

#endif
