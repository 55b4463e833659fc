#include "shared/state/state_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "shared/base/error.h"

static int find_path(const char *name, Buffer *path, HoistError *error)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    if (state && *state == '/') {
        buffer_printf(path, "%s/hoist/%s", state, name);
    } else if (home && *home == '/') {
        buffer_printf(path, "%s/.local/state/hoist/%s", home, name);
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

int state_file_path(const char *name, Buffer *path, HoistError *error)
{
    int status = find_path(name, path, error);
    return status ? status : make_folders((char *)path->data, error);
}
