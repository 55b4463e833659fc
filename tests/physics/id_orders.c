#include "tests/physics/id_orders.h"

static void swap(int *a, int *b)
{
    int kept = *a;
    *a = *b;
    *b = kept;
}

bool next_id_order(int *ids, size_t count)
{
    size_t tail = count - 1; /* where the descending end of the list starts */
    while (tail > 0 && ids[tail - 1] > ids[tail]) {
        tail--;
    }
    for (size_t i = tail, j = count - 1; i < j; i++, j--) {
        swap(&ids[i], &ids[j]);
    }
    if (tail == 0) {
        return false;
    }
    size_t next = tail;
    while (ids[next] < ids[tail - 1]) {
        next++;
    }
    swap(&ids[tail - 1], &ids[next]);
    return true;
}
