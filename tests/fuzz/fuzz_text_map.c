/* Any text gives a plain message, or a map that can be sent and played. */
#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"
#include "tests/maps/map_exercise.h"

static void require_plain(void *user, bool warning, const char *text)
{
    (void)user;
    (void)warning;
    if (!*text || !text_is_plain(text, strlen(text))) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HoistMapOptions options = {.size = sizeof options, .report = require_plain};
    HoistError error = {0};
    HoistMap *map = hoist_map_parse("fuzz.map", data, size, &options, &error);
    if (map) {
        map_exercise(map);
    } else {
        require_plain(NULL, false, error.message);
    }
    hoist_map_destroy(map);
    return 0;
}
