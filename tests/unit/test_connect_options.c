#include "client/connect/connect.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

static ConnectOptions options;
static HoistClientConfig config;
static HoistError error;

static int configure(const char *const *arguments)
{
    static const Usage usage = {.command = "test", .options = connect_options};
    options = (ConnectOptions){0};
    int status = options_read(&usage, arguments, &options, NULL, &error);
    return status ? status : connect_configure(&options, &config, &error);
}

TEST(secrets_come_from_files_as_editors_save_them)
{
    const char *password = scratch_text("password", "\xef\xbb\xbfopen sesame\r\n");
    const char *token = scratch_text("token", "a.b.c");
    assert_int_equal(configure(ARGS("--password-file", password, "--token-file", token,
                                    "--room-password", "ours")),
                     HOIST_OK);
    assert_string_equal(config.server_password, "open sesame");
    assert_string_equal(config.token, "a.b.c");
    assert_string_equal(config.room_password, "ours");
}

TEST(an_empty_or_missing_secret_names_its_file)
{
    assert_int_equal(configure(ARGS("--token-file", scratch_text("blank", "\n"))),
                     HOIST_ERROR_FORMAT);
    assert_contains(error.message, "blank");
    assert_int_equal(configure(ARGS("--token-file", scratch_path("absent"))), HOIST_ERROR_IO);
    assert_contains(error.message, "absent");
}

TEST(an_empty_room_password_or_server_key_is_refused)
{
    assert_int_equal(configure(ARGS("--room-password", "")), HOIST_ERROR_ARGUMENT);
    assert_contains(error.message, "--room-password: the secret is empty");
    assert_int_equal(configure(ARGS("--room-password", " ")), HOIST_ERROR_ARGUMENT);
    assert_int_equal(configure(ARGS("--server-key", "")), HOIST_ERROR_ARGUMENT);
    assert_contains(error.message, "--server-key is empty");
}

TEST(a_typed_room_password_is_the_same_as_one_from_a_file)
{
    assert_int_equal(configure(ARGS("--room-password", "ours \r")), HOIST_OK);
    assert_string_equal(config.room_password, "ours");
}

TEST(plain_sessions_take_no_secret_and_no_key)
{
    assert_int_equal(configure(ARGS("--plain", "--room-password", "x")), HOIST_ERROR_ARGUMENT);
    assert_int_equal(configure(ARGS("--plain", "--server-key", "00")), HOIST_ERROR_ARGUMENT);
    assert_int_equal(configure(ARGS("--plain")), HOIST_OK);
    assert_true(config.plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(secrets_come_from_files_as_editors_save_them),
        cmocka_unit_test(an_empty_or_missing_secret_names_its_file),
        cmocka_unit_test(an_empty_room_password_or_server_key_is_refused),
        cmocka_unit_test(a_typed_room_password_is_the_same_as_one_from_a_file),
        cmocka_unit_test(plain_sessions_take_no_secret_and_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
