/* The server's log. Any thread may write to it, and none ever waits: lines go through a bounded
 * queue to a thread that does the I/O. What does not fit is counted, and the count is logged. */
#ifndef SERVER_LOG_LOG_H
#define SERVER_LOG_LOG_H

#include <stdbool.h>

#include "shared/base/macros.h"

typedef enum LogLevel { LOG_LEVEL_DEBUG, LOG_LEVEL_INFO, LOG_LEVEL_WARN, LOG_LEVEL_ERROR } LogLevel;

enum {
    LOG_MAX_MESSAGE = 600, /* bytes; even as JSON, a line is then one atomic write to a pipe */
    LOG_QUEUE_LENGTH = 1024
};

/* A NULL Log discards what it is given. */
typedef struct Log Log;

/* Logs messages of `level` and above to standard error. Returns NULL if memory or threads ran
 * out. */
Log *log_open(LogLevel level, bool json);

/* The same to another descriptor, which stays the caller's. */
Log *log_open_on(int descriptor, LogLevel level, bool json);

/* Writes what is queued, but gives up after two seconds if the reader is stuck. */
void log_close(Log *log);

/* Queues one line. The message is made plain text, so it may quote anybody. */
PRINTF_LIKE(3, 4) void log_write(Log *log, LogLevel level, const char *format, ...);

/* Reads "debug", "info", "warn" or "error", in either case. */
bool log_level_parse(const char *name, LogLevel *level);

#endif
