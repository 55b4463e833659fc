/* Reads a meanings file, which has the syntax of a text map, into rules. */
#ifndef SHARED_MAPS_MEANINGS_MEANINGS_FILE_H
#define SHARED_MAPS_MEANINGS_MEANINGS_FILE_H

#include "shared/maps/meanings/rules.h"

/* `rules` starts as all zeros, and borrows `path`. Free it however things went. */
int meanings_file_parse(Rules *rules, const char *path, const void *data, size_t size,
                        HoistError *error);

/* The name of the section that gives a meaning. */
const char *meanings_file_section(Meaning meaning);

#endif
