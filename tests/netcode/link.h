/* One direction of a seeded, bad network link. Reliable packets are resent and put in order, as
 * ENet does it; the others are lost, repeated and reordered as they come. */
#ifndef TESTS_NETCODE_LINK_H
#define TESTS_NETCODE_LINK_H

#include <hoist/base.h>

#include "shared/base/random.h"
#include "shared/wire/channel.h"
#include "shared/wire/pack.h"

typedef struct LinkShape {
    HoistTime round_trip;
    HoistTime jitter; /* plus or minus, each way */
    double loss;      /* independent, each way */
    double duplication;
    double burst_chance; /* that a packet starts a burst, in which all are lost */
    HoistTime burst_length;
    HoistTime blackout_until; /* all is lost until then */
    HoistTime stall_until;    /* all is held until then, and comes at once */
} LinkShape;

typedef struct Parcel {
    HoistTime at;    /* when it arrives; or if it has been lost, when it is sent again */
    HoistTime retry; /* the wait after its next loss */
    bool lost;
    Channel channel;
    size_t size;
    uint8_t *data;
} Parcel;

/* All zeros, but for the seed, is an empty link. */
typedef struct Link {
    Random random;
    HoistTime burst_until;
    Parcel *parcels; /* in the order sent */
    size_t count, capacity;
} Link;

/* Whether a packet that is sent now is lost. */
bool link_loses(Link *link, const LinkShape *shape, HoistTime now);

void link_send(Link *link, const LinkShape *shape, Channel channel, Bytes packet, HoistTime now);

/* Takes the next packet that has arrived, whose data the caller frees. */
bool link_take(Link *link, const LinkShape *shape, HoistTime now, Parcel *parcel);

/* The bytes of reliable packets that are on their way. */
size_t link_backlog(const Link *link);

void link_clear(Link *link);

#endif
