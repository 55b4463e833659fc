#include "server/control/listings.h"

#include <inttypes.h>

typedef struct Listing {
    Buffer *out;
    size_t rows;
} Listing;

static const char *boolean(bool value)
{
    return value ? "true" : "false";
}

static Buffer *begin_row(Listing *listing)
{
    buffer_printf(listing->out, listing->rows++ == 0 ? "[\n{" : ",\n{");
    return listing->out;
}

static void end_listing(const Listing *listing)
{
    buffer_printf(listing->out, listing->rows == 0 ? "[]\n" : "\n]\n");
}

static void add_text(Buffer *out, const char *key, const char *text)
{
    buffer_printf(out, "\"%s\":", key);
    buffer_json_string(out, text ? text : "");
    buffer_append(out, ",", 1);
}

static void add_room(void *context, const ControlRoom *room)
{
    Buffer *out = begin_row(context);
    add_text(out, "name", room->name);
    add_text(out, "map", room->map);
    buffer_printf(out,
                  "\"worker\":%zu,\"players\":%zu,\"seats\":%zu,\"spectators\":%zu,\"private\":%s,"
                  "\"token_room\":%s,\"tick\":%" PRIu32 "}",
                  room->worker, room->players, room->seats, room->spectators,
                  boolean(room->is_private), boolean(room->by_token), room->tick);
}

static void add_player(void *context, const ControlPlayer *player)
{
    Buffer *out = begin_row(context);
    buffer_printf(out, "\"id\":%" PRIu64 ",", player->id);
    add_text(out, "name", player->name);
    add_text(out, "identity", player->identity);
    add_text(out, "address", player->address);
    add_text(out, "room", player->room);
    add_text(out, "map", player->map);
    add_text(out, "label", player->label);
    buffer_printf(out,
                  "\"seat\":%d,\"score\":%" PRId32 ",\"round_trip_ms\":%" PRId64
                  ",\"away\":%s,\"encrypted\":%s}",
                  player->seat, player->score, (player->round_trip + MILLISECOND / 2) / MILLISECOND,
                  boolean(player->away), boolean(player->encrypted));
}

static void add_ban(void *context, const ControlBan *ban)
{
    Buffer *out = begin_row(context);
    add_text(out, "address", ban->address);
    add_text(out, "reason", ban->reason);
    if (ban->seconds_left > 0) {
        buffer_printf(out, "\"seconds_left\":%" PRId64 "}", ban->seconds_left);
    } else {
        buffer_printf(out, "\"seconds_left\":null}");
    }
}

void listing_of_rooms(Buffer *out, const ControlHooks *hooks)
{
    Listing listing = {out};
    hooks->rooms(hooks->user, add_room, &listing);
    end_listing(&listing);
}

void listing_of_players(Buffer *out, const ControlHooks *hooks)
{
    Listing listing = {out};
    hooks->players(hooks->user, add_player, &listing);
    end_listing(&listing);
}

void listing_of_bans(Buffer *out, const ControlHooks *hooks)
{
    Listing listing = {out};
    hooks->bans(hooks->user, add_ban, &listing);
    end_listing(&listing);
}
