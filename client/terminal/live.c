#include "client/terminal/live.h"

#include <stdlib.h>

#include "client/terminal/chat_line.h"
#include "client/terminal/console.h"
#include "client/terminal/controls.h"
#include "client/terminal/following.h"
#include "client/terminal/palette.h"
#include "client/terminal/screen.h"

static const KeyHint latched_keys[] = {
    {"←→", "run"},     {"↓", "stop/drop"}, {"space", "jump"}, {"enter", "chat"},
    {"tab", "scores"}, {"?", "keys"},      {"q", "quit"},     {0},
};

static const KeyHint held_keys[] = {
    {"←→", "run"},     {"↓", "drop"}, {"space", "jump"}, {"enter", "chat"},
    {"tab", "scores"}, {"?", "keys"}, {"q", "quit"},     {0},
};

static const KeyHint latched_help[] = {
    {"← → a d", "run; a tap keeps you running"},
    {"↓ s", "stop; when still, drop through"},
    {"space ↑ w", "jump"},
    {"z", "hop"},
    {", .", "take one step"},
    {"x c", "the game's own buttons"},
    {"enter t", "chat"},
    {0},
};

static const KeyHint held_help[] = {
    {"← → a d", "run"},
    {"↓ s", "drop through"},
    {"space ↑ w", "jump; hold it to go higher"},
    {"x c", "the game's own buttons"},
    {"enter t", "chat"},
    {0},
};

static const KeyHint watch_keys[] = {
    {"←→", "follow another"}, {"tab", "scores"}, {"+-", "zoom"}, {"q", "quit"}, {0},
};

static const KeyHint watch_help[] = {{"← → p n", "follow the previous or next player"}, {0}};

typedef struct Live {
    Match match;
    Screen screen;
    Controls controls;
    ChatLine chat;
    Following following;
    int told_seat;    /* whom the server knows a spectator to follow */
    unsigned entries; /* of the match, as last seen */
    uint32_t warps;   /* of the player's body, likewise */
} Live;

static bool is_watching(const Live *live)
{
    return live->match.plan->config.purpose == HOIST_PURPOSE_WATCH;
}

static void take_chat_key(Live *live, const Key *key, HoistTime now)
{
    if (!chat_line_key(&live->chat, key)) {
        return;
    }
    if (hoist_client_chat(live->match.own.client, live->chat.text) == HOIST_OK) {
        live->chat = (ChatLine){0};
    } else {
        live->chat.open = true;
        journal_add(&live->screen.journal, now, COLOR_BAD, "That could not be sent just now.");
    }
}

static void take_key(void *user, const Key *key, HoistTime now)
{
    Live *live = user;
    const HoistScene *scene = hoist_client_scene(live->match.own.client);
    uint32_t command = key->action == KEY_PRESS ? key_command(key) : 0;
    if (live->chat.open) {
        take_chat_key(live, key, now);
        return;
    }
    screen_key(&live->screen, key);
    if (!is_watching(live)) {
        controls_key(&live->controls, key, now);
        live->chat.open = command == KEY_ENTER || command == 't';
    } else if (scene && (command == KEY_LEFT || command == 'p' || command == 'a')) {
        following_step(&live->following, scene, -1);
    } else if (scene && (command == KEY_RIGHT || command == 'n' || command == 'd')) {
        following_step(&live->following, scene, 1);
    }
    if (live->chat.open) {
        controls_release(&live->controls);
    }
    /* At once, since a press and its release may arrive together. */
    hoist_client_set_buttons(live->match.own.client, controls_buttons(&live->controls, now));
}

/* A latched direction would run the player straight off the checkpoint, or back through a door. */
static void stop_on_arrival(Live *live, const HoistScene *scene, bool entered)
{
    const HoistBody *body =
        hoist_scene_body(scene, hoist_client_status(live->match.own.client)->seat);
    uint32_t warps = body ? body->warps : live->warps;
    if ((entered || warps != live->warps) && !live->controls.has_releases) {
        controls_release(&live->controls);
    }
    live->warps = warps;
}

static void follow(Live *live, const HoistScene *scene, bool entered)
{
    following_update(&live->following, scene);
    if (entered || live->following.seat != live->told_seat) {
        live->told_seat = live->following.seat;
        hoist_client_follow(live->match.own.client, live->following.seat);
    }
}

