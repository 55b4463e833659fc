/* IPv4 addresses, which are all that ENet knows, and "HOST:PORT" as people write it. */
#ifndef SHARED_NET_ADDRESS_H
#define SHARED_NET_ADDRESS_H

#include <hoist/base.h>

enum { ADDRESS_TEXT_SIZE = 16, HOST_TEXT_SIZE = 256 };

/* In the host's byte order: 127.0.0.1 is 0x7f000001. */
typedef uint32_t Address;

typedef struct Endpoint {
    Address address;
    uint16_t port;
} Endpoint;

/* Reads four dotted numbers. */
bool address_parse(const char *text, Address *address);

/* Returns `text`. */
const char *address_format(Address address, char text[ADDRESS_TEXT_SIZE]);

/* Whether it is four dotted numbers, or has the form of a name in the DNS. It looks nothing up. */
bool address_is_host(const char *text);

/* Looks a name up, which may block. */
int address_resolve(const char *host, Address *address, HoistError *error);

/* Splits "HOST" or "HOST:PORT". The port defaults to Hoist's. */
int address_split(const char *text, char host[HOST_TEXT_SIZE], uint16_t *port, HoistError *error);

#endif
