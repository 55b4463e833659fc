#include "client/terminal/replay_scene.h"

#include "shared/base/error.h"

/* All players have left by the last tick, so it shows each seat's last player, to keep the scores
 * on the screen. */
static void show_final_seats(ReplayScene *recording)
{
    for (size_t i = 0; i < replay_summary(recording->replay)->players; i++) {
        ReplayPlayer player = replay_player(recording->replay, i);
        scene_set_seat(&recording->scene, &player.seat);
    }
}

static void show(ReplayScene *recording)
{
    scene_show_worlds(&recording->scene, recording->before, playback_world(recording->playback),
                      recording->fraction);
    for (int i = 0; i < HOIST_MAX_SEATS; i++) {
        const Seat *seat = playback_seat(recording->playback, i);
        if (seat) {
            scene_set_seat(&recording->scene, seat);
        } else {
            scene_clear_seat(&recording->scene, i);
        }
    }
    if (replay_scene_is_at_end(recording)) {
        show_final_seats(recording);
    }
}

int replay_scene_open(ReplayScene *recording, const char *path, HoistError *error)
{
    *recording = (ReplayScene){replay_open(path, error)};
    recording->playback =
        recording->replay ? playback_create(recording->replay, NULL, error) : NULL;
    if (!recording->playback) {
        return error->code;
    }
    recording->before =
        hoist_world_create(hoist_world_map(playback_world(recording->playback)), NULL);
    if (!recording->before) {
        return out_of_memory(error);
    }
    replay_scene_seek(recording, 0);
    return HOIST_OK;
}

void replay_scene_close(ReplayScene *recording)
{
    scene_free(&recording->scene);
    hoist_world_destroy(recording->before);
    playback_destroy(recording->playback);
    replay_close(recording->replay);
}

void replay_scene_advance(ReplayScene *recording, double ticks)
{
    if (recording->fraction >= 1 && replay_scene_is_at_end(recording)) {
        return;
    }
    recording->fraction += ticks;
    while (recording->fraction > 1 && !replay_scene_is_at_end(recording)) {
        hoist_world_copy(recording->before, playback_world(recording->playback));
        playback_step(recording->playback, recording->error.code ? NULL : &recording->error);
        recording->fraction -= 1;
    }
    recording->fraction = MIN(recording->fraction, 1);
    show(recording);
}

void replay_scene_seek(ReplayScene *recording, int64_t tick)
{
    playback_seek(recording->playback, (HoistTick)CLAMP(tick, 0, UINT32_MAX),
                  recording->error.code ? NULL : &recording->error);
    hoist_world_copy(recording->before, playback_world(recording->playback));
    recording->fraction = 1;
    show(recording);
}

HoistTick replay_scene_tick(const ReplayScene *recording)
{
    return hoist_world_tick(playback_world(recording->playback));
}

bool replay_scene_is_at_end(const ReplayScene *recording)
{
    return replay_scene_tick(recording) >= replay_summary(recording->replay)->last_tick;
}
