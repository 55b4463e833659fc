#include <glob.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <hoist/server.h>

#include "server/auth/key_file.h"
#include "shared/base/file.h"
#include "shared/secret/secret.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

#define HEX_KEY "000102030405060708090a0b0c0d0e0f101112131415161718191A1B1C1D1E1F"

static void assert_loads(const char *path, const char *variable, const char *expected)
{
    Secret secret;
    assert_int_equal(secret_read((SecretSource){path, variable, "VARIABLE"}, &secret, NULL),
                     HOIST_OK);
    assert_int_equal(secret.size, strlen(expected));
    assert_string_equal(secret.size ? (const char *)secret.data : "", expected);
    secret_free(&secret);
}

static void assert_refused(const char *path, const char *fault)
{
    Secret secret;
    HoistError error;
    assert_true(secret_read((SecretSource){path, "fallback", "VARIABLE"}, &secret, &error) < 0);
    assert_contains(error.message, path);
    assert_contains(error.message, fault);
    assert_int_equal(secret.size, 0);
}

TEST(a_secret_comes_from_its_file_or_else_the_environment)
{
    assert_loads(scratch_text("secret", "from file"), "from variable", "from file");
    assert_loads(NULL, "from variable", "from variable");
    assert_loads(NULL, NULL, "");
}

TEST(what_editors_add_is_not_part_of_a_secret)
{
    assert_loads(scratch_text("secret", "\xef\xbb\xbf open sesame \r\n\r\n"), NULL, "open sesame");
    assert_loads(NULL, "\xef\xbb\xbfsesame\r\n", "sesame");
    assert_loads(scratch_text("secret", "two\r\nlines\r\n"), NULL, "two\nlines");
}

