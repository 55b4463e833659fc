#include "server/control/json_body.h"

static int append(const char *text, size_t size, void *body)
{
    buffer_append(body, text, size);
    return 0;
}

void json_body_append(Buffer *body, json_t *value)
{
    if (!value || json_dump_callback(value, append, body, JSON_COMPACT) != 0) {
        body->failed = true;
    }
    json_decref(value);
}
