/* `hoist replay`: verify, play and sum up the files that hoist-server --record writes. */
#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "cli/subcommand.h"
#include "replay/verify.h"
#include "tools/replay_info.h"

typedef struct InfoOptions {
    bool chat, json;
} InfoOptions;

static int run_verify(int argc, char **argv)
{
    static const Usage usage = {
        .command = "hoist replay verify",
        .operands = "FILE...",
        .about = "Simulate each recording again, and check the world's hash on every tick.",
        .min_operands = 1,
        .max_operands = WORDS_MAX,
    };
    Words files = {0};
    int status = EXIT_SUCCESS;

    if (!options_parse(&usage, argc, argv, NULL, &files, &status)) {
        return status;
    }
    for (size_t i = 0; i < files.count; i++) {
        HoistError error;
        if (replay_verify_file(files.items[i], NULL, stdout, &error) != HOIST_OK) {
            fflush(stdout);
            status = command_failed(&usage, "%s", error.message);
        }
    }
    return status;
}

/* What comes before any damage is printed too, since it may be all that is left of a match. */
static int print_info(const Usage *usage, const Replay *replay, const InfoOptions *options)
{
    const HoistError *damage = &replay_summary(replay)->damage;
    Buffer text = {0};

    if (options->json) {
        replay_info_json(replay, &text);
    } else {
        replay_info_text(replay, options->chat, &text);
    }
    bool printed = !text.failed && fputs(buffer_text(&text), stdout) != EOF && fflush(stdout) == 0;
    buffer_free(&text);
    if (!printed) {
        return command_failed(usage, "%s", strerror(errno));
    }
    return damage->code == HOIST_OK ? EXIT_SUCCESS : command_failed(usage, "%s", damage->message);
}

static int run_info(int argc, char **argv)
{
    static const Option table[] = {
        {"chat", OPTION_FLAG, offsetof(InfoOptions, chat), NULL, "also print chat and notices"},
        {"json", OPTION_FLAG, offsetof(InfoOptions, json), NULL, "print everything, as JSON"},
        {0},
    };
    static const Usage usage = {
        .command = "hoist replay info",
        .operands = "FILE",
        .about = "Sum up a recording of any game: its room, map, length, players and scores.",
        .options = table,
        .min_operands = 1,
        .max_operands = 1,
    };
    InfoOptions options = {0};
    Words files = {0};
    HoistError error;
    int status;

    if (!options_parse(&usage, argc, argv, &options, &files, &status)) {
        return status;
    }
    Replay *replay = replay_open(files.items[0], &error);
    if (!replay) {
        return command_failed(&usage, "%s", error.message);
    }
    status = print_info(&usage, replay, &options);
    replay_close(replay);
    return status;
}

static int run_replay(int argc, char **argv)
{
    static const Usage usage = {
        .command = "hoist replay",
        .about = "Work with the recordings that `hoist-server --record DIR` writes.",
    };
    static const Subcommand verify = {"verify", "check that recordings simulate the same",
                                      run_verify};
    static const Subcommand info = {"info", "sum up a recording", run_info};
    static const Subcommand *const commands[] = {&verify, &info, NULL};
    return subcommand_run(&usage, commands, argc, argv);
}

const Subcommand replay_command = {"replay", "verify, play or sum up a recording", run_replay};
