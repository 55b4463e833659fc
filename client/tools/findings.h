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
} Findings;

void messages_add(Messages *messages, const char *text);
json_t *messages_json(const Messages *messages);

/* Writes a line for each, after `lead`. */
void messages_write(Buffer *out, const char *lead, const Messages *messages);

/* For HoistMapOptions.report, with the findings as its `user`. */
void findings_keep(void *user, bool warning, const char *text);

/* Adds `warnings` and `notes` to a JSON object. */
json_t *findings_json(json_t *object, const Findings *findings);

/* Frees the messages, and leaves it empty. Returns false if memory had run out. */
bool findings_clear(Findings *findings);

#endif
