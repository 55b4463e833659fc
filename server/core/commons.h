/* What all of a server's workers share. It is fixed before they start, but for the atomics. */
#ifndef SERVER_CORE_COMMONS_H
#define SERVER_CORE_COMMONS_H

#include <hoist/server.h>

#include "server/core/guard.h"
#include "server/core/settings.h"
#include "server/metrics/metrics.h"
#include "server/record/recording.h"
#include "shared/noise/noise.h"
#include "shared/secret/secret.h"
#include "shared/wire/rules.h"

enum { MAP_BUCKETS = 64, ACCOUNT_HINTS_MAX = 4096 };

/* Hashes of the accounts that have seats on a worker. A free slot is 0. */
typedef struct AccountHints {
    Metric used; /* no slot from here on has ever been taken */
    Metric slots[ACCOUNT_HINTS_MAX];
} AccountHints;

/* What a worker tells the others of itself. Only that worker writes it. */
typedef struct Summary {
    Metrics metrics;
    Metric parties_opened, parties_closed;
    /* For the maps whose names hash to each bucket: how many players the fullest public room
     * with a free seat has. It is only a hint, since the room's owner decides. */
    Metric fullest[MAP_BUCKETS];
    Metric accepting; /* it has room for a new player in a new room */
    uint16_t port;
    AccountHints accounts;
} Summary;

typedef struct Commons {
    Settings settings;
    HoistGame game;
    NamedRules rules;
    Networks trusted;
    NoiseKeys keys;
    Secret password, token_key;
    Log *log;
    Recorder *recorder;
    Summary *summaries; /* one for each worker */
    atomic_bool draining;
    _Atomic uint64_t seatings; /* orders the seats that accounts take, over all workers */
} Commons;

/* Checks the game and the settings, and reads the secrets. It makes a key for this run only, and
 * leaves the log and the recorder to the caller. Free it even if this fails. */
int commons_init(Commons *commons, const Settings *settings, const HoistGame *game,
                 HoistError *error);
void commons_free(Commons *commons);

static inline size_t commons_workers(const Commons *commons)
{
    return (size_t)commons->settings.network.workers;
}

/* The sum over all workers of the Metric at this offset in a Summary. */
int64_t commons_total(const Commons *commons, size_t offset);
#define COMMONS_TOTAL(commons, field) commons_total(commons, offsetof(Summary, field))

#endif
