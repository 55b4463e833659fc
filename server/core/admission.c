#include "core/admission.h"

#include <string.h>

#include "auth/token.h"
#include "core/match.h"
#include "core/peer.h"
#include "core/player.h"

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
        metric_add(&peer->lobby->metrics->reconnects, 1);
        player_resume(player, peer);
    }
}

static bool accepts_token(Peer *peer, Join *join, TokenClaims *claims)
{
    const Lobby *lobby = peer->lobby;
    HoistError error;
    if (token_verify(&lobby->commons->token_key, (const char *)join->token.data, join->token.size,
                     lobby->unix_seconds, claims, &error)) {
        peer_refuse(peer, HOIST_REASON_TOKEN, "%s", error.message);
        return false;
    }
    if (*claims->room && *join->room && strcmp(claims->room, join->room) != 0) {
        peer_refuse(peer, HOIST_REASON_TOKEN, "The join token is for another room.");
        return false;
    }
    if (*claims->room) {
        memcpy(join->room, claims->room, sizeof join->room);
    }
    if (*claims->name) {
        memcpy(join->name, claims->name, sizeof join->name);
    }
    return true;
}

/* Where the server has both a password and a key for tokens, either will do. */
static bool accepts_credentials(Peer *peer, Join *join, TokenClaims *claims)
{
    const Commons *commons = peer->lobby->commons;
    bool guarded = commons->password.size > 0 || commons->token_key.size > 0;
    bool has_secret = join->password.size || join->token.size || join->room_password.size;
    if (!peer->noise.established && (guarded || has_secret)) {
        peer_refuse(peer, HOIST_REASON_PLAIN, "Passwords and tokens need an encrypted session.");
        return false;
    }
    if (commons->token_key.size > 0 && join->token.size > 0) {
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

void admission_join(Peer *peer, Join *join)
{
    Lobby *lobby = peer->lobby;
    TokenClaims claims = {{0}};
    feed_configure(&peer->feed, join, &lobby->commons->rules.rules);
    if (join->resume.size > 0) {
        resume(peer, join);
    } else if (!accepts_credentials(peer, join, &claims)) {
        return;
    } else if (join->list) {
        peer->stage = PEER_LISTING;
        lobby->io.gather_rooms(lobby->io.user, peer->id);
    } else {
        match_place(peer, join, claims.player);
    }
}
