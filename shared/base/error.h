/* Fills in a caller's HoistError. */
#ifndef SHARED_BASE_ERROR_H
#define SHARED_BASE_ERROR_H

#include <hoist/base.h>

#include "shared/base/macros.h"

/* Stores the code and the message, made safe to print, unless `error` is NULL. */
PRINTF_LIKE(3, 4) void error_store(HoistError *error, int code, const char *format, ...);

/* The same, and yields `code`, for `return failure(...)`. A macro lets analysers see the value. */
#define failure(error, code, ...) error_code((error_store(error, code, __VA_ARGS__), (code)))

static inline int error_code(int code)
{
    return code;
}

static inline int out_of_memory(HoistError *error)
{
    return failure(error, HOIST_ERROR_MEMORY, "out of memory");
}

#endif