TEST(an_unusable_variable_is_an_error_that_names_it)
{
    static const char *const cases[][2] = {
        {"", "empty"}, {" \r", "empty"}, {"\xef\xbb\xbf", "empty"}, {"caf\xe9", "not UTF-8"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Secret secret;
        HoistError error;
        SecretSource source = {.text = cases[i][0], .name = "HOIST_PASSWORD"};
        assert_int_equal(secret_read(source, &secret, &error), HOIST_ERROR_ARGUMENT);
        assert_contains(error.message, "HOIST_PASSWORD: ");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(an_unusable_file_is_an_error_and_never_no_secret)
{
    static char large[SECRET_MAX_SIZE + 2];
    memset(large, 'x', SECRET_MAX_SIZE + 1);
    assert_refused(scratch_path("absent"), "No such file");
    assert_refused(scratch_text("secret", ""), "empty");
    assert_refused(scratch_text("secret", "\n"), "empty");
    assert_refused(scratch_write("secret", "\xff\xfep\0w\0", 6), "UTF-16");
    assert_refused(scratch_write("secret", "p\0w\0", 4), "UTF-16");
    assert_refused(scratch_text("secret", "caf\xe9"), "not UTF-8");
    assert_refused(scratch_text("secret", "\x9c\x01\xf7 "), "raw bytes");
    assert_refused(scratch_text("secret", large), "at most 4096 bytes");
    assert_refused(scratch_folder("folder"), "directory");
}

TEST(only_the_whole_secret_matches)
{
    Secret secret;
    assert_int_equal(secret_read((SecretSource){.text = "sesame"}, &secret, NULL), HOIST_OK);
    assert_true(secret_matches(&secret, "sesame", 6));
    assert_false(secret_matches(&secret, "sesame", 5));
    assert_false(secret_matches(&secret, "sesame", 7));
    assert_false(secret_matches(&secret, "Sesame", 6));
    assert_false(secret_matches(&secret, NULL, 0));
    secret_free(&secret);
    assert_false(secret_matches(&secret, "", 0));
}

static const char *key_file(const char *text, mode_t mode)
{
    unlink(scratch_path("given.key"));
    const char *path = scratch_text("given.key", text);
    assert_int_equal(chmod(path, mode), 0);
    return path;
}

TEST(a_new_key_file_is_private_and_gives_the_same_key_again)
{
    uint8_t keys[3][KEY_FILE_KEY_SIZE];
    struct stat file;
    mode_t before = umask(0);
    assert_int_equal(key_file_load(scratch_path("new.key"), keys[0], NULL), HOIST_OK);
    umask(before);
    assert_int_equal(stat(scratch_path("new.key"), &file), 0);
    assert_int_equal(file.st_mode & 0777, 0600);

    assert_int_equal(key_file_load(scratch_path("new.key"), keys[1], NULL), HOIST_OK);
    assert_int_equal(key_file_load(scratch_path("other.key"), keys[2], NULL), HOIST_OK);
    assert_memory_equal(keys[0], keys[1], KEY_FILE_KEY_SIZE);
    assert_memory_not_equal(keys[0], keys[2], KEY_FILE_KEY_SIZE);
}

TEST(a_key_is_read_as_hex_however_it_was_saved)
{
    static const char *const texts[] = {HEX_KEY, HEX_KEY "\r\n", "\xef\xbb\xbf " HEX_KEY " \n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint8_t key[KEY_FILE_KEY_SIZE];
        assert_int_equal(key_file_load(key_file(texts[i], 0400), key, NULL), HOIST_OK);
        for (size_t at = 0; at < sizeof key; at++) {
            assert_int_equal(key[at], at);
        }
    }
}

TEST(a_damaged_key_file_is_refused_and_kept)
{
    static const char *const texts[] = {
        "",
        "0001020304",
        HEX_KEY "00",
        HEX_KEY "x",
        HEX_KEY "\n" HEX_KEY,
        "0000000000000000000000000000000000000000000000000000000000000000",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        uint8_t key[KEY_FILE_KEY_SIZE];
        HoistError error;
        Buffer after = {0};
        const char *path = key_file(texts[i], 0600);
        assert_int_equal(key_file_load(path, key, &error), HOIST_ERROR_FORMAT);
        assert_contains(error.message, "given.key: this is not a key of 64 hex digits");
        assert_int_equal(file_read(path, 1024, &after, NULL), HOIST_OK);
        assert_string_equal(buffer_text(&after), texts[i]);
        buffer_free(&after);
    }
}

TEST(a_key_in_another_encoding_is_not_called_damaged)
{
    uint8_t key[KEY_FILE_KEY_SIZE];
    HoistError error;
    assert_int_equal(key_file_load(key_file("\xff\xfe", 0600), key, &error), HOIST_ERROR_FORMAT);
    assert_contains(error.message, "this is UTF-16; save it as UTF-8");
}

TEST(an_embedded_server_that_takes_secrets_on_a_fixed_port_must_say_where_its_key_is)
{
    HoistError error;
    const char *options[] = {"--bind=127.0.0.1",
                             "--port=0",
                             "--public-port=7777",
                             "--password-file",
                             scratch_text("password", "sesame"),
                             NULL,
                             NULL};
    assert_null(hoist_server_start(NULL, options, &error));
    assert_contains(error.message, "--key-file none");

    options[5] = "--key-file=none";
    HoistServer *server = hoist_server_start(NULL, options, &error);
    assert_non_null(server);
    hoist_server_stop(server);

    options[3] = NULL;
    server = hoist_server_start(NULL, options, &error);
    assert_non_null(server);
    hoist_server_stop(server);
}

TEST(a_key_file_that_others_can_use_is_refused)
{
    static const mode_t modes[] = {0644, 0640, 0604, 0620, 0602};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        uint8_t key[KEY_FILE_KEY_SIZE];
        HoistError error;
        assert_int_equal(key_file_load(key_file(HEX_KEY, modes[i]), key, &error), HOIST_ERROR_IO);
        assert_contains(error.message, "chmod it to 0600");
    }
}

TEST(a_key_path_that_cannot_be_a_file_is_named_in_the_error)
{
    uint8_t key[KEY_FILE_KEY_SIZE];
    HoistError error;
    assert_int_equal(key_file_load(scratch_path("absent/a.key"), key, &error), HOIST_ERROR_IO);
    assert_contains(error.message, "absent/a.key: cannot make the key file: No such file");
    assert_int_equal(key_file_load(scratch_folder("keys"), key, &error), HOIST_ERROR_IO);
    assert_contains(error.message, "regular file");
}

typedef struct Starter {
    const char *path;
    pthread_t thread;
    uint8_t key[KEY_FILE_KEY_SIZE];
    int status;
} Starter;

static void *load_key(void *argument)
{
    Starter *starter = argument;
    starter->status = key_file_load(starter->path, starter->key, NULL);
    return NULL;
}

TEST(servers_that_start_at_once_agree_on_one_key_and_leave_one_file)
{
    Starter starters[8];
    glob_t found;
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        starters[i].path = scratch_path("shared.key");
        assert_int_equal(pthread_create(&starters[i].thread, NULL, load_key, &starters[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        pthread_join(starters[i].thread, NULL);
        assert_int_equal(starters[i].status, HOIST_OK);
        assert_memory_equal(starters[i].key, starters[0].key, KEY_FILE_KEY_SIZE);
    }
    assert_int_equal(glob(scratch_path("shared.key*"), 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_secret_comes_from_its_file_or_else_the_environment),
        cmocka_unit_test(what_editors_add_is_not_part_of_a_secret),
        cmocka_unit_test(an_unusable_variable_is_an_error_that_names_it),
        cmocka_unit_test(an_unusable_file_is_an_error_and_never_no_secret),
        cmocka_unit_test(only_the_whole_secret_matches),
        cmocka_unit_test(a_new_key_file_is_private_and_gives_the_same_key_again),
        cmocka_unit_test(a_key_is_read_as_hex_however_it_was_saved),
        cmocka_unit_test(a_damaged_key_file_is_refused_and_kept),
        cmocka_unit_test(a_key_in_another_encoding_is_not_called_damaged),
        cmocka_unit_test(
            an_embedded_server_that_takes_secrets_on_a_fixed_port_must_say_where_its_key_is),
        cmocka_unit_test(a_key_file_that_others_can_use_is_refused),
        cmocka_unit_test(a_key_path_that_cannot_be_a_file_is_named_in_the_error),
        cmocka_unit_test(servers_that_start_at_once_agree_on_one_key_and_leave_one_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
