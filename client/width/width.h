/* How many columns text takes in a terminal, whatever the locale. */
#ifndef CLIENT_WIDTH_WIDTH_H
#define CLIENT_WIDTH_WIDTH_H

#include <stdint.h>

/* 0, 1 or 2, or -1 for a code that Unicode has not assigned. */
int width_of_character(uint32_t code);

/* `text` is UTF-8. An unassigned code counts as one column. */
int width_of_text(const char *text);

#endif
