/* Turns a fuzzer's bytes into a hostile client or server on the virtual network. Real sessions and
 * a real server do the talking, so every state is in reach, and the bytes damage and forge what one
 * side sends.
 */
#ifndef TESTS_FUZZ_HOSTILE_SESSION_H
#define TESTS_FUZZ_HOSTILE_SESSION_H

#include "shared/wire/pack.h"

typedef enum Attacker { ATTACKER_CLIENTS, ATTACKER_SERVER } Attacker;

/* Aborts if an honest player in the same room is disturbed. */
void run_hostile_session(Attacker attacker, Bytes bytes);

#endif
