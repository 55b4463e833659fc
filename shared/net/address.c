#include "shared/net/address.h"

#include <stdio.h>
#include <string.h>

#include <hoist/protocol.h>

#include "shared/base/error.h"
#include "shared/base/text.h"
#include "shared/net/inside.h"

/* Reads digits up to `max`, and returns what follows them, or NULL. */
static const char *read_number(const char *text, uint32_t max, uint32_t *value)
{
    const char *end = text;
    for (*value = 0; *end >= '0' && *end <= '9' && *value <= max; end++) {
        *value = *value * 10 + (uint32_t)(*end - '0');
    }
    return end > text && *value <= max ? end : NULL;
}

bool address_parse(const char *text, Address *address)
{
    *address = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t part;
        text = read_number(text, UINT8_MAX, &part);
        if (!text || *text++ != (i < 3 ? '.' : '\0')) {
            return false;
        }
        *address = *address << 8 | part;
    }
    return true;
}

const char *address_format(Address address, char text[ADDRESS_TEXT_SIZE])
{
    snprintf(text, ADDRESS_TEXT_SIZE, "%u.%u.%u.%u", address >> 24, address >> 16 & 0xff,
             address >> 8 & 0xff, address & 0xff);
    return text;
}

bool address_is_host(const char *text)
{
    enum { NAME_MAX_SIZE = 253, LABEL_MAX_SIZE = 63 };
    static const char letters[] =
        "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";
    Address address;
    if (address_parse(text, &address)) {
        return true;
    }
    bool ends_in_word = false; /* a name whose last label is a number is a mistyped address */
    for (const char *label = text; *label;) {
        size_t length = strspn(label, letters);
        if (length == 0 || length > LABEL_MAX_SIZE || (label[length] && label[length] != '.')) {
            return false;
        }
        ends_in_word = strspn(label, "0123456789") < length;
        label += length + (label[length] == '.');
    }
    return ends_in_word && strlen(text) <= NAME_MAX_SIZE;
}

int address_resolve(const char *host, Address *address, HoistError *error)
{
    ENetAddress found;
    if (address_parse(host, address)) {
        return HOIST_OK;
    }
    if (enet_initialize() != 0 || enet_address_set_host(&found, host) != 0) {
        return failure(error, HOIST_ERROR_IO, "The host '%s' has no IPv4 address.", host);
    }
    *address = endpoint_of(found).address;
    return HOIST_OK;
}

int address_split(const char *text, char host[HOST_TEXT_SIZE], uint16_t *port, HoistError *error)
{
    size_t length = strcspn(text, ":");
    uint32_t number = HOIST_DEFAULT_PORT;
    const char *end = text[length] ? read_number(text + length + 1, UINT16_MAX, &number) : "";
    if (length == 0 || length >= HOST_TEXT_SIZE || !end || *end || number == 0) {
        return failure(error, HOIST_ERROR_ARGUMENT,
                       "'%s' is not HOST or HOST:PORT, with an IPv4 host and a port from 1 to "
                       "65535.",
                       text);
    }
    text_copy_sized(host, HOST_TEXT_SIZE, text, length);
    *port = (uint16_t)number;
    return HOIST_OK;
}
