#include "server/core/accounts.h"

#include <string.h>

#include "server/core/player.h"

typedef struct Eviction {
    const char *account;
    uint64_t serial;
} Eviction;

static bool has_account(HoistPlayer *player, const void *account)
{
    return strcmp(player->identity, account) == 0 && !player->dismissed;
}

HoistPlayer *account_seat(const Lobby *lobby, const char *account)
{
    return *account ? lobby_search(lobby, has_account, account) : NULL;
}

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
    for (size_t i = 0; *account && i < commons_workers(lobby->commons); i++) {
        if (find_hint(&lobby->commons->summaries[i].accounts, hint)) {
            return i;
        }
    }
    return lobby->index;
}

static Metric *publish_hint(AccountHints *hints, int64_t hint)
{
    Metric *slot = find_hint(hints, 0);
    if (!slot && metric_get(&hints->used) < ACCOUNT_HINTS_MAX) {
        slot = &hints->slots[metric_get(&hints->used)];
        metric_add(&hints->used, 1);
    }
    if (slot) {
        metric_set(slot, hint);
    }
    return slot;
}

void account_seated(HoistPlayer *player)
{
    Lobby *lobby = player->party->lobby;
    if (!*player->identity) {
        return;
    }
    player->seat_serial = atomic_fetch_add(&lobby->commons->seatings, 1);
    account_evict(lobby, player->identity, player->seat_serial);
    if (commons_workers(lobby->commons) == 1) {
        return;
    }
    lobby->io.evict(lobby->io.user, player->identity, player->seat_serial);
    if (!player->account_hint && !player->party->name.claimed) {
        player->account_hint = publish_hint(&lobby->summary->accounts, hint_for(player->identity));
    }
}

void account_unseated(HoistPlayer *player)
{
    if (player->account_hint) {
        metric_set(player->account_hint, 0);
    }
}

static bool evict(HoistPlayer *player, const void *context)
{
    const Eviction *eviction = context;
    if (has_account(player, eviction->account) && player->seat_serial < eviction->serial) {
        player_dismiss(player, HOIST_REASON_REPLACED, "Your account has joined another room.");
    }
    return false;
}

void account_evict(Lobby *lobby, const char *account, uint64_t serial)
{
    lobby_search(lobby, evict, &(Eviction){account, serial});
}
