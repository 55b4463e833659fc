/* For LD_PRELOAD: appends the name of each variable that a program asks for to $GETENV_LOG. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char *find(const char *name)
{
    size_t length = strlen(name);
    for (char **entry = environ; *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') {
            return *entry + length + 1;
        }
    }
    return NULL;
}

char *getenv(const char *name)
{
    const char *path = find("GETENV_LOG");
    int log = path ? open(path, O_WRONLY | O_APPEND | O_CREAT, 0600) : -1;
    if (log >= 0) {
        dprintf(log, "%s\n", name);
        close(log);
    }
    return find(name);
}
