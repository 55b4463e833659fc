/* What a worker remembers of addresses: how often each has tried to connect, and which are
 * banned. Its memory is fixed, however many addresses come. */
#ifndef SERVER_CORE_GUARD_H
#define SERVER_CORE_GUARD_H

#include <hoist/protocol.h>

#include "server/core/settings.h"
#include "shared/base/bucket.h"
#include "shared/net/address.h"

enum { GUARD_BUCKETS = 4096, HALF_OPEN_PER_ADDRESS = 16, BANS_MAX = 4096 };

typedef struct Networks {
    struct {
        Address address, mask;
    } items[WORDS_MAX];
    size_t count;
} Networks;

/* Reads "ADDR", "ADDR/BITS" and "none". No words at all mean loopback. */
int networks_parse(Networks *networks, const Words *words, HoistError *error);
bool networks_contain(const Networks *networks, Address address);

typedef struct Ban {
    Address address;
    HoistTime until;                 /* INT64_MAX for as long as the server runs */
    char reason[HOIST_MAX_CHAT + 1]; /* may be empty */
} Ban;

typedef struct BanSentence {
    char text[2 * HOIST_MAX_CHAT];
} BanSentence;

/* What a banned client is told: that it is banned, for how much longer, and why. */
BanSentence ban_sentence(const Ban *ban, HoistTime now);

typedef struct Guard {
    uint64_t salt; /* secret, so that nobody can choose whose bucket to share */
    Rate rate;
    Bucket all_knocks;
    Bucket knocks[GUARD_BUCKETS], attempts[GUARD_BUCKETS];
    Ban *bans;
    size_t ban_count, ban_capacity;
} Guard;

/* The guard must be all zeros. */
void guard_init(Guard *guard, long attempts_a_minute);
void guard_free(Guard *guard);

/* Whether to answer a request to connect at all. It allows several times what the next does, so
 * that a client past that limit still hears why. */
bool guard_allows_knock(Guard *guard, Address address, HoistTime now);

/* Counts a connection that has opened, which a forged address can hardly do. */
bool guard_allows_attempt(Guard *guard, Address address, HoistTime now);

/* Returns false if there is no room for another. */
bool guard_ban(Guard *guard, const Ban *ban, HoistTime now);
bool guard_unban(Guard *guard, Address address, HoistTime now);

/* The ban in force on an address, or NULL. */
const Ban *guard_find_ban(const Guard *guard, Address address, HoistTime now);

#endif
