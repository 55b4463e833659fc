#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "shared/base/buffer.h"
#include "tests/support/check.h"

static char folder[] = "/tmp/hoist-test-XXXXXX";
static char **paths;
static size_t path_count, path_capacity;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void clean_up(void)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    while (path_count > 0) {
        free(paths[--path_count]);
    }
    free(paths);
}

const char *scratch_path(const char *name)
{
    if (path_count == 0) {
        assert_non_null(mkdtemp(folder));
        atexit(clean_up);
    }
    assert_true(array_reserve(&paths, &path_capacity, path_count + 1, sizeof *paths));
    assert_true(asprintf(&paths[path_count], "%s/%s", folder, name) > 0);
    return paths[path_count++];
}

const char *scratch_write(const char *name, const void *data, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text)
{
    return scratch_write(name, text, strlen(text));
}

const char *scratch_folder(const char *name)
{
    const char *path = scratch_path(name);
    assert_int_equal(mkdir(path, 0700), 0);
    return path;
}
