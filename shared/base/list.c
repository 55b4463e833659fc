#include "shared/base/list.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"

bool list_insert(List *list, size_t index, void *item)
{
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, sizeof item)) {
        return false;
    }
    memmove(list->items + index + 1, list->items + index, (list->count++ - index) * sizeof item);
    list->items[index] = item;
    return true;
}

bool list_add(List *list, void *item)
{
    return list_insert(list, list->count, item);
}

void list_remove(List *list, const void *item)
{
    for (size_t i = list->count; i-- > 0;) {
        if (list->items[i] == item) {
            memmove(list->items + i, list->items + i + 1, (--list->count - i) * sizeof item);
            return;
        }
    }
}

void list_free(List *list)
{
    free(list->items);
    *list = (List){0};
}
