/* Finds a key by its name, in any case, and with or without its underscores, spaces or dashes. */
#ifndef SHARED_MAPS_LEVEL_KEY_NAMES_H
#define SHARED_MAPS_LEVEL_KEY_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* Orders names as strcmp does, with 0 for two that are the same key. */
int key_compare(const char *a, const char *b);

/* The index of `name` in a list ended by NULL, or -1. */
int key_find(const char *const *keys, const char *name);

/* Writes a name in lower case, without its spaces and punctuation. False if it does not fit. */
bool name_fold(const char *name, size_t size, char *folded, size_t capacity);

/* The key that `name` is most like. `likely`, unless NULL, says if it looks like a misspelling of
 * it. */
const char *key_nearest(const char *const *keys, const char *name, bool *likely);

typedef struct Advice {
    char text[480];
} Advice;

/* Ends a message about a wrong `name`: " (did you mean 'size'?)", or else all that would do. */
Advice key_advice(const char *const *keys, const char *name);

#endif