static bool update(void *user, HoistTime now)
{
    Live *live = user;
    hoist_client_set_buttons(live->match.own.client, controls_buttons(&live->controls, now));
    match_update(&live->match, now);
    if (live->match.over || live->screen.quit) {
        return false;
    }
    const HoistScene *scene = hoist_client_scene(live->match.own.client);
    if (!scene) {
        return true;
    }
    bool entered = live->entries != live->match.entries;
    live->entries = live->match.entries;
    if (entered) {
        view_cut(&live->screen.view);
        controls_tune(&live->controls, hoist_map_tuning(hoist_scene_map(scene)));
    }
    if (is_watching(live)) {
        follow(live, scene, entered);
    } else {
        stop_on_arrival(live, scene, entered);
    }
    return true;
}

static void describe_status(const Live *live, ScreenContent *content)
{
    const HoistClientStatus *status = hoist_client_status(live->match.own.client);
    const HoistSeat *seat = hoist_scene_seat(content->scene, content->focus);
    StatusLine *line = &content->status;
    status_add_place(line, status->map, 4, status->room, 1);
    if (is_watching(live)) {
        status_add(line, 0, COLOR_GOOD, "watching %s", seat ? seat->name : "nobody");
    } else if (status->thin) {
        status_add(line, 5, COLOR_FAINT, "thin");
    }
    line->right = true;
    char time[32];
    hud_format_time(time, sizeof time,
                    seat ? (int64_t)hoist_scene_tick(content->scene) - seat->since : 0);
    status_add(line, 0, COLOR_TEXT, "time %s", time);
    status_add(line, 2, COLOR_FAINT, "ping %lld ms",
               (long long)((status->round_trip + MILLISECOND / 2) / MILLISECOND));
    if (!is_watching(live)) {
        status_add(line, 3, COLOR_FAINT, "corrections %llu",
                   (unsigned long long)status->corrections);
    }
    if (status->desyncs > 0) {
        status_add(line, 0, COLOR_BAD, "desyncs %llu", (unsigned long long)status->desyncs);
    }
}

static void describe_banner(const Live *live, ScreenContent *content)
{
    const char *address = live->match.plan->config.address;
    HoistClientState state = hoist_client_status(live->match.own.client)->state;
    if (state == HOIST_STATE_RECONNECTING) {
        content->banner = (Banner){
            "Reconnecting", "The server has gone quiet. Trying to get back in.", COLOR_ACCENT};
    } else if (!content->scene) {
        content->banner =
            (Banner){"Connecting", address ? address : "a private server", COLOR_ACCENT};
    } else if (live->match.bad_level.code) {
        content->banner = (Banner){"Error: still playing the last good level",
                                   live->match.bad_level.message, COLOR_BAD};
    }
}

static void draw(void *user, Canvas *canvas, HoistTime now)
{
    Live *live = user;
    HoistClient *client = live->match.own.client;
    bool held = live->controls.has_releases;
    ScreenContent content = {
        .scene = hoist_client_scene(client),
        .focus = is_watching(live) ? live->following.seat : hoist_client_status(client)->seat,
        .keys = is_watching(live) ? watch_keys
                : held            ? held_keys
                                  : latched_keys,
        .help = is_watching(live) ? watch_help
                : held            ? held_help
                                  : latched_help,
        .history = live->chat.open,
        .time = now,
    };
    if (content.scene) {
        describe_status(live, &content);
    }
    describe_banner(live, &content);
    screen_draw(&live->screen, canvas, &content);
    if (live->chat.open) {
        chat_line_draw(&live->chat, canvas);
    }
}

int live_run(MatchPlan *plan, const Usage *usage)
{
    Live *live = calloc(1, sizeof *live);
    if (!live) {
        return command_failed(usage, "out of memory");
    }
    live->following = (Following){plan->follow, -1};
    match_start(&live->match, plan, &live->screen.journal, console_now());
    ConsoleProgram program = {live, take_key, update, draw, &live->chat.open};
    int result = live->match.over ? 0 : console_run(&program, &live->match.ending);
    int status = match_finish(&live->match, usage);
    screen_free(&live->screen);
    free(live);
    console_pass_on_signal(result);
    return status;
}
