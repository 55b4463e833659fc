#include "client/terminal/file_watch.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "shared/base/file.h"
#include "shared/base/random.h"

enum { LARGEST_FILE = 256 << 20 };

static const HoistTime look_interval = 100 * MILLISECOND;

/* Changes whenever the file is written, replaced or removed. */
static uint64_t stamp_of(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return 0;
    }
    const uint64_t parts[] = {info.st_ino, (uint64_t)info.st_size, (uint64_t)info.st_ctim.tv_sec,
                              (uint64_t)info.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        stamp = random_next(&(Random){stamp ^ parts[i]});
    }
    return stamp;
}

/* One file may be reached by many paths, but has one stamp. */
void file_watch_add(FileWatch *watch, const char *path)
{
    uint64_t stamp = stamp_of(path);
    for (size_t i = 0; i < watch->count; i++) {
        if (strcmp(path, watch->paths[i]) == 0 || (stamp && stamp == watch->stamps[i])) {
            return;
        }
    }
    char *copy = watch->count < FILE_WATCH_MAX ? strdup(path) : NULL;
    if (copy) {
        watch->stamps[watch->count] = stamp;
        watch->paths[watch->count++] = copy;
    }
}

static bool names_tiled_file(const char *text, size_t length)
{
    static const char *const extensions[] = {".tsx", ".tsj", ".tx", ".tj", ".json", ".xml"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        size_t size = strlen(extensions[i]);
        if (length > size && strncasecmp(text + length - size, extensions[i], size) == 0) {
            return length < PATH_MAX / 2;
        }
    }
    return false;
}

/* Undoes the two escapes that Tiled puts in paths: JSON's "\/" and XML's "&amp;". */
static void add_reference(FileWatch *watch, const char *from, const char *text, size_t length)
{
    char name[PATH_MAX];
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        i += strncmp(text + i, "\\/", 2) == 0;
        name[used++] = text[i];
        i += strncmp(text + i, "&amp;", 5) == 0 ? 4 : 0;
    }
    name[used] = '\0';
    const char *slash = name[0] == '/' ? NULL : strrchr(from, '/');
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name);
    file_watch_add(watch, path);
}

/* In both of Tiled's syntaxes a reference is a quoted path. Looking for just that works on a broken
 * file too, and a false find costs nothing. */
static void add_references(FileWatch *watch, const char *path)
{
    struct stat info;
    Buffer contents = {0};
    if (stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
        file_read(path, LARGEST_FILE, &contents, NULL) == HOIST_OK) {
        for (const char *text = buffer_text(&contents); *text;) {
            size_t length = strcspn(text, "\"");
            if (names_tiled_file(text, length)) {
                add_reference(watch, path, text, length);
            }
            text += length + (text[length] != '\0');
        }
    }
    buffer_free(&contents);
}

void file_watch_add_references(FileWatch *watch)
{
    for (size_t i = 0; i < watch->count; i++) {
        add_references(watch, watch->paths[i]);
    }
}

bool file_watch_saved(FileWatch *watch, HoistTime now)
{
    if (now < watch->next_look) {
        return false;
    }
    watch->next_look = now + look_interval;
    bool was_changing = watch->changing;
    watch->changing = false;
    for (size_t i = 0; i < watch->count; i++) {
        uint64_t stamp = stamp_of(watch->paths[i]);
        watch->changing |= stamp != watch->stamps[i];
        watch->stamps[i] = stamp;
    }
    return was_changing && !watch->changing;
}

void file_watch_free(FileWatch *watch)
{
    while (watch->count > 0) {
        free(watch->paths[--watch->count]);
    }
}
