/* Any bytes that a server might send as a map give an error, or a map that can be played. */
#include <stdlib.h>

#include "tests/maps/map_exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    HoistError error = {0};
    HoistMap *map = hoist_map_decode(data, size, &error);
    if (map) {
        map_exercise(map);
    } else if (error.code >= 0) {
        abort();
    }
    hoist_map_destroy(map);
    return 0;
}
