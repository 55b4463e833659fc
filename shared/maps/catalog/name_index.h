/* Finds a number by its name, in any letter case, in logarithmic time. */
#ifndef SHARED_MAPS_CATALOG_NAME_INDEX_H
#define SHARED_MAPS_CATALOG_NAME_INDEX_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros is empty. */
typedef struct NameIndex {
    void *root;
} NameIndex;

/* Borrows `name`. Of two that are the same, the first stays. Returns false if memory ran out. */
bool name_index_add(NameIndex *index, const char *name, int32_t number);

/* Returns -1 if there is no such name. */
int32_t name_index_find(const NameIndex *index, const char *name);

void name_index_free(NameIndex *index);

#endif
