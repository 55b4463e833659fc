#include "server/lobby/shared_state.h"

#include <sodium.h>
#include <string.h>

#include "shared/address/address_text.h"
#include "shared/base/error.h"
#include "shared/base/sized.h"

static int check_ports(const char *option, long first, long workers, HoistError *error)
{
    if (first + workers - 1 > UINT16_MAX) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "the last worker's port would be past 65535; with %ld workers, %s may be "
                       "%ld at most",
                       workers, option, UINT16_MAX - workers + 1);
    }
    return HOIST_OK;
}

/* How to mend a --public-host that no client could dial, or NULL. */
static const char *public_host_fix(const char *host)
{
    const char *colon = strchr(host, ':');
    if (strchr(host, '/')) {
        return "give the host alone, with no scheme or path";
    }
    if (colon) {
        return colon == strrchr(host, ':') ? "give the host alone, and its port as --public-port"
                                           : "give a name or an IPv4 address, since IPv6 is not "
                                             "supported";
    }
    if (strcmp(host, "0.0.0.0") == 0) {
        return "give the address that clients dial, or leave it out";
    }
    return address_is_host(host) ? NULL
                                 : "give an IPv4 address, or a name of at most 253 ASCII letters, "
                                   "digits, hyphens and dots";
}

static int check_network(const NetworkSettings *network, HoistError *error)
{
    const char *host = network->public_host;
    const char *fix = host && *host ? public_host_fix(host) : NULL;
    if (fix) {
        return failure(error, HOIST_ERROR_ARGUMENT, "--public-host: '%.80s' is not a host; %s",
                       host, fix);
    }
    int status = check_ports("--port", network->port, network->workers, error);
    return status ? status
                  : check_ports("--public-port", network->public_port, network->workers, error);
}

static int read_secrets(SharedState *shared, HoistError *error)
{
    const AccessSettings *access = &shared->settings.access;
    SecretSource password = {access->password_file, access->password, "HOIST_PASSWORD"};
    int status = secret_read(password, &shared->password, error);
    return status ? status
                  : secret_read_token_key(access->token_key_file, access->token_key,
                                          &shared->token_key, error);
}

int shared_state_init(SharedState *shared, const Settings *settings, const HoistGame *game,
                      HoistError *error)
{
    *shared = (SharedState){.settings = *settings};
    if (!sized_copy(&shared->game, sizeof shared->game, game)) {
        return failure(error, HOIST_ERROR_ARGUMENT, "HoistGame.size is not set");
    }
    if (rules_adopt(&shared->rules, shared->game.rules, error) ||
        check_network(&settings->network, error) ||
        networks_parse(&shared->trusted, &settings->limits.trusted, error)) {
        return HOIST_ERROR_ARGUMENT;
    }
    shared->summaries = calloc(shared_state_workers(shared), sizeof *shared->summaries);
    if (!shared->summaries || sodium_init() < 0) {
        return out_of_memory(error);
    }
    noise_keys_generate(&shared->keys);
    return read_secrets(shared, error);
}

void shared_state_free(SharedState *shared)
{
    secret_free(&shared->password);
    secret_free(&shared->token_key);
    sodium_memzero(&shared->keys, sizeof shared->keys);
    free(shared->summaries);
}

int64_t shared_state_total(const SharedState *shared, size_t offset)
{
    int64_t total = 0;
    for (size_t i = 0; i < shared_state_workers(shared); i++) {
        const void *metric = (const char *)&shared->summaries[i] + offset;
        total += metric_get(metric);
    }
    return total;
}
