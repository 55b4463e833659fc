/* `hoist rooms`: lists a server's public rooms. */
#include <stdlib.h>
#include <uv.h>

#include <hoist/client.h>

#include "client/connect/connect.h"
#include "shared/base/buffer.h"
#include "shared/cli/subcommand.h"

enum { POLL_MS = 5 };

typedef struct RoomsOptions {
    bool json;
    ConnectOptions connect;
} RoomsOptions;

static const Option options[] = {
    {"json", OPTION_FLAG, offsetof(RoomsOptions, json), NULL, "print a JSON array"},
    {"", OPTION_GROUP, offsetof(RoomsOptions, connect), NULL, "Connection",
     .group = connect_options},
    {0},
};

static const Usage usage = {
    .command = "hoist rooms",
    .operands = "HOST[:PORT]",
    .about = "List the public rooms of a server, on all of its workers.",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
};

static void add_row(Buffer *rows, const HoistRoomInfo *room, bool json)
{
    if (!json) {
        buffer_printf(rows, "%3u/%-3u  %8u  %-16s  %s\n", room->players, room->seats,
                      room->spectators, room->map, room->name);
        return;
    }
    buffer_printf(rows, "%s{\"name\":", rows->size ? "," : "");
    buffer_json_string(rows, room->name);
    buffer_printf(rows, ",\"map\":");
    buffer_json_string(rows, room->map);
    buffer_printf(rows, ",\"players\":%u,\"seats\":%u,\"spectators\":%u}", room->players,
                  room->seats, room->spectators);
}

/* Returns the event that closed the client. */
static const HoistClientEvent *gather(HoistClient *client, bool json, Buffer *rows)
{
    for (;; uv_sleep(POLL_MS)) {
        hoist_client_update(client, (HoistTime)(uv_hrtime() / 1000));
        for (const HoistClientEvent *event; (event = hoist_client_poll(client));) {
            if (event->type == HOIST_CLIENT_CLOSED) {
                return event;
            }
            if (event->type == HOIST_CLIENT_ROOM) {
                add_row(rows, event->room, json);
            }
        }
    }
}

static int list_rooms(HoistClient *client, bool json)
{
    Buffer rows = {0};
    const HoistClientEvent *closed = gather(client, json, &rows);
    int status = EXIT_SUCCESS;
    if (closed->reason != HOIST_REASON_NONE) {
        status = command_failed(&usage, "%s", closed->text);
    } else if (rows.failed) {
        status = command_failed(&usage, "out of memory");
    } else if (json) {
        printf("[%s]\n", buffer_text(&rows));
    } else if (rows.size > 0) {
        printf("PLAYERS  WATCHING  %-16s  ROOM\n%s", "MAP", buffer_text(&rows));
    } else {
        printf("No public room is open.\n");
    }
    buffer_free(&rows);
    return status ? status : command_flush(&usage);
}

static int run(int argc, char **argv)
{
    RoomsOptions values = {0};
    Words operands;
    HoistError error;
    int status;
    if (!options_parse(&usage, argc, argv, &values, &operands, &status)) {
        return status;
    }
    HoistClientConfig config = {sizeof config, operands.items[0], HOIST_PURPOSE_LIST};
    status = connect_configure_command(&values.connect, &config, &usage);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    HoistClient *client = hoist_client_connect(&config, &error);
    if (!client) {
        return command_stopped(&usage, &error);
    }
    status = list_rooms(client, values.json);
    hoist_client_destroy(client);
    return status;
}

const Subcommand rooms_command = {"rooms", "list a server's public rooms", run};
