#include "connect/connect.h"

#include "base/error.h"

#define FIELD(name) offsetof(ConnectOptions, name)

const Option connect_options[] = {
    {"server-key", OPTION_TEXT, FIELD(server_key), "HEX", "refuse a server with any other key"},
    {"plain", OPTION_FLAG, FIELD(plain), NULL, "do not encrypt"},
    {"room-password", OPTION_TEXT, FIELD(shared_password), "TEXT",
     "the room's password; it makes a new room private"},
    {"room-password-file", OPTION_TEXT, FIELD(room_password.path), "FILE",
     "read the room's password from this file"},
    {"password-file", OPTION_TEXT, FIELD(server_password.path), "FILE",
     "read the server's password from this file"},
    {"token-file", OPTION_TEXT, FIELD(token.path), "FILE", "read a join token from this file"},
    {"room-password", OPTION_SECRET, FIELD(room_password.text), "TEXT", "the room's password"},
    {"password", OPTION_SECRET, FIELD(server_password.text), "TEXT", "the server's password"},
    {"token", OPTION_SECRET, FIELD(token.text), "TEXT", "a join token"},
    {0},
};

static int read_secret(ConnectSecret *secret, HoistError *error)
{
    Secret loaded = {0};
    int status = secret_load(secret->path, NULL, &loaded, error);
    if (loaded.data) {
        snprintf(secret->contents, sizeof secret->contents, "%s", (const char *)loaded.data);
        secret->text = secret->contents;
    }
    secret_free(&loaded);
    return status;
}

int connect_configure(ConnectOptions *options, HoistClientConfig *config, HoistError *error)
{
    ConnectSecret *secrets[] = {&options->room_password, &options->server_password,
                                &options->token};
    if (options->shared_password && options->room_password.path) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "give either --room-password or --room-password-file");
    }
    if (options->shared_password) {
        options->room_password.text = options->shared_password;
    }
    if (options->plain && options->server_key) {
        return failure(error, HOIST_ERROR_ARGUMENT, "--server-key cannot be checked with --plain");
    }
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        int status = read_secret(secrets[i], error);
        if (status) {
            return status;
        }
        if (options->plain && secrets[i]->text) {
            return failure(error, HOIST_ERROR_ARGUMENT,
                           "passwords and tokens are never sent with --plain");
        }
    }
    config->plain = options->plain;
    config->server_key = options->server_key;
    config->room_password = options->room_password.text;
    config->server_password = options->server_password.text;
    config->token = options->token.text;
    return HOIST_OK;
}

int connect_configure_command(ConnectOptions *options, HoistClientConfig *config,
                              const Usage *usage)
{
    HoistError error;
    return connect_configure(options, config, &error) ? command_stopped(usage, &error) : 0;
}
