/* Numbers with units, as people type them: 150ms, 5%, 1h30m, 2GiB. Case does not matter. */
#ifndef SHARED_CLI_QUANTITY_H
#define SHARED_CLI_QUANTITY_H

#include <stdbool.h>

/* A unit that an option counts in, and the others that convert to it. */
typedef struct Unit Unit;

/* The unit that an option's value is named for: MS, S, PERCENT, KIB, MIB, FACTOR or HZ. For any
 * other name it is NULL. */
const Unit *unit_find(const char *name);

/* The unit in a word, such as "seconds". */
const char *unit_noun(const Unit *unit);

/* The suffixes that it takes, such as "ms, s, m, h or d". */
const char *unit_suffixes(const Unit *unit);

/* Reads `text` as a number of `unit`, which is also what a bare number means. */
bool quantity_parse(const char *text, const Unit *unit, double *number);

/* Stores `number`, which a long can hold, if it is whole but for the rounding of a conversion. */
bool quantity_is_whole(double number, long *whole);

#endif
