/* The file in which a client remembers each server's key, by the host and port that it dialled.
 * Each line is "HOST:PORT KEY". Lines are only ever added, so programs can share one file. */
#ifndef CLIENT_DIALER_KNOWN_KEYS_H
#define CLIENT_DIALER_KNOWN_KEYS_H

#include "shared/base/buffer.h"
#include "shared/noise/noise.h"
#include "shared/transport/host_port.h"

enum { KNOWN_KEYS_FILE_MAX = 16 << 20 };

/* What the file says of one server. All zeros is no file. */
typedef struct KnownKeys {
    Buffer path;
    char server[HOST_TEXT_SIZE + sizeof ":65535"];
    size_t line; /* the first that names the server, or 0 */
    uint8_t key[NOISE_KEY_SIZE];
    bool ends_in_mid_line;
} KnownKeys;

/* Reads the file, which need not be there yet. Free `known` even if this fails. */
int known_keys_open(KnownKeys *known, const char *path, const char *host, uint16_t port,
                    HoistError *error);

/* Succeeds if this is the key that the file has for the server, or it had none and now has this.
 * Only in the second case does it use the disk. */
int known_keys_check(KnownKeys *known, const uint8_t key[NOISE_KEY_SIZE], HoistError *error);

void known_keys_free(KnownKeys *known);

#endif
