#include "shared/maps/catalog/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "shared/base/file.h"
#include "shared/base/path.h"
#include "shared/maps/level/level.h"
#include "shared/maps/load.h"

#if HOIST_TILED
#include "shared/maps/tiled/tiled.h"
#endif

static int compare_stems(const char *a, const char *b)
{
    size_t a_length;
    size_t b_length;
    a = path_stem(a, &a_length);
    b = path_stem(b, &b_length);
    int order = strncasecmp(a, b, MIN(a_length, b_length));
    return order ? order : (a_length > b_length) - (a_length < b_length);
}

static int compare_files(const struct dirent **a, const struct dirent **b)
{
    int order = compare_stems((*a)->d_name, (*b)->d_name);
    if (order == 0) {
        order = (int)map_syntax_of((*a)->d_name) - (int)map_syntax_of((*b)->d_name);
    }
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

/* Hidden files are editors' and systems' own, such as ._level.tmx. */
static int has_map_name(const struct dirent *file)
{
    MapSyntax syntax = map_syntax_of(file->d_name);
    return file->d_name[0] != '.' && syntax != SYNTAX_UNKNOWN && syntax != SYNTAX_TILED_PART;
}

/* Only .json is in doubt. A file that cannot be read counts, so that loading it says why. */
static bool is_map(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return false;
    }
    if (map_syntax_of(path) != SYNTAX_JSON) {
        return true;
    }
#if HOIST_TILED
    Buffer contents = {0};
    bool counts = file_read(path, LEVEL_MAX_FILE, &contents, NULL) != HOIST_OK ||
                  tiled_is_map(path, buffer_text(&contents), contents.size);
    buffer_free(&contents);
    return counts;
#else
    return false;
#endif
}

static void report_rival(const HoistMapOptions *options, const char *path, const char *taken)
{
    HoistError message;
    error_store(&message, HOIST_OK, "%s: skipped; %s has the same name, and was taken", path,
                taken);
    if (options->report) {
        options->report(options->user, true, message.message);
    }
}

int folder_visit_maps(const char *folder, const HoistMapOptions *options, FolderVisitor *visit,
                      void *user, HoistError *error)
{
    struct dirent **files;
    int count = scandir(folder, &files, has_map_name, compare_files);
    if (count < 0) {
        return failure(error, HOIST_ERROR_IO, "%s: %s", folder, strerror(errno));
    }
    const char *taken = NULL;
    Buffer path = {0};
    int status = HOIST_OK;
    for (int i = 0; !status && i < count; i++) {
        buffer_clear(&path);
        path_in_folder(&path, folder, files[i]->d_name);
        if (path.failed) {
            status = out_of_memory(error);
        } else if (!is_map(buffer_text(&path))) {
            continue;
        } else if (taken && compare_stems(taken, files[i]->d_name) == 0) {
            report_rival(options, buffer_text(&path), taken);
        } else {
            taken = files[i]->d_name;
            status = visit(user, buffer_text(&path));
        }
    }
    if (!status && !taken) {
        status = failure(error, HOIST_ERROR_IO,
                         "%s: the folder has no maps in it (.map, .tmx, .tmj or .json)", folder);
    }
    while (count > 0) {
        free(files[--count]);
    }
    free(files);
    buffer_free(&path);
    return status;
}
