/* Writes Jansson values into a reply's body. */
#ifndef SERVER_CONTROL_JSON_BODY_H
#define SERVER_CONTROL_JSON_BODY_H

#include <jansson.h>

#include "shared/base/buffer.h"

/* Appends `value` on one line, and releases it. NULL, from a failed json_pack, fails the buffer. */
void json_body_append(Buffer *body, json_t *value);

#endif
