/* cmocka, with the headers that it needs first and the assertions that it lacks. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Defines a test that needs no fixture. */
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* A failed assertion does not return, which cmocka 1.1 does not tell the analyser. */
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail_msg
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) ((pointer) ? (void)0 : abort())
#define fail_msg(...) (print_error(__VA_ARGS__), abort())
#endif

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text ? text : "(null)");
        _fail(file, line);
    }
}

#endif
