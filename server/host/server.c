#include "server/host/server.h"

#include <sodium.h>
#include <string.h>

#include "server/auth/default_key.h"
#include "server/host/errand.h"
#include "server/host/preflight.h"
#include "server/thread/thread.h"
#include "shared/base/error.h"

enum { ARGUMENTS_MAX = 256 };

static const HoistTime stuck_after = 3 * SECOND;

static int open_log(Commons *commons, HoistError *error)
{
    const OperationSettings *operation = &commons->settings.operation;
    bool json = strcmp(operation->log_format, "json") == 0;
    LogLevel level;
    if (!log_level_parse(operation->log_level, &level)) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "--log-level takes debug, info, warn or error, not '%s'",
                       operation->log_level);
    }
    if (!json && strcmp(operation->log_format, "text") != 0) {
        return failure(error, HOIST_ERROR_ARGUMENT, "--log-format takes text or json, not '%s'",
                       operation->log_format);
    }
    commons->log = log_open(level, json);
    return commons->log ? HOIST_OK : out_of_memory(error);
}

/* Clients remember a key by its host and port, and refuse another before they send a secret. So the
 * key may last one run only if the owner says so, or if no client would come back to this port. */
static bool needs_lasting_key(const HoistServer *server)
{
    const Commons *commons = &server->commons;
    const Settings *settings = &commons->settings;
    bool has_fixed_port = settings->network.port || settings->network.public_port;
    if (settings->access.key_file) {
        return strcmp(settings->access.key_file, "none") != 0;
    }
    if (server->surroundings.owns_process) {
        return has_fixed_port || !settings->operation.until_stdin_closes;
    }
    return has_fixed_port && (commons->password.size > 0 || commons->token_key.size > 0);
}

static int load_key(HoistServer *server, HoistError *error)
{
    const char *path = server->commons.settings.access.key_file;
    uint8_t secret[KEY_FILE_KEY_SIZE];
    if (!needs_lasting_key(server)) {
        return HOIST_OK;
    }
    if (!path && !server->surroundings.owns_process) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "a server with a password or tokens, on a fixed port, must keep its key: "
                       "give --key-file FILE, or --key-file none if clients pin each run's key");
    }
    int status = path ? key_file_load(path, secret, error) : default_key_load(secret, error);
    if (status == HOIST_OK) {
        noise_keys_from_secret(&server->commons.keys, secret);
    }
    sodium_memzero(secret, sizeof secret);
    return status;
}

static int start_recorder(Commons *commons, HoistError *error)
{
    const OperationSettings *operation = &commons->settings.operation;
    if (!operation->record) {
        return HOIST_OK;
    }
    uint64_t limit = (uint64_t)operation->record_limit << 20;
    commons->recorder = recorder_start(operation->record, limit, commons->log, error);
    return commons->recorder ? HOIST_OK : HOIST_ERROR_IO;
}

static int open_workers(HoistServer *server, HoistError *error)
{
    Commons *commons = &server->commons;
    size_t count = commons_workers(commons);
    server->workers = calloc(count, sizeof *server->workers);
    if (!server->workers) {
        return out_of_memory(error);
    }
    HoistError cause;
    server->atlas = atlas_load(&commons->settings, commons->log, &cause);
    int status = server->atlas ? HOIST_OK : failure(error, HOIST_ERROR_FORMAT, "%s", cause.message);
    for (size_t i = 0; i < count && !status; i++) {
        server->workers[i].next = &server->workers[(i + 1) % count];
        status = worker_open(&server->workers[i], commons, i, server->atlas, error);
    }
    return status;
}

static int start_workers(HoistServer *server, HoistError *error)
{
    for (size_t i = 0; i < commons_workers(&server->commons); i++) {
        if (!worker_start(&server->workers[i])) {
            return failure(error, HOIST_ERROR_MEMORY, "cannot start a thread");
        }
    }
    return HOIST_OK;
}

HoistServer *server_start(const Settings *settings, const HoistGame *game,
                          const Surroundings *surroundings, HoistError *error)
{
    HoistServer *server = calloc(1, sizeof *server);
    if (!server) {
        out_of_memory(error);
        return NULL;
    }
    server->surroundings = *surroundings;
    if (commons_init(&server->commons, settings, game, error) ||
        open_log(&server->commons, error) || open_workers(server, error) ||
        load_key(server, error) || start_recorder(&server->commons, error) ||
        start_workers(server, error) || server_start_services(server, error)) {
        hoist_server_stop(server);
        return NULL;
    }
    sodium_bin2hex(server->key, sizeof server->key, server->commons.keys.public_key,
                   NOISE_KEY_SIZE);
    return server;
}

