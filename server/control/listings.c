#include "server/control/listings.h"

#include "server/control/json_body.h"

typedef struct Listing {
    Buffer *out;
    size_t rows;
} Listing;

static void add_row(Listing *listing, json_t *row)
{
    buffer_printf(listing->out, listing->rows++ == 0 ? "[\n" : ",\n");
    json_body_append(listing->out, row);
}

static void end_listing(const Listing *listing)
{
    buffer_printf(listing->out, listing->rows == 0 ? "[]\n" : "\n]\n");
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static void add_room(void *listing, const ControlRoom *room)
{
    /* clang-format off */
    add_row(listing, json_pack("{ss ss sI sI sI sI sb sb sI}",
                               "name", or_empty(room->name),
                               "map", or_empty(room->map),
                               "worker", (json_int_t)room->worker,
                               "players", (json_int_t)room->players,
                               "seats", (json_int_t)room->seats,
                               "spectators", (json_int_t)room->spectators,
                               "private", room->is_private,
                               "token_room", room->by_token,
                               "tick", (json_int_t)room->tick));
    /* clang-format on */
}

static void add_player(void *listing, const ControlPlayer *player)
{
    json_int_t round_trip_ms = (player->round_trip + MILLISECOND / 2) / MILLISECOND;
    /* clang-format off */
    add_row(listing, json_pack("{sI ss ss ss ss ss ss si si sI sb sb}",
                               "id", (json_int_t)player->id,
                               "name", or_empty(player->name),
                               "identity", or_empty(player->identity),
                               "address", or_empty(player->address),
                               "room", or_empty(player->room),
                               "map", or_empty(player->map),
                               "label", or_empty(player->label),
                               "seat", player->seat,
                               "score", player->score,
                               "round_trip_ms", round_trip_ms,
                               "away", player->away,
                               "encrypted", player->encrypted));
    /* clang-format on */
}

static void add_ban(void *listing, const ControlBan *ban)
{
    json_t *seconds_left = ban->seconds_left > 0 ? json_integer(ban->seconds_left) : json_null();
    add_row(listing, json_pack("{ss ss so}", "address", or_empty(ban->address), "reason",
                               or_empty(ban->reason), "seconds_left", seconds_left));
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
