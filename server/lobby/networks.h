/* A set of networks, such as those of --trust. */
#ifndef SERVER_LOBBY_NETWORKS_H
#define SERVER_LOBBY_NETWORKS_H

#include "shared/cli/options.h"
#include "shared/transport/address.h"

typedef struct Networks {
    struct {
        Address address;
        unsigned bits;
    } items[WORDS_MAX];
    size_t count;
} Networks;

/* Reads "ADDR", "ADDR/BITS" and "none". No words at all mean loopback. */
int networks_parse(Networks *networks, const Words *words, HoistError *error);
bool networks_contain(const Networks *networks, Address address);

#endif
