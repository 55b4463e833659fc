/* What the protocol asks of a transport: three channels of small packets. */
#ifndef SHARED_TRANSPORT_CHANNEL_H
#define SHARED_TRANSPORT_CHANNEL_H

typedef enum Channel {
    CHANNEL_CONTROL, /* reliable and in order: messages */
    CHANNEL_FAST,    /* unreliable and unordered: inputs and snapshots */
    CHANNEL_BULK,    /* reliable and in order: chunks of maps, worlds and listings */
    CHANNEL_COUNT
} Channel;

enum {
    PACKET_MAX = 4096,      /* bytes in any packet, sealed */
    FAST_PAYLOAD_MAX = 1152 /* so that a whole datagram, sealed, stays within 1,200 bytes */
};

#endif
