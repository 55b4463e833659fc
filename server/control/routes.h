/* What each path of the control port does. Routes know nothing of sockets or of the token. */
#ifndef SERVER_CONTROL_ROUTES_H
#define SERVER_CONTROL_ROUTES_H

#include <jansson.h>

#include "server/control/hooks.h"

typedef enum HttpStatus {
    STATUS_OK = 200,
    STATUS_BAD_REQUEST = 400,
    STATUS_UNAUTHORIZED = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_BAD_METHOD = 405,
    STATUS_CONFLICT = 409,
    STATUS_TOO_LARGE = 413,
    STATUS_UNAVAILABLE = 503
} HttpStatus;

/* All zeros to begin with. The caller frees the body. */
typedef struct Reply {
    HttpStatus status;
    const char *content_type;
    Buffer body;
} Reply;

typedef struct Route {
    const char *method, *path;
    bool is_public;
    const char *fields[4]; /* those that its JSON body may have */
    void (*answer)(const ControlHooks *hooks, const json_t *arguments, Reply *reply);
} Route;

/* The route with this path, or NULL. */
const Route *route_find(const char *path);

/* Checks the body, calls the hooks and fills `reply`. An empty body stands for {}. */
void route_answer(const Route *route, const ControlHooks *hooks, const Buffer *body, Reply *reply);

/* Makes the reply {"error": message}. */
PRINTF_LIKE(3, 4) void reply_error(Reply *reply, HttpStatus status, const char *format, ...);

#endif
