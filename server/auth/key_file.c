#include "server/auth/key_file.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "shared/base/buffer.h"
#include "shared/base/error.h"
#include "shared/secret/secret.h"

enum { HEX_SIZE = 2 * KEY_FILE_KEY_SIZE };

static bool write_new_key(int descriptor)
{
    uint8_t key[KEY_FILE_KEY_SIZE];
    char line[HEX_SIZE + 1];
    randombytes_buf(key, sizeof key);
    sodium_bin2hex(line, sizeof line, key, sizeof key);
    line[HEX_SIZE] = '\n';
    errno = ENOSPC; /* what a short write means */
    bool written = write(descriptor, line, sizeof line) == (ssize_t)sizeof line;
    sodium_memzero(key, sizeof key);
    sodium_memzero(line, sizeof line);
    return written && fchmod(descriptor, S_IRUSR | S_IWUSR) == 0 && fsync(descriptor) == 0;
}

/* Unlike rename, link never replaces a file, so two servers that start at once get the same key.
 * Returns 0 or an errno. */
static int link_new_key(const char *path, const char *temporary_pattern)
{
    uv_fs_t temporary;
    int descriptor = uv_fs_mkstemp(NULL, &temporary, temporary_pattern, NULL);
    int problem = descriptor < 0 ? -descriptor : 0;
    if (descriptor >= 0) {
        if (!write_new_key(descriptor) || (link(temporary.path, path) && errno != EEXIST)) {
            problem = errno;
        }
        close(descriptor);
        unlink(temporary.path);
    }
    uv_fs_req_cleanup(&temporary);
    return problem;
}

static int create(const char *path, HoistError *error)
{
    Buffer pattern = {0};
    buffer_printf(&pattern, "%s.XXXXXX", path);
    if (pattern.failed) {
        return out_of_memory(error);
    }
    int problem = link_new_key(path, buffer_text(&pattern));
    buffer_free(&pattern);
    return problem ? failure(error, HOIST_ERROR_IO, "%s: cannot make the key file: %s", path,
                             strerror(problem))
                   : HOIST_OK;
}

/* Root may share its file with a group, which is how Kubernetes and systemd hand over secrets. */
static bool is_private(const struct stat *file)
{
    bool handed_over = file->st_uid == 0 && geteuid() != 0;
    mode_t allowed = handed_over ? S_IRGRP : 0;
    return (file->st_mode & (S_IRWXG | S_IRWXO) & ~allowed) == 0;
}

static int not_a_key(const char *path, HoistError *error)
{
    return failure(error, HOIST_ERROR_FORMAT,
                   "%s: this is not a key of %d hex digits; restore it, or remove it to get a new "
                   "key",
                   path, HEX_SIZE);
}

static int check_file(const char *path, HoistError *error)
{
    struct stat file;
    if (stat(path, &file) != 0) {
        return failure(error, HOIST_ERROR_IO, "%s: %s", path, strerror(errno));
    }
    if (!S_ISREG(file.st_mode)) {
        return failure(error, HOIST_ERROR_IO, "%s: a key file must be a regular file", path);
    }
    if (!is_private(&file)) {
        return failure(error, HOIST_ERROR_IO,
                       "%s: other users have access to the key file (mode %04o); chmod it to 0600",
                       path, (unsigned)file.st_mode & 0777U);
    }
    return file.st_size > 0 ? HOIST_OK : not_a_key(path, error);
}

static int read_key(const char *path, uint8_t key[KEY_FILE_KEY_SIZE], HoistError *error)
{
    Secret hex;
    size_t size = 0;
    int status = secret_read((SecretSource){.path = path}, &hex, error);
    if (status) {
        return status;
    }
    bool is_sound = sodium_hex2bin(key, KEY_FILE_KEY_SIZE, (const char *)hex.data, hex.size, NULL,
                                   &size, NULL) == 0 &&
                    size == KEY_FILE_KEY_SIZE && !sodium_is_zero(key, size);
    secret_free(&hex);
    return is_sound ? HOIST_OK : not_a_key(path, error);
}

int key_file_load(const char *path, uint8_t secret[KEY_FILE_KEY_SIZE], HoistError *error)
{
    if (sodium_init() < 0) {
        return failure(error, HOIST_ERROR_IO, "libsodium could not start");
    }
    int status = access(path, F_OK) != 0 && errno == ENOENT ? create(path, error) : HOIST_OK;
    if (status == HOIST_OK) {
        status = check_file(path, error);
    }
    return status == HOIST_OK ? read_key(path, secret, error) : status;
}
