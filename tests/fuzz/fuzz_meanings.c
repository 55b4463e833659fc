/* A meanings file, and after a form feed, a Tiled map that it is applied to. */
#include <string.h>

#include "shared/base/text.h"
#include "shared/maps/meanings/meanings_file.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/tiled_files.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *end = memchr(data, '\f', size);
    size_t length = end ? (size_t)(end - data) : size;
    Rules rules = {0};
    HoistError error = {0};
    if (meanings_file_parse(&rules, "m.ini", data, length, &error)) {
        require(text_starts_with(error.message, "m.ini:"));
        require(text_is_plain(error.message, strlen(error.message)));
    } else if (end) {
        fuzz_tiled_files("level.tmx", &rules, end + 1, size - length - 1);
    }
    rules_free(&rules);
    return 0;
}
