/* The file that keeps the server's private key from one run to the next, as 64 hex digits. */
#ifndef SERVER_AUTH_KEY_FILE_H
#define SERVER_AUTH_KEY_FILE_H

#include <hoist/base.h>

enum { KEY_FILE_KEY_SIZE = 32 };

/* Reads the key, after making the file (mode 0600, whole or not at all) if there is none. It never
 * replaces a file, and refuses one that is damaged or that other users can read or write. */
int key_file_load(const char *path, uint8_t secret[KEY_FILE_KEY_SIZE], HoistError *error);

#endif
