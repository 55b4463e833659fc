#include "server/core/guard.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/base/error.h"
#include "shared/base/random.h"
#include "shared/base/text.h"

enum { KNOCKS_PER_ATTEMPT = 8 };

/* Each answer scans the slots, so a flood from many addresses must not be answered in full. */
static const Rate all_knocks_rate = {SECOND / 1000, 250};

static bool parse_network(const char *word, Address *address, Address *mask)
{
    char dotted[ADDRESS_TEXT_SIZE + 1];
    size_t length = strcspn(word, "/");
    text_copy_sized(dotted, sizeof dotted, word, length);
    const char *digits = word[length] ? word + length + 1 : "32";
    char *end;
    long bits = strtol(digits, &end, 10);
    if (end == digits || *end || bits < 0 || bits > 32) {
        return false;
    }
    *mask = (Address)(UINT64_MAX << (32 - bits));
    return address_parse(dotted, address);
}

int networks_parse(Networks *networks, const Words *words, HoistError *error)
{
    static const Words loopback = {{"127.0.0.0/8"}, 1};
    words = words->count ? words : &loopback;
    networks->count = 0;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        size_t next = networks->count;
        if (parse_network(word, &networks->items[next].address, &networks->items[next].mask)) {
            networks->count++;
        } else if (strcmp(word, "none") != 0) {
            return failure(error, HOIST_ERROR_ARGUMENT,
                           "--trust takes an IPv4 address, ADDR/BITS or none, not '%s'", word);
        }
    }
    return HOIST_OK;
}

bool networks_contain(const Networks *networks, Address address)
{
    for (size_t i = 0; i < networks->count; i++) {
        if (((networks->items[i].address ^ address) & networks->items[i].mask) == 0) {
            return true;
        }
    }
    return false;
}

void guard_init(Guard *guard, long attempts_a_minute)
{
    randombytes_buf(&guard->salt, sizeof guard->salt);
    guard->rate = (Rate){60 * SECOND / attempts_a_minute, attempts_a_minute};
}

void guard_free(Guard *guard)
{
    free(guard->bans);
}

static size_t bucket_of(const Guard *guard, Address address)
{
    return random_next(&(Random){guard->salt ^ address}) % GUARD_BUCKETS;
}

bool guard_allows_knock(Guard *guard, Address address, HoistTime now)
{
    Rate rate = {guard->rate.period / KNOCKS_PER_ATTEMPT, guard->rate.burst * KNOCKS_PER_ATTEMPT};
    return bucket_take(&guard->knocks[bucket_of(guard, address)], rate, 1, now) &&
           bucket_take(&guard->all_knocks, all_knocks_rate, 1, now);
}

bool guard_allows_attempt(Guard *guard, Address address, HoistTime now)
{
    return bucket_take(&guard->attempts[bucket_of(guard, address)], guard->rate, 1, now);
}

const Ban *guard_find_ban(const Guard *guard, Address address, HoistTime now)
{
    for (size_t i = 0; i < guard->ban_count; i++) {
        if (guard->bans[i].address == address && guard->bans[i].until > now) {
            return &guard->bans[i];
        }
    }
    return NULL;
}

/* It also forgets the bans that have run out. */
bool guard_unban(Guard *guard, Address address, HoistTime now)
{
    bool was_banned = guard_find_ban(guard, address, now) != NULL;
    size_t kept = 0;
    for (size_t i = 0; i < guard->ban_count; i++) {
        if (guard->bans[i].address != address && guard->bans[i].until > now) {
            guard->bans[kept++] = guard->bans[i];
        }
    }
    guard->ban_count = kept;
    return was_banned;
}

bool guard_ban(Guard *guard, const Ban *ban, HoistTime now)
{
    guard_unban(guard, ban->address, now);
    if (guard->ban_count == BANS_MAX ||
        !array_reserve(&guard->bans, &guard->ban_capacity, guard->ban_count + 1, sizeof *ban)) {
        return false;
    }
    guard->bans[guard->ban_count++] = *ban;
    return true;
}

BanSentence ban_sentence(const Ban *ban, HoistTime now)
{
    static const struct {
        const char *name;
        HoistTime length;
    } units[] = {{"day", 86400 * SECOND},
                 {"hour", 3600 * SECOND},
                 {"minute", 60 * SECOND},
                 {"second", SECOND}};
    char length[48] = "";
    if (ban->until != INT64_MAX) {
        /* Rounded up, in the largest unit of which nearly two are left. */
        HoistTime left = ban->until - now;
        size_t unit = 0;
        while (unit + 1 < COUNT_OF(units) && 2 * left <= 3 * units[unit].length) {
            unit++;
        }
        size_t count = (size_t)((left - 1) / units[unit].length + 1);
        snprintf(length, sizeof length, " for %zu %s%s", count, units[unit].name,
                 text_plural(count));
    }
    BanSentence sentence;
    snprintf(sentence.text, sizeof sentence.text, "The host has banned you%s%s%s", length,
             *ban->reason ? ": " : ".", ban->reason);
    return sentence;
}
