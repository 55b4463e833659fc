/* Prints an array of JSON objects as a table for people. The server's text stays text. */
#ifndef CLIENT_ADMIN_ADMIN_TABLE_H
#define CLIENT_ADMIN_ADMIN_TABLE_H

#include <jansson.h>
#include <stdio.h>

enum { ADMIN_TABLE_MAX_COLUMNS = 12 };

typedef struct AdminColumn {
    const char *heading, *key;
    const char *worded_key; /* if not NULL: the same value in words, shown where a row has it */
} AdminColumn;

/* `columns` ends with a row that has no heading. */
void admin_table_print(FILE *out, const AdminColumn *columns, const json_t *rows);

#endif
