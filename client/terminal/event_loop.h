/* Shuts down a libuv loop. */
#ifndef CLIENT_TERMINAL_EVENT_LOOP_H
#define CLIENT_TERMINAL_EVENT_LOOP_H

#include <uv.h>

/* Closes every handle that is still open, and then the loop. */
void event_loop_close(uv_loop_t *loop);

#endif
