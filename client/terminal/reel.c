#include "client/terminal/reel.h"

#include "shared/base/error.h"

/* A room ends empty, so the last moment shows whoever last sat in each seat, for the scores. */
static void show_final_seats(Reel *reel)
{
    for (size_t i = 0; i < replay_summary(reel->replay)->players; i++) {
        ReplayPlayer player = replay_player(reel->replay, i);
        scene_set_seat(&reel->scene, &player.seat);
    }
}

static void show(Reel *reel)
{
    scene_show_worlds(&reel->scene, reel->before, playback_world(reel->playback), reel->share);
    for (int i = 0; i < HOIST_MAX_SEATS; i++) {
        const Seat *seat = playback_seat(reel->playback, i);
        if (seat) {
            scene_set_seat(&reel->scene, seat);
        } else {
            scene_clear_seat(&reel->scene, i);
        }
    }
    if (reel_is_at_end(reel)) {
        show_final_seats(reel);
    }
}

int reel_open(Reel *reel, const char *path, HoistError *error)
{
    *reel = (Reel){replay_open(path, error)};
    reel->playback = reel->replay ? playback_create(reel->replay, NULL, error) : NULL;
    if (!reel->playback) {
        return error->code;
    }
    reel->before = hoist_world_create(hoist_world_map(playback_world(reel->playback)), NULL);
    if (!reel->before) {
        return out_of_memory(error);
    }
    reel_seek(reel, 0);
    return HOIST_OK;
}

void reel_close(Reel *reel)
{
    scene_free(&reel->scene);
    hoist_world_destroy(reel->before);
    playback_destroy(reel->playback);
    replay_close(reel->replay);
}

void reel_advance(Reel *reel, double ticks)
{
    if (reel->share >= 1 && reel_is_at_end(reel)) {
        return;
    }
    reel->share += ticks;
    while (reel->share > 1 && !reel_is_at_end(reel)) {
        hoist_world_copy(reel->before, playback_world(reel->playback));
        playback_step(reel->playback, reel->trouble.code ? NULL : &reel->trouble);
        reel->share -= 1;
    }
    reel->share = MIN(reel->share, 1);
    show(reel);
}

void reel_seek(Reel *reel, int64_t tick)
{
    playback_seek(reel->playback, (HoistTick)CLAMP(tick, 0, UINT32_MAX),
                  reel->trouble.code ? NULL : &reel->trouble);
    hoist_world_copy(reel->before, playback_world(reel->playback));
    reel->share = 1;
    show(reel);
}

HoistTick reel_tick(const Reel *reel)
{
    return hoist_world_tick(playback_world(reel->playback));
}

bool reel_is_at_end(const Reel *reel)
{
    return reel_tick(reel) >= replay_summary(reel->replay)->last_tick;
}
