#include "server/lobby/networks.h"

#include <stdlib.h>
#include <string.h>

#include "shared/address/address_text.h"
#include "shared/base/error.h"
#include "shared/base/text.h"

static bool parse_network(const char *word, Address *address, unsigned *prefix)
{
    AddressText dotted;
    size_t length = strcspn(word, "/");
    text_copy_sized(dotted.text, sizeof dotted.text, word, length);
    const char *digits = word[length] ? word + length + 1 : "32";
    char *end;
    long bits = strtol(digits, &end, 10);
    if (end == digits || *end || bits < 0 || bits > IPV4_BITS) {
        return false;
    }
    *prefix = ADDRESS_BITS - IPV4_BITS + (unsigned)bits;
    return address_parse_ipv4(dotted.text, address);
}

int networks_parse(Networks *networks, const Words *words, HoistError *error)
{
    static const Words loopback = {{"127.0.0.0/8"}, 1};
    words = words->count ? words : &loopback;
    networks->count = 0;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        size_t next = networks->count;
        if (parse_network(word, &networks->items[next].address, &networks->items[next].bits)) {
            networks->count++;
        } else if (strcmp(word, "none") != 0) {
            return failure(error, HOIST_ERROR_ARGUMENT,
                           "--trust takes an IPv4 address, ADDR/BITS or none, not '%s'", word);
        }
    }
    return HOIST_OK;
}

bool networks_contain(const Networks *networks, Address address)
{
    for (size_t i = 0; i < networks->count; i++) {
        if (address_shares_prefix(networks->items[i].address, address, networks->items[i].bits)) {
            return true;
        }
    }
    return false;
}
