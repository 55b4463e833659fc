#include "shared/base/path.h"

#include <string.h>

const char *path_stem(const char *path, size_t *length)
{
    const char *slash = strrchr(path, '/');
    const char *stem = slash ? slash + 1 : path;
    const char *dot = strrchr(stem, '.');
    *length = dot && dot > stem ? (size_t)(dot - stem) : strlen(stem);
    return stem;
}

void path_in_folder(Buffer *path, const char *folder, const char *name)
{
    buffer_printf(path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}
