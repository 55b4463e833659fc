#include "server/lobby/accounts.h"

#include <string.h>

#include "server/room/player.h"
#include "server/room/search.h"

typedef struct Eviction {
    const char *account;
    uint64_t serial;
} Eviction;

static int64_t hint_for(const char *account)
{
    NameDigest digest = name_exact(account);
    int64_t hint;
    memcpy(&hint, digest.bytes, sizeof hint);
    return hint ? hint : 1;
}

/* The first slot with this value, or NULL. */
static Metric *find_hint(AccountHints *hints, int64_t hint)
{
    for (int64_t i = 0, used = metric_get(&hints->used); i < used; i++) {
        if (metric_get(&hints->slots[i]) == hint) {
            return &hints->slots[i];
        }
    }
    return NULL;
}

size_t account_worker(const Lobby *lobby, const char *account)
{
    int64_t hint = hint_for(account);
    for (size_t i = 0; *account && i < shared_state_workers(lobby->shared); i++) {
        if (find_hint(&lobby->shared->summaries[i].accounts, hint)) {
            return i;
        }
    }
    return lobby->index;
}

static bool needs_hint(const Lobby *lobby, const HoistPlayer *player)
{
    return *player->account && !player->group->name.claimed &&
           shared_state_workers(lobby->shared) > 1;
}

void account_publish(Lobby *lobby, const HoistPlayer *player)
{
    AccountHints *hints = &lobby->summary->accounts;
    if (!needs_hint(lobby, player)) {
        return;
    }
    Metric *slot = find_hint(hints, 0);
    if (!slot && metric_get(&hints->used) < ACCOUNT_HINTS_MAX) {
        slot = &hints->slots[metric_get(&hints->used)];
        metric_add(&hints->used, 1);
    }
    if (slot) {
        metric_set(slot, hint_for(player->account));
    }
}

void account_withdraw(Lobby *lobby, const HoistPlayer *player)
{
    AccountHints *hints = &lobby->summary->accounts;
    Metric *slot = needs_hint(lobby, player) ? find_hint(hints, hint_for(player->account)) : NULL;
    if (slot) {
        metric_set(slot, 0);
    }
}

void account_claim_seat(Lobby *lobby, HoistPlayer *player)
{
    if (!*player->account) {
        return;
    }
    player->seat_serial = atomic_fetch_add(&lobby->shared->seatings, 1);
    account_evict(lobby, player->account, player->seat_serial);
    if (shared_state_workers(lobby->shared) > 1) {
        lobby->broadcast.evict(lobby->broadcast.user, player->account, player->seat_serial);
    }
}

static bool evict(HoistPlayer *player, const void *context)
{
    const Eviction *eviction = context;
    if (strcmp(player->account, eviction->account) == 0 && !player->dismissed &&
        player->seat_serial < eviction->serial) {
        player_dismiss(player, HOIST_REASON_REPLACED, "Your account has joined another room.");
    }
    return false;
}

void account_evict(Lobby *lobby, const char *account, uint64_t serial)
{
    rooms_search(&lobby->rooms, evict, &(Eviction){account, serial});
}
