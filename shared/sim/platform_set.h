/* The platforms whose routes cross an area, in order of index. The area may be of any size. */
#ifndef SHARED_SIM_PLATFORM_SET_H
#define SHARED_SIM_PLATFORM_SET_H

#include "shared/sim/area_index.h"
#include "shared/sim/limits.h"
#include "shared/sim/map_data.h"

typedef struct PlatformSet {
    uint64_t words[LIMIT_PLATFORMS / AREA_MARKS_PER_WORD]; /* a bit for each platform */
    size_t word_count;
    size_t first; /* the words before it are empty */
} PlatformSet;

void platform_set_find(PlatformSet *set, const HoistMap *map, Bounds area);

/* Starts to fetch the memory that it takes to locate these platforms, which lies far apart. */
void platforms_prefetch(const HoistMap *map, const uint16_t *indexes, size_t count);

/* Removes the lowest index from the set. Returns false if it is empty. */
static inline bool platform_set_take(PlatformSet *set, uint16_t *index)
{
    for (; set->first < set->word_count; set->first++) {
        uint64_t word = set->words[set->first];
        if (word) {
            *index = (uint16_t)(set->first * AREA_MARKS_PER_WORD + lowest_bit(word));
            set->words[set->first] = word & (word - 1);
            return true;
        }
    }
    return false;
}

#endif
