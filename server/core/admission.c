#include "server/core/admission.h"

#include <string.h>

#include "server/auth/token.h"
#include "server/core/match.h"
#include "server/core/peer.h"
#include "server/core/player.h"
#include "server/core/spectators.h"

_Static_assert((int)TOKEN_MAX_ROOM == (int)CLAIMED_ROOM_MAX &&
                   (int)TOKEN_MAX_ROOM == (int)FOLD_NAME_MAX,
               "a claim fits a join and a RoomName");

void admission_greet(Peer *peer, const Greeting *hello)
{
    const Commons *commons = peer->lobby->commons;
    uint8_t answer[NOISE_SECOND_SIZE];
    NoiseLink noise = {0};
    bool encrypted = hello->noise.size > 0;
    /* A later client names the highest version that it speaks, and is answered with ours. */
    if (hello->version < HOIST_PROTOCOL_VERSION) {
        peer_refuse(peer, HOIST_REASON_VERSION, "This server speaks protocol version %d, not %u.",
                    HOIST_PROTOCOL_VERSION, hello->version);
    } else if (!encrypted && commons->settings.access.forbid_plain) {
        peer_refuse(peer, HOIST_REASON_PLAIN, NULL);
    } else if (encrypted && (hello->noise.size != NOISE_FIRST_SIZE ||
                             !noise_answer(&commons->keys, hello->noise.data, answer, &noise))) {
        peer_refuse(peer, HOIST_REASON_MALFORMED, "The encryption handshake is malformed.");
    } else {
        Greeting welcome = {HOIST_PROTOCOL_VERSION, {answer, encrypted ? sizeof answer : 0}};
        peer_send(peer, &(Message){MESSAGE_WELCOME, .greeting = welcome});
        peer->noise = noise;
        peer->stage = PEER_GREETED;
    }
    noise_link_wipe(&noise);
}

static void resume(Peer *peer, const Join *join)
{
    HoistPlayer *player = lobby_find_seat(peer->lobby, join->resume);
    if (!player) {
        peer_refuse(peer, HOIST_REASON_LOST, NULL);
    } else if (player->encrypted && !peer->noise.established) {
        peer_refuse(peer, HOIST_REASON_PLAIN, "That seat belongs to an encrypted session.");
    } else {
        player_resume(player, peer);
    }
}

static bool accepts_token(Peer *peer, const Join *join, TokenClaims *claims)
{
    const Lobby *lobby = peer->lobby;
    HoistError error;
    if (lobby->commons->token_key.size == 0) {
        peer_refuse(peer, HOIST_REASON_TOKEN,
                    "This server has no key for join tokens, so it cannot check yours.");
        return false;
    }
    if (token_verify(&lobby->commons->token_key, (const char *)join->token.data, join->token.size,
                     lobby->unix_seconds, claims, &error)) {
        peer_refuse(peer, HOIST_REASON_TOKEN, "%s", error.message);
        return false;
    }
    return true;
}

/* Where the server has both a password and a key for tokens, either will do. */
static bool accepts_credentials(Peer *peer, const Join *join, TokenClaims *claims)
{
    const Commons *commons = peer->lobby->commons;
    bool guarded = commons->password.size > 0 || commons->token_key.size > 0;
    bool has_secret = join->password.size || join->token.size || join->room_password.size;
    if (!peer->noise.established && (guarded || has_secret)) {
        peer_refuse(peer, HOIST_REASON_PLAIN, "Passwords and tokens need an encrypted session.");
        return false;
    }
    if (join->token.size > 0) {
        return accepts_token(peer, join, claims);
    }
    if (!guarded || secret_matches(&commons->password, join->password.data, join->password.size)) {
        return true;
    }
    if (commons->password.size == 0) {
        peer_refuse(peer, HOIST_REASON_TOKEN, NULL);
    } else {
        peer_refuse(peer, HOIST_REASON_PASSWORD, "%s",
                    join->password.size ? "The server's password is wrong."
                                        : "This server needs a password.");
    }
    return false;
}

static bool accepts_room(Peer *peer, const char *typed, const char *claim, RoomName *room)
{
    *room = *claim ? room_name_claimed(claim) : room_name_typed(typed);
    if (*claim && *typed && !room_name_is_meant_by(room, typed)) {
        peer_refuse(peer, HOIST_REASON_TOKEN, "The join token is for another room.");
    } else if (!*claim && strlen(typed) > HOIST_MAX_NAME) {
        peer_refuse(peer, HOIST_REASON_BAD_NAME,
                    "A room's name has at most %d bytes, unless a join token claims it.",
                    HOIST_MAX_NAME);
    } else if (!*claim && *typed && name_is_blank(typed)) {
        peer_refuse(peer, HOIST_REASON_BAD_NAME, "The room's name is blank.");
    }
    return peer->link != NULL;
}

static void admit(Peer *peer, const Join *join)
{
    Lobby *lobby = peer->lobby;
    TokenClaims claims = {{0}};
    Applicant applicant = {join, claims.player};
    if (!accepts_credentials(peer, join, &claims)) {
        return;
    }
    applicant.name_from_token = !name_is_blank(claims.name);
    applicant.name = applicant.name_from_token ? claims.name : join->name;
    if (join->list) {
        peer->stage = PEER_LISTING;
        lobby->io.gather_rooms(lobby->io.user, peer->id);
    } else if (accepts_room(peer, join->room, claims.room, &applicant.room)) {
        match_place(peer, &applicant);
    }
}

/* A spectator whose place is no longer held has lost nothing, and may come in anew. */
void admission_join(Peer *peer, const Join *join)
{
    feed_configure(&peer->feed, join, &peer->lobby->commons->rules.rules);
    if (join->resume.size > 0 && !join->watch) {
        resume(peer, join);
    } else if (!spectators_resume(peer, join->resume)) {
        admit(peer, join);
    }
}
