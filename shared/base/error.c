#include "shared/base/error.h"

#include <stdarg.h>
#include <stdio.h>

#include "shared/base/text.h"

void error_store(HoistError *error, int code, const char *format, ...)
{
    if (!error) {
        return;
    }
    char message[2 * sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error->code = code;
    text_copy(error->message, sizeof error->message, message);
}