/* Copies the arguments into `copy`, and points `words` at them. */
static int copy_arguments(const char *const *options, Buffer *copy,
                          const char *words[ARGUMENTS_MAX + 1], HoistError *error)
{
    size_t count = 0;
    for (; options && options[count]; count++) {
        buffer_append(copy, options[count], strlen(options[count]) + 1);
    }
    if (count > ARGUMENTS_MAX || copy->failed) {
        return failure(error, HOIST_ERROR_LIMIT, "too many options");
    }
    const char *word = buffer_text(copy);
    for (size_t i = 0; i < count; i++, word += strlen(word) + 1) {
        words[i] = word;
    }
    words[count] = NULL;
    return HOIST_OK;
}

HoistServer *hoist_server_start(const HoistGame *game, const char *const *options,
                                HoistError *error)
{
    Settings settings = settings_default();
    Buffer arguments = {0};
    const char *words[ARGUMENTS_MAX + 1];
    HoistServer *server = NULL;
    if (copy_arguments(options, &arguments, words, error) == HOIST_OK &&
        options_read(&settings_usage, words, &settings, NULL, error) == HOIST_OK &&
        preflight(&settings, false, error) == HOIST_OK) {
        server = server_start(&settings, game, &(Surroundings){0}, error);
    }
    if (server) {
        server->arguments = arguments;
    } else {
        buffer_free(&arguments);
    }
    return server;
}

unsigned hoist_server_port(const HoistServer *server)
{
    return server->commons.summaries[0].port;
}

const char *hoist_server_key(const HoistServer *server)
{
    return server->key;
}

static void for_each_worker(HoistServer *server, void (*act)(Worker *))
{
    for (size_t i = 0; server->workers && i < commons_workers(&server->commons); i++) {
        act(&server->workers[i]);
    }
}

/* The control port goes first, since its errands need workers, and Agones last, since it may
 * remove the process as soon as it hears. */
void hoist_server_stop(HoistServer *server)
{
    if (!server) {
        return;
    }
#if HOIST_CONTROL
    control_stop(server->control);
#endif
    for_each_worker(server, worker_stop);
    for_each_worker(server, worker_join);
    for_each_worker(server, worker_close);
    recorder_stop(server->commons.recorder);
#if HOIST_AGONES
    agones_stop(server->agones);
#endif
    log_close(server->commons.log);
    free(server->workers);
    atlas_release(server->atlas);
    secret_free(&server->control_token);
    commons_free(&server->commons);
    buffer_free(&server->arguments);
    free(server);
}

void server_drain(HoistServer *server)
{
    if (atomic_exchange(&server->commons.draining, true)) {
        return;
    }
    log_write(server->commons.log, LOG_LEVEL_INFO, "draining: no new players are admitted");
    if (server->surroundings.on_drain) {
        uv_async_send(server->surroundings.on_drain);
    }
}

int64_t server_seats(const HoistServer *server)
{
    const Commons *commons = &server->commons;
    return COMMONS_TOTAL(commons, metrics.players) + COMMONS_TOTAL(commons, metrics.held_seats);
}

bool server_is_stuck(const HoistServer *server)
{
    for (size_t i = 0; i < commons_workers(&server->commons); i++) {
        HoistTime since = atomic_load(&server->workers[i].busy_since);
        if (since && thread_clock() - since > stuck_after) {
            return true;
        }
    }
    return false;
}

static void reload_lobby(Lobby *lobby, void *atlas)
{
    lobby_reload(lobby, atlas, lobby->commons->settings.operation.reload_rooms);
}

void server_reload(HoistServer *server)
{
    Log *log = server->commons.log;
    HoistError error;
    Atlas *atlas = atlas_load(&server->commons.settings, log, &error);
    if (!atlas) {
        log_write(log, LOG_LEVEL_ERROR, "keeping the old maps: %s", error.message);
        return;
    }
    errand_visit_all(server->workers, reload_lobby, atlas);
    atlas_log_changes(server->atlas, atlas, log);
    log_write(log, LOG_LEVEL_INFO, "reloaded %zu map%s", atlas->count,
              atlas->count == 1 ? "" : "s");
    atlas_release(server->atlas);
    server->atlas = atlas;
}
