#include "tests/support/serving.h"

#include "tests/support/check.h"

enum { ARGUMENTS_MAX = 32 };

void serving_start(Process *server, const char *program, const char *const *options,
                   char address[SERVING_ADDRESS_SIZE])
{
    const char *argv[ARGUMENTS_MAX] = {program, "--bind=127.0.0.1", "--port=0", "--key-file=none"};
    for (size_t count = 4; options && *options; count++) {
        assert_true(count + 1 < ARGUMENTS_MAX);
        argv[count] = *options++;
    }
    process_start(server, argv);
    process_expect_line(server, "listening on ", address, SERVING_ADDRESS_SIZE);
}

bool serving_was_overloaded(const char *output, HoistTime deadline)
{
    bool overloaded = strstr(output, "is overloaded");
    if (overloaded && clock_now() > deadline) {
        fail_msg("the server stayed overloaded:\n%s", output);
    }
    return overloaded;
}
