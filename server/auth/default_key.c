#include "auth/default_key.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/error.h"

static int find_path(Buffer *path, HoistError *error)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && *state == '/') {
        buffer_printf(path, "%s/hoist/server.key", state);
    } else if (home && *home == '/') {
        buffer_printf(path, "%s/.local/state/hoist/server.key", home);
    } else {
        return failure(error, HOIST_ERROR_IO, "neither XDG_STATE_HOME nor HOME names a folder");
    }
    return path->failed ? out_of_memory(error) : HOIST_OK;
}

static int make_folders(char *path, HoistError *error)
{
    int status = HOIST_OK;
    for (char *slash = strchr(path + 1, '/'); slash && !status; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(path, F_OK) != 0 && mkdir(path, S_IRWXU) != 0 && errno != EEXIST) {
            status = failure(error, HOIST_ERROR_IO, "%s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    return status;
}

int default_key_load(uint8_t secret[KEY_FILE_KEY_SIZE], HoistError *error)
{
    Buffer path = {0};
    HoistError cause;
    int status = find_path(&path, &cause);
    status = status ? status : make_folders((char *)path.data, &cause);
    status = status ? status : key_file_load(buffer_text(&path), secret, &cause);
    if (status && access(buffer_text(&path), F_OK) == 0) {
        error_store(error, status, "%s", cause.message);
    } else if (status) {
        error_store(error, status,
                    "cannot keep the server's key: give --key-file FILE, or --key-file none for a "
                    "key that lasts one run (%s)",
                    cause.message);
    }
    buffer_free(&path);
    return status;
}
