#include "client/terminal/key.h"

uint32_t key_command(const Key *key)
{
    if (key->pasted || key->control) {
        return 0;
    }
    return key->code >= 'A' && key->code <= 'Z' ? key->code - 'A' + 'a' : key->code;
}
