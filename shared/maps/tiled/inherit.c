#include "shared/maps/tiled/inherit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Sorted by name, as either array of a TiledProperties is. */
typedef struct Series {
    const Property *items;
    size_t count;
} Series;

typedef struct Merge {
    Loader *loader;
    TiledProperties own, base;
    bool blends_classes; /* only a list is replaced as a whole */
} Merge;

static int compare_name_with_property(const void *name, const void *property)
{
    return strcmp(name, ((const Property *)property)->name);
}

static const Property *find(const Property *items, size_t count, const char *name)
{
    return count ? bsearch(name, items, count, sizeof *items, compare_name_with_property) : NULL;
}

static bool has_name(TiledProperties properties, const char *name)
{
    return find(properties.items, properties.count, name) ||
           find(properties.compounds, properties.compound_count, name);
}

static bool is_replaced_whole(const Merge *merge, const char *name)
{
    const Property *compound = find(merge->base.compounds, merge->base.compound_count, name);
    return compound && has_name(merge->own, name) &&
           (!merge->blends_classes || strcmp(compound->value, TILED_LIST) == 0);
}

/* Whether `own` overrides this property of the base, or a list or class that it is in. */
static bool is_overridden(const Merge *merge, const char *name)
{
    char outer[TILED_MAX_NAME + 1];
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        snprintf(outer, sizeof outer, "%.*s", (int)(dot - name), name);
        if (is_replaced_whole(merge, outer)) {
            return true;
        }
    }
    return has_name(merge->own, name);
}

static int merge_series(const Merge *merge, Series *own, Series base)
{
    if (base.count == 0) {
        return HOIST_OK;
    }
    Property *merged = loader_alloc(merge->loader, (own->count + base.count) * sizeof *merged);
    if (!merged) {
        return HOIST_ERROR_MEMORY;
    }
    size_t count = 0;
    for (size_t i = 0, j = 0; i < own->count || j < base.count;) {
        if (j == base.count ||
            (i < own->count && strcmp(own->items[i].name, base.items[j].name) < 0)) {
            merged[count++] = own->items[i++];
        } else if (!is_overridden(merge, base.items[j++].name)) {
            merged[count++] = base.items[j - 1];
        }
    }
    *own = (Series){merged, count};
    return HOIST_OK;
}

static int merge_into(TiledProperties *result, Merge merge)
{
    Series items = {merge.own.items, merge.own.count};
    Series compounds = {merge.own.compounds, merge.own.compound_count};
    int status = merge_series(&merge, &items, (Series){merge.base.items, merge.base.count});
    status = status ? status
                    : merge_series(&merge, &compounds,
                                   (Series){merge.base.compounds, merge.base.compound_count});
    *result = (TiledProperties){items.items, items.count, compounds.items, compounds.count};
    return status;
}

int inherit_properties(Loader *loader, TiledProperties *own, TiledProperties base)
{
    if (own->count == 0 && own->compound_count == 0) {
        *own = base;
        return HOIST_OK;
    }
    return merge_into(own, (Merge){loader, *own, base});
}

/* Replaces `items` with a copy whose names start with "outer.". */
static int prefix_names(Loader *loader, const char *outer, const Property **items, size_t count)
{
    Property *copies = loader_alloc(loader, count * sizeof *copies);
    for (size_t i = 0; copies && i < count; i++) {
        char name[TILED_MAX_NAME + 1];
        if (snprintf(name, sizeof name, "%s.%s", outer, (*items)[i].name) > TILED_MAX_NAME) {
            return loader_fail(loader, loader->files[0], 0, HOIST_ERROR_LIMIT,
                               "the name of the property '%.40s...' is longer than the limit of "
                               "%d bytes",
                               name, TILED_MAX_NAME);
        }
        copies[i] = (Property){loader_copy(loader, name), (*items)[i].value};
        if (!copies[i].name) {
            return HOIST_ERROR_MEMORY;
        }
    }
    *items = copies;
    return copies ? HOIST_OK : HOIST_ERROR_MEMORY;
}

int inherit_members(Loader *loader, TiledProperties *own, const char *name, TiledProperties members)
{
    int status = prefix_names(loader, name, &members.items, members.count);
    status =
        status ? status : prefix_names(loader, name, &members.compounds, members.compound_count);
    return status ? status : merge_into(own, (Merge){loader, *own, members, true});
}
