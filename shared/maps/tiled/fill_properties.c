#include "shared/maps/tiled/fill_properties.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The name of the property just closed, after those of the classes and lists that it is in. */
static const char *full_name(Filler *filler)
{
    char name[TILED_MAX_NAME + 2] = "";
    for (size_t i = 1; i <= filler->depth + 1; i++) {
        const Property *property = filler->open[i].item;
        if (filler->open[i].element == ELEMENT_PROPERTY) {
            char index[24];
            snprintf(index, sizeof index, "%zu", filler->open[i - 1].children - 1);
            size_t length = strlen(name);
            snprintf(name + length, sizeof name - length, "%s%.*s", length ? "." : "",
                     TILED_MAX_NAME + 1, property->name ? property->name : index);
        }
    }
    if (strlen(name) > TILED_MAX_NAME) {
        filler_fail(filler, HOIST_ERROR_LIMIT,
                    "the name of the property '%.40s...' is longer than the limit of %d bytes",
                    name, TILED_MAX_NAME);
    }
    return filler_copy(filler, name);
}

static void append(Filler *filler, PropertyArray *array, Property property)
{
    if (array_reserve(&array->items, &array->capacity, array->count + 1, sizeof property)) {
        array->items[array->count++] = property;
    } else {
        filler->status = out_of_memory(filler->loader->error);
    }
}

static bool has_type(const OpenProperty *open, const char *type)
{
    return open->type && strcmp(open->type, type) == 0;
}

/* A list or a class that has nothing in it is also an empty value. */
void fill_properties_add(Filler *filler, const OpenElement *closed)
{
    const OpenProperty *open = closed->item;
    const char *name = full_name(filler);
    if (has_type(open, "list")) {
        append(filler, &filler->compounds, (Property){name, TILED_LIST});
    } else if (has_type(open, "class") || closed->children > 0) {
        append(filler, &filler->compounds,
               (Property){name, open->class_name ? open->class_name : ""});
    }
    if (closed->children == 0) {
        const char *value = open->property.value;
        append(filler, &filler->properties,
               (Property){name, value ? value : filler_copy(filler, buffer_text(&filler->text))});
    }
}

/* Values break ties, so that the order of the file makes no difference. */
static int compare_properties(const void *a, const void *b)
{
    const Property *first = a;
    const Property *second = b;
    int order = strcmp(first->name, second->name);
    return order ? order : strcmp(first->value, second->value);
}

/* Empties an array into a sorted copy that has no name twice. */
static const Property *keep(Filler *filler, PropertyArray *array, size_t *count)
{
    Property *kept = array->count ? filler_alloc(filler, array->count * sizeof *kept) : NULL;
    if (!kept) {
        return NULL;
    }
    qsort(array->items, array->count, sizeof *kept, compare_properties);
    for (size_t i = 0; i < array->count; i++) {
        if (i == 0 || strcmp(array->items[i].name, array->items[i - 1].name) != 0) {
            kept[(*count)++] = array->items[i];
        }
    }
    array->count = 0;
    return kept;
}

void fill_properties_keep(Filler *filler, TiledTraits *owner)
{
    TiledProperties kept = {0};
    kept.items = keep(filler, &filler->properties, &kept.count);
    kept.compounds = keep(filler, &filler->compounds, &kept.compound_count);
    if (kept.items) {
        owner->properties = kept;
    }
}
