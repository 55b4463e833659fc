#include "shared/cli/usage.h"

#include <ctype.h>

void option_variable(const Option *option, const char *prefix, char *name, size_t capacity)
{
    snprintf(name, capacity, "%s%s", prefix ? prefix : "HOIST_", option->name);
    for (char *letter = name; *letter; letter++) {
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    }
}
