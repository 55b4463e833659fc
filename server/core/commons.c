#include "core/commons.h"

#include <sodium.h>

#include "base/error.h"
#include "base/sized.h"

static int check_ports(const NetworkSettings *network, HoistError *error)
{
    if (MAX(network->port, network->public_port) + network->workers - 1 > UINT16_MAX) {
        return failure(error, HOIST_ERROR_ARGUMENT, "the last worker's port would be past 65535");
    }
    return HOIST_OK;
}

static int read_secrets(Commons *commons, HoistError *error)
{
    const AccessSettings *access = &commons->settings.access;
    int status = secret_load(access->password_file, access->password, &commons->password, error);
    return status
               ? status
               : secret_load(access->token_key_file, access->token_key, &commons->token_key, error);
}

int commons_init(Commons *commons, const Settings *settings, const HoistGame *game,
                 HoistError *error)
{
    *commons = (Commons){.settings = *settings};
    if (!sized_copy(&commons->game, sizeof commons->game, game)) {
        return failure(error, HOIST_ERROR_ARGUMENT, "HoistGame.size is not set");
    }
    if (rules_adopt(&commons->rules, commons->game.rules, error) ||
        check_ports(&settings->network, error) ||
        networks_parse(&commons->trusted, &settings->limits.trusted, error)) {
        return HOIST_ERROR_ARGUMENT;
    }
    commons->summaries = calloc(commons_workers(commons), sizeof *commons->summaries);
    if (!commons->summaries || sodium_init() < 0) {
        return out_of_memory(error);
    }
    noise_keys_generate(&commons->keys);
    return read_secrets(commons, error);
}

void commons_free(Commons *commons)
{
    secret_free(&commons->password);
    secret_free(&commons->token_key);
    sodium_memzero(&commons->keys, sizeof commons->keys);
    free(commons->summaries);
}

int64_t commons_total(const Commons *commons, size_t offset)
{
    int64_t total = 0;
    for (size_t i = 0; i < commons_workers(commons); i++) {
        const void *metric = (const char *)&commons->summaries[i] + offset;
        total += metric_get(metric);
    }
    return total;
}
