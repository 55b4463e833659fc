/* Keeps the messages that reading a map gives, to print as text or as JSON. */
#ifndef CLIENT_TOOLS_FINDINGS_H
#define CLIENT_TOOLS_FINDINGS_H

#include "client/tools/map_summary.h"

/* Consecutive NUL-terminated strings. */
typedef struct Messages {
    Buffer texts;
    size_t count;
} Messages;

typedef struct Findings {
    Messages warnings, notes;
    bool is_unplayable; /* a spawn kills, or a goal is walled in */
} Findings;

void messages_add(Messages *messages, const char *text);
json_t *messages_json(const Messages *messages);

/* Writes a line for each, after `lead`. */
void messages_write(Buffer *out, const char *lead, const Messages *messages);

/* Has each reading with these options add to the findings. */
void findings_collect(Findings *findings, HoistMapOptions *options);

/* Adds `warnings`, `notes` and `playable` to a JSON object. `map` is NULL if it was refused. */
json_t *findings_json(json_t *object, const HoistMap *map, const Findings *findings);

/* Frees the messages, and leaves it empty. Returns false if memory had run out. */
bool findings_clear(Findings *findings);

#endif
