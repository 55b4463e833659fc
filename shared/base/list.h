/* An ordered list of pointers, which it does not own. All zeros is an empty list. */
#ifndef SHARED_BASE_LIST_H
#define SHARED_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct List {
    void **items;
    size_t count, capacity;
} List;

/* These return false if memory ran out. */
bool list_add(List *list, void *item);
bool list_insert(List *list, size_t index, void *item);

/* Does nothing if the item is not there. */
void list_remove(List *list, const void *item);
void list_free(List *list);

#endif
