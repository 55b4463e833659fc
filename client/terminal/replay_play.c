#include "client/terminal/replay_play.h"

#include <stdlib.h>

#include "client/terminal/console.h"
#include "client/terminal/following.h"
#include "client/terminal/palette.h"
#include "client/terminal/reel.h"
#include "client/terminal/screen.h"
#include "shared/cli/options.h"

enum { SEEK_TICKS = 5 * HOIST_TICK_RATE, LONG_SEEK_TICKS = 60 * HOIST_TICK_RATE };

static const double slowest = 0.125;
static const double fastest = 32;
static const HoistTime longest_step = SECOND / 4; /* time spent suspended does not count */

static const KeyHint keys[] = {
    {"space", "pause"}, {"←→", "seek"}, {"↑↓", "speed"}, {"n", "follow"},
    {"tab", "scores"},  {"?", "keys"},  {"q", "quit"},   {0},
};

static const KeyHint help[] = {
    {"space", "pause, or play"},
    {"← →", "five seconds back or on"},
    {"[ ]", "a minute back or on"},
    {", .", "one tick back or on"},
    {"0-9 home end", "go to that tenth, the start or the end"},
    {"↑ ↓", "faster, slower"},
    {"n p", "follow the next or previous player"},
    {0},
};

typedef struct Player {
    Reel reel;
    Screen screen;
    Following following;
    double speed;
    bool paused;
    size_t lines; /* of the recording, that the journal has been given */
    HoistTime last_update;
} Player;

static const Option options[] = {
    {"follow", OPTION_TEXT, offsetof(Player, following.wanted), "NAME",
     "follow the player of this name"},
    {"speed", OPTION_NUMBER, offsetof(Player, speed), "FACTOR", "start at this speed; 0 is paused",
     0, 32},
    {0},
};

static const Usage usage = {
    .command = "hoist replay play",
    .operands = "FILE",
    .about = "Show a recording in the terminal, with pause, speed and seek.",
    .options = options,
    .min_operands = 1,
    .max_operands = 1,
};

static HoistTime time_of(HoistTick tick)
{
    return tick * SECOND / HOIST_TICK_RATE;
}

static void seek(Player *player, int64_t tick)
{
    reel_seek(&player->reel, tick);
    view_cut(&player->screen.view);
    player->screen.journal.count = 0;
    player->lines = 0;
}

static void take_seek_key(Player *player, uint32_t command)
{
    static const struct {
        uint32_t command;
        int64_t ticks;
    } seeks[] = {{KEY_LEFT, -SEEK_TICKS},
                 {KEY_RIGHT, SEEK_TICKS},
                 {'[', -LONG_SEEK_TICKS},
                 {']', LONG_SEEK_TICKS},
                 {',', -1},
                 {'.', 1},
                 {KEY_HOME, -(int64_t)UINT32_MAX},
                 {KEY_END, UINT32_MAX}};
    for (size_t i = 0; i < COUNT_OF(seeks); i++) {
        if (seeks[i].command == command) {
            player->paused |= llabs(seeks[i].ticks) == 1;
            seek(player, reel_tick(&player->reel) + seeks[i].ticks);
        }
    }
    if (command >= '0' && command <= '9') {
        const ReplaySummary *summary = replay_summary(player->reel.replay);
        int64_t length = summary->last_tick - summary->first_tick;
        seek(player, summary->first_tick + length * (command - '0') / 10);
    }
}

static void take_key(void *user, const Key *key, HoistTime now)
{
    (void)now;
    Player *player = user;
    uint32_t command = key->action == KEY_RELEASE ? 0 : key_command(key);
    screen_key(&player->screen, key);
    take_seek_key(player, command);
    if (command == ' ' && reel_is_at_end(&player->reel)) {
        player->paused = false;
        seek(player, 0);
    } else if (command == ' ' && key->action == KEY_PRESS) {
        player->paused = !player->paused;
    } else if (command == KEY_UP || command == KEY_DOWN) {
        player->speed *= command == KEY_UP ? 2 : 0.5;
        player->speed = CLAMP(player->speed, slowest, fastest);
    } else if (command == 'n' || command == 'p') {
        following_step(&player->following, &player->reel.scene, command == 'n' ? 1 : -1);
    }
}

static void catch_up_journal(Player *player)
{
    size_t said = replay_lines_until(player->reel.replay, reel_tick(&player->reel));
    player->lines = MAX(player->lines, said - MIN(said, JOURNAL_LENGTH));
    for (; player->lines < said; player->lines++) {
        ReplayLine line = replay_line(player->reel.replay, player->lines);
        bool notice = line.seat < 0;
        journal_add_chat(&player->screen.journal, time_of(line.tick), notice ? NULL : line.name,
                         line.text,
                         notice ? COLOR_TEXT : palette_player(line.seat, player->following.seat));
    }
}

