/* Turns a fuzzer's bytes into mischief on the virtual network. Real sessions and a real server
 * do the talking, so every state is in reach, and the bytes damage and forge what one side sends.
 */
#ifndef TESTS_FUZZ_MISCHIEF_H
#define TESTS_FUZZ_MISCHIEF_H

#include "shared/wire/pack.h"

typedef enum Culprit { CULPRIT_CLIENTS, CULPRIT_SERVER } Culprit;

/* Aborts if an honest player in the same room is disturbed. */
void make_mischief(Culprit culprit, Bytes script);

#endif
