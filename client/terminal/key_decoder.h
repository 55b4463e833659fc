/* Decodes what a terminal sends into keys: plain bytes, the usual escape sequences, and the kitty
 * keyboard protocol. A sequence may arrive in any number of pieces. */
#ifndef CLIENT_TERMINAL_KEY_DECODER_H
#define CLIENT_TERMINAL_KEY_DECODER_H

#include "client/terminal/key.h"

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

/* Call it when there is no input: only a pause tells Escape from the start of a sequence. */
bool key_decode_silence(KeyDecoder *decoder, HoistTime now, Key *key);

#endif
