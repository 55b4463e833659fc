/* The builder's errors, warnings and remarks. Each starts with the place that it is about. */
#ifndef SHARED_MAP_MESSAGES_H
#define SHARED_MAP_MESSAGES_H

#include "shared/base/error.h"
#include "shared/map/builder_data.h"

/* Fills the error, and yields `code`, for `return builder_fail(...)`. */
#define builder_fail(builder, place, code, ...)                                                    \
    error_code((builder_store_error(builder, place, code, __VA_ARGS__), (code)))

PRINTF_LIKE(4, 5)
void builder_store_error(const MapBuilder *builder, Place place, int code, const char *format, ...);

/* Tells the designer of something that may not play as they meant it to. */
PRINTF_LIKE(3, 4)
void builder_warn(const MapBuilder *builder, Place place, const char *format, ...);

/* Tells the designer what was recognised or ignored. */
PRINTF_LIKE(3, 4)
void builder_remark(const MapBuilder *builder, Place place, const char *format, ...);

#endif
