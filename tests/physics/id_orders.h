/* Every order of a few ids, for tests that must hold whichever body has which. */
#ifndef TESTS_PHYSICS_ID_ORDERS_H
#define TESTS_PHYSICS_ID_ORDERS_H

#include <stdbool.h>
#include <stddef.h>

/* Rearranges `ids` into the next order. After the last, it returns false and leaves them ascending,
 * which is the first. */
bool next_id_order(int *ids, size_t count);

#endif