static bool update(void *user, HoistTime now)
{
    Player *player = user;
    HoistTime elapsed = player->last_update ? MIN(now - player->last_update, longest_step) : 0;
    player->last_update = now;
    if (!player->paused) {
        reel_advance(&player->reel, (double)elapsed * player->speed * HOIST_TICK_RATE / SECOND);
    }
    following_update(&player->following, &player->reel.scene);
    catch_up_journal(player);
    return !player->screen.quit;
}

static void describe_status(const Player *player, StatusLine *line)
{
    const ReplaySummary *summary = replay_summary(player->reel.replay);
    const HoistSeat *seat = hoist_scene_seat(&player->reel.scene, player->following.seat);
    status_add_place(line, summary->header.map, 3, summary->header.room, 4);
    status_add(line, 2, COLOR_GOOD, "following %s", seat ? seat->name : "nobody");
    line->right = true;
    const char *state = reel_is_at_end(&player->reel) ? "end " : player->paused ? "paused " : "";
    status_add(line, 1, COLOR_ACCENT, "%s%gx", state, player->speed);
    char position[32];
    char length[32];
    hud_format_time(position, sizeof position, reel_tick(&player->reel) - summary->first_tick);
    hud_format_time(length, sizeof length, summary->last_tick - summary->first_tick);
    status_add(line, 0, COLOR_TEXT, "%s / %s", position, length);
}

static void draw_progress(const Player *player, Canvas *canvas, int row)
{
    const ReplaySummary *summary = replay_summary(player->reel.replay);
    int64_t done = reel_tick(&player->reel) - summary->first_tick;
    int width = (int)(done * canvas->columns / MAX(summary->last_tick - summary->first_tick, 1));
    canvas_fill(canvas, (Area){0, row, canvas->columns, 1}, (Pen){COLOR_FAINT, COLOR_PANEL}, "─");
    canvas_fill(canvas, (Area){0, row, width, 1}, (Pen){COLOR_ACCENT, COLOR_PANEL}, "━");
}

static void draw(void *user, Canvas *canvas, HoistTime now)
{
    (void)now;
    Player *player = user;
    const Reel *reel = &player->reel;
    const HoistError *damage = &replay_summary(reel->replay)->damage;
    GapCause cut = replay_summary(reel->replay)->gap_after.cause;
    ScreenContent content = {
        &reel->scene, player->following.seat,    .keys = keys,
        .help = help, .history = player->paused, .time = time_of(reel_tick(reel))};
    describe_status(player, &content.status);
    if (reel->trouble.code) {
        content.banner =
            (Banner){"This may not be what happened", reel->trouble.message, COLOR_BAD};
    } else if (damage->code && reel_is_at_end(reel)) {
        content.banner = (Banner){"The rest is damaged", damage->message, COLOR_BAD};
    } else if (cut != GAP_NONE && reel_is_at_end(reel)) {
        content.banner = (Banner){"The rest was not recorded", gap_cause_text(cut), COLOR_BAD};
    }
    bool roomy = canvas->rows >= 12;
    Canvas upper = canvas_rows(canvas, 0, canvas->rows - roomy);
    screen_draw(&player->screen, &upper, &content);
    if (roomy) {
        draw_progress(player, canvas, canvas->rows - 1);
    }
}

static int show(Player *player, const char *path)
{
    HoistError error;
    int result = reel_open(&player->reel, path, &error);
    if (result) {
        return command_failed(&usage, "%s", error.message);
    }
    if (!display_is_present()) {
        return command_failed(&usage, "this needs a terminal; `hoist replay info` does not");
    }
    player->paused = player->speed == 0;
    player->speed = player->paused ? 1 : MAX(player->speed, slowest);
    result = console_run(&(ConsoleProgram){player, take_key, update, draw}, &error);
    console_pass_on_signal(result);
    if (result < 0 || player->reel.trouble.code) {
        return command_failed(&usage, "%s", result ? error.message : player->reel.trouble.message);
    }
    return EXIT_SUCCESS;
}

int replay_play_run(int argc, char **argv)
{
    Player *player = calloc(1, sizeof *player);
    if (!player) {
        return command_failed(&usage, "out of memory");
    }
    player->speed = 1;
    player->following.seat = -1;
    Words file;
    int status;
    if (options_parse(&usage, argc, argv, player, &file, &status)) {
        status = show(player, file.items[0]);
    }
    screen_free(&player->screen);
    reel_close(&player->reel);
    free(player);
    return status;
}
