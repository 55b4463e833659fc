#include "shared/sim/platform_set.h"

#include <string.h>

#include "shared/base/prefetch.h"
#include "shared/sim/map_index.h"

void platform_set_find(PlatformSet *set, const HoistMap *map, Bounds area)
{
    set->first = 0;
    set->word_count = (map->platform_count + AREA_MARKS_PER_WORD - 1) / AREA_MARKS_PER_WORD;
    memset(set->words, 0, set->word_count * sizeof set->words[0]);
    area_index_mark(&map->index->platforms_coarse, area, set->words);
}

void platforms_prefetch(const HoistMap *map, const uint16_t *indexes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Route *route = &map->index->routes[indexes[i]];
        prefetch(route->platform, sizeof *route->platform);
        if (route->leg_count > 0) {
            prefetch(route->legs, MIN(route->leg_count, 2) * sizeof *route->legs);
        }
    }
}
