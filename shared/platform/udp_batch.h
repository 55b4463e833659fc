/* Reads and sends many IPv4 datagrams with each system call, and picks the address to send each
 * from. Only Linux has this. */
#ifndef SHARED_PLATFORM_UDP_BATCH_H
#define SHARED_PLATFORM_UDP_BATCH_H

#include <hoist/base.h>

enum { UDP_READ_BATCH = 32, UDP_STEERED_MAX = 256 /* bytes; small, so that a batch is */ };

/* The two ends of an exchange, in the host's byte order. */
typedef struct UdpPath {
    uint32_t local; /* 0 leaves it to the system */
    uint32_t remote;
    uint16_t port; /* the remote one */
} UdpPath;

typedef struct UdpDatagram {
    UdpPath path; /* `local` is 0 */
    uint8_t *data;
    size_t size;
} UdpDatagram;

/* Picks the datagrams whose first four bytes, under `mask`, are `start`, and whose header ends with
 * the size of all that follows it, in two bytes. Both numbers are big-endian. */
typedef struct UdpSteering {
    uint32_t mask, start, header_size;
} UdpSteering;

typedef struct UdpReader UdpReader;
typedef struct UdpWriter UdpWriter;

/* Opens a second socket on the port of `first`, to which the kernel steers the picked datagrams of
 * up to UDP_STEERED_MAX bytes. Returns NULL, with errno set, if it cannot. */
UdpReader *udp_reader_open(int first, UdpSteering steering, int buffer_size);

/* NULL is allowed. */
void udp_reader_close(UdpReader *reader);

int udp_reader_socket(const UdpReader *reader);

/* Returns how many it read, without waiting. Their bytes last until the next call. */
size_t udp_reader_read(UdpReader *reader, UdpDatagram datagrams[UDP_READ_BATCH]);

/* Returns NULL if memory ran out. */
UdpWriter *udp_writer_create(int socket);
void udp_writer_destroy(UdpWriter *writer);

/* Space for one datagram, to be filled before the next call. */
uint8_t *udp_writer_reserve(UdpWriter *writer, UdpPath path, size_t size);

/* What the socket will not take is dropped, as the network might drop it. */
void udp_writer_flush(UdpWriter *writer);

/* Has the kernel note the address that each datagram was sent to, for udp_peek. */
bool udp_note_destinations(int socket);

/* The path of the next datagram, which is left to be read. Zeros if there is none. */
UdpPath udp_peek(int socket);

/* Starts a datagram on this path, and leaves it to the next send to fill and finish. */
void udp_address_next(int socket, UdpPath path);

#endif
