#include "client/terminal/local_server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <uv.h>

#include "shared/base/error.h"
#include "shared/base/text.h"

enum { START_PATIENCE_MS = 60000, STOP_PATIENCE_MS = 5000 };

static const char program_name[] = "hoist-server";
static const char ready_words[] = "listening on ";
static const char key_words[] = "public key ";
static const char *const fixed_arguments[] = {
    "--bind",         "127.0.0.1",  "--port", "0",           "--until-stdin-closes",
    "--reload-rooms", "--key-file", "none",   "--log-level", "error"};

/* The one beside this executable, or else the bare name, for PATH to find. */
static void find_program(char path[PATH_MAX])
{
    size_t size = PATH_MAX - sizeof program_name;
    char *slash = uv_exepath(path, &size) == 0 ? strrchr(path, '/') : NULL;
    if (slash) {
        memcpy(slash + 1, program_name, sizeof program_name);
    }
    if (!slash || access(path, X_OK) != 0) {
        memcpy(path, program_name, sizeof program_name);
    }
}

static void add_pointer(Buffer *list, const char *pointer)
{
    buffer_append(list, &pointer, sizeof pointer);
}

static void list_arguments(Buffer *list, const char *program, const Buffer *further)
{
    add_pointer(list, program);
    buffer_append(list, fixed_arguments, sizeof fixed_arguments);
    const char *text = buffer_text(further);
    for (size_t at = 0; at < further->size; at += strlen(text + at) + 1) {
        add_pointer(list, text + at);
    }
    add_pointer(list, NULL);
}

/* Variables that configure a public server, such as its control port, must not reach this one. */
static void list_environment(Buffer *list)
{
    for (char **variable = environ; *variable; variable++) {
        if (!text_starts_with(*variable, "HOIST_") && !text_starts_with(*variable, "AGONES_")) {
            add_pointer(list, *variable);
        }
    }
    add_pointer(list, NULL);
}

/* It gets a session of its own, out of reach of the terminal's signals. Returns an errno. */
static int spawn(pid_t *pid, char *const *argv, char *const *envp, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    int cause = posix_spawnp(pid, argv[0], &actions, &attributes, argv, envp);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Returns an errno. */
static int spawn_with_pipes(LocalServer *server, char *const *argv, char *const *envp)
{
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    bool piped = pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0;
    int cause = piped ? spawn(&server->pid, argv, envp, input[0], output[1]) : errno;
    close(input[0]);
    close(output[1]);
    server->input = input[1];
    server->output = output[0];
    if (cause) {
        close(server->input);
        close(server->output);
        *server = (LocalServer){0};
    }
    return cause;
}

/* Returns false at the end of its output, or if nothing comes in time. */
static bool collect_output(LocalServer *server, int patience_ms)
{
    char chunk[4096];
    if (poll(&(struct pollfd){server->output, POLLIN}, 1, patience_ms) <= 0) {
        return false;
    }
    ssize_t size = read(server->output, chunk, sizeof chunk);
    buffer_append(&server->unread, chunk, (size_t)MAX(size, 0));
    return size > 0;
}

static bool take_line(LocalServer *server, int patience_ms, char *line, size_t capacity)
{
    Buffer *unread = &server->unread;
    const char *end;
    while (!(end = strchr(buffer_text(unread), '\n'))) {
        if (!collect_output(server, patience_ms)) {
            return false;
        }
    }
    size_t length = (size_t)(end - buffer_text(unread));
    text_copy_sized(line, capacity, buffer_text(unread), length);
    unread->size -= length + 1;
    memmove(unread->data, end + 1, unread->size + 1);
    return true;
}

/* If it does not start, the last thing that it said is why. */
static int await_listening(LocalServer *server, HoistError *error)
{
    char line[sizeof error->message] = "the private server did not start";
    while (take_line(server, START_PATIENCE_MS, line, sizeof line)) {
        if (text_starts_with(line, ready_words)) {
            text_copy(server->address, sizeof server->address, line + strlen(ready_words));
        } else if (text_starts_with(line, key_words)) {
            text_copy(server->key, sizeof server->key, line + strlen(key_words));
            return HOIST_OK;
        }
    }
    local_server_stop(server);
    const char *cause = text_starts_with(line, program_name) ? line + strlen(program_name) : line;
    return failure(error, HOIST_ERROR_IO, "%s", cause + strspn(cause, ": "));
}

int local_server_start(LocalServer *server, const Buffer *arguments, HoistError *error)
{
    char program[PATH_MAX];
    find_program(program);
    Buffer argv = {0};
    Buffer envp = {0};
    list_arguments(&argv, program, arguments);
    list_environment(&envp);
    int cause = argv.failed || envp.failed
                    ? ENOMEM
                    : spawn_with_pipes(server, (void *)argv.data, (void *)envp.data);
    buffer_free(&argv);
    buffer_free(&envp);
    if (cause) {
        return failure(error, HOIST_ERROR_IO, "cannot start %s, beside this program or on PATH: %s",
                       program_name, strerror(cause));
    }
    return await_listening(server, error);
}

bool local_server_read(LocalServer *server, char *line, size_t capacity)
{
    return server->pid > 0 && take_line(server, 0, line, capacity);
}

void local_server_reload(const LocalServer *server)
{
    if (server->pid > 0) {
        kill(server->pid, SIGHUP);
    }
}

void local_server_stop(LocalServer *server)
{
    if (server->pid <= 0) {
        return;
    }
    close(server->input);
    while (collect_output(server, STOP_PATIENCE_MS)) {
    }
    kill(server->pid, SIGKILL); /* in case its output only went quiet */
    waitpid(server->pid, NULL, 0);
    close(server->output);
    buffer_free(&server->unread);
    *server = (LocalServer){0};
}
