/* Starts a real server for a test: on a free port of loopback, with a key that lasts one run. */
#ifndef TESTS_SUPPORT_SERVING_H
#define TESTS_SUPPORT_SERVING_H

#include "tests/support/process.h"

enum { SERVING_ADDRESS_SIZE = 32 };

/* `program` takes hoist-server's options, and `options` are further ones, or NULL. Returns once
 * the server listens, with its "ADDR:PORT" in `address`. */
void serving_start(Process *server, const char *program, const char *const *options,
                   char address[SERVING_ADDRESS_SIZE]);

/* Whether a client's output says that the server was overloaded. On a busy machine a server may
 * rightly turn players away for a while, so the test then tries again, until the deadline. */
bool serving_was_overloaded(const char *output, HoistTime deadline);

#endif
