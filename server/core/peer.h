/* One client's connection: its encryption, what it is sent, and its end. */
#ifndef SERVER_CORE_PEER_H
#define SERVER_CORE_PEER_H

#include "server/core/feed.h"
#include "server/core/transfer.h"
#include "shared/base/prefetch.h"

typedef enum PeerStage {
    PEER_NEW,     /* it owes a hello */
    PEER_GREETED, /* it owes a join */
    PEER_LISTING, /* it came for the list of rooms */
    PEER_INSIDE   /* it plays or watches */
} PeerStage;

struct Peer {
    Lobby *lobby;
    void *link; /* NULL once it is closed; the next sweep frees the peer */
    PeerStage stage;
    HoistRoom *room;
    HoistPlayer *player; /* NULL for a spectator */
    HoistTime heard_at;
    Bucket inputs, messages;
    Feed feed;
    NoiseLink noise;
    Transfer transfer;
    Spectator *spectator; /* NULL for a player */
    uint64_t id;
    Address address;
    HoistTime opened_at;
};

/* Asks for the part of a peer that every packet uses. */
static inline void peer_prefetch(const Peer *peer)
{
    prefetch(peer, offsetof(Peer, transfer));
}

/* A link has opened. Returns NULL if memory ran out. */
Peer *peer_open(Lobby *lobby, void *link, Address address);

/* Acts on a packet, which it decrypts in place. */
void peer_receive(Peer *peer, Channel channel, uint8_t *data, size_t size);

/* The link is gone, or else the transport reports an offence. */
void peer_broke(Peer *peer, HoistReason offence);

void peer_send(Peer *peer, const Message *message);
void peer_send_packet(Peer *peer, Channel channel, const Buffer *packet);

/* Tells the client why, and closes. NULL gives the reason's usual sentence. A player's seat is
 * held. */
PRINTF_LIKE(3, 4) void peer_refuse(Peer *peer, HoistReason reason, const char *format, ...);

void peer_close(Peer *peer);

/* Closes the peer if it has been silent, and frees it if it is closed. */
void peer_sweep(Peer *peer);

#endif
