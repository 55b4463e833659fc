#include "shared/maps/level/platform_names.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/level/key_names.h"

typedef struct NamedPlatform {
    const char *name;
    size_t index;
    bool is_read; /* its name has come up in the present list */
} NamedPlatform;

static int compare_names(const void *a, const void *b)
{
    return key_compare(((const NamedPlatform *)a)->name, ((const NamedPlatform *)b)->name);
}

int platform_names_begin(PlatformNames *names, const MapBuilder *builder,
                         const char *const *aliases)
{
    size_t count = builder->map->platform_count;
    *names = (PlatformNames){.builder = builder,
                             .sorted = calloc(2 * count + 1, sizeof *names->sorted),
                             .chosen = calloc(count + 1, sizeof *names->chosen),
                             .indexes = calloc(count + 1, sizeof *names->indexes)};
    if (!names->sorted || !names->chosen || !names->indexes) {
        return out_of_memory(builder->error);
    }
    for (size_t i = 0; i < count; i++) {
        names->sorted[names->count++] = (NamedPlatform){builder->map->platforms[i].info.name, i};
        if (aliases && aliases[i]) {
            names->sorted[names->count++] = (NamedPlatform){aliases[i], i};
        }
    }
    qsort(names->sorted, names->count, sizeof *names->sorted, compare_names);
    return HOIST_OK;
}

void platform_names_end(PlatformNames *names)
{
    free(names->sorted);
    free(names->chosen);
    free(names->indexes);
}

/* Chooses every platform of this name. Returns false if there is none. */
static bool choose(PlatformNames *names, const char *name)
{
    size_t count = names->count;
    NamedPlatform wanted = {name};
    NamedPlatform *at = bsearch(&wanted, names->sorted, count, sizeof wanted, compare_names);
    if (!at || at->is_read) {
        return at != NULL;
    }
    while (at > names->sorted && compare_names(at - 1, &wanted) == 0) {
        at--;
    }
    for (; at < names->sorted + count && compare_names(at, &wanted) == 0; at++) {
        names->chosen[at->index] = at->is_read = true;
    }
    return true;
}

static int refuse_name(const PlatformNames *names, Place place, const char *name)
{
    size_t count = names->count;
    const char **known = calloc(count + 1, sizeof *known);
    if (!known) {
        return out_of_memory(names->builder->error);
    }
    size_t used = 0;
    for (const NamedPlatform *at = names->sorted; at < names->sorted + count; at++) {
        if (*at->name && (used == 0 || key_compare(known[used - 1], at->name) != 0)) {
            known[used++] = at->name;
        }
    }
    Advice advice = used > 0 ? key_advice(known, name) : (Advice){"; the map has none with a name"};
    free(known);
    return builder_fail(names->builder, place, HOIST_ERROR_FORMAT, "there is no platform '%.60s'%s",
                        name, advice.text);
}

void platform_names_read(PlatformNames *names, Value *in, HoistSwitch *item)
{
    size_t count = names->builder->map->platform_count;
    memset(names->chosen, 0, count * sizeof *names->chosen);
    for (size_t i = 0; i < names->count; i++) {
        names->sorted[i].is_read = false;
    }
    do {
        char name[MAP_MAX_NAME + 1];
        Place place = value_place(in);
        value_name(in, name);
        if (!in->status && !choose(names, name)) {
            in->status = refuse_name(names, place, name);
        }
    } while (value_next_item(in));

    item->platforms = names->indexes;
    item->platform_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (names->chosen[i]) {
            names->indexes[item->platform_count++] = (uint16_t)i;
        }
    }
}
