#include "shared/map/messages.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "shared/base/text.h"

enum { PATH_SHOWN = 200 };

typedef struct Message {
    char text[1024];
} Message;

PRINTF_LIKE(3, 0)
static Message compose(const MapBuilder *builder, Place place, const char *format, va_list values)
{
    char position[32] = "";
    if (place.line && place.column) {
        snprintf(position, sizeof position, ":%" PRIu32 ":%" PRIu32, place.line, place.column);
    } else if (place.line) {
        snprintf(position, sizeof position, ":%" PRIu32, place.line);
    }

    /* A long path loses its start, so that it never crowds out the cause. */
    size_t length = strlen(builder->path);
    size_t cut = length > PATH_SHOWN ? length - PATH_SHOWN : 0;

    Message message;
    snprintf(message.text, sizeof message.text, "%s%s%s: %.120s%s", cut ? "..." : "",
             builder->path + cut, position, place.label ? place.label : "",
             place.label ? ": " : "");
    size_t used = strlen(message.text);
    vsnprintf(message.text + used, sizeof message.text - used, format, values);
    text_copy(message.text, sizeof message.text, message.text);
    return message;
}

void builder_store_error(const MapBuilder *builder, Place place, int code, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    Message message = compose(builder, place, format, values);
    va_end(values);
    error_store(builder->error, code, "%s", message.text);
}

PRINTF_LIKE(4, 0)
static void report(const MapBuilder *builder, bool warning, Place place, const char *format,
                   va_list values)
{
    if (builder->options.report) {
        Message message = compose(builder, place, format, values);
        builder->options.report(builder->options.user, warning, message.text);
    }
}

void builder_warn(const MapBuilder *builder, Place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(builder, true, place, format, values);
    va_end(values);
}

void builder_remark(const MapBuilder *builder, Place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(builder, false, place, format, values);
    va_end(values);
}
