#include "shared/replay/replay.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "shared/base/error.h"
#include "shared/base/text.h"
#include "shared/replay/load.h"

Replay *replay_read(FILE *file, const char *path, HoistError *error)
{
    Replay *replay = calloc(1, sizeof *replay);
    if (!replay) {
        out_of_memory(error);
        return NULL;
    }
    text_copy(replay->path, sizeof replay->path, path);
    if (replay_load(replay, file, error) != HOIST_OK) {
        replay_close(replay);
        return NULL;
    }
    return replay;
}

Replay *replay_open(const char *path, HoistError *error)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        error_store(error, HOIST_ERROR_IO, "%s: %s", path, strerror(errno));
        return NULL;
    }
    Replay *replay = replay_read(file, path, error);
    fclose(file);
    return replay;
}

const ReplaySummary *replay_summary(const Replay *replay)
{
    return &replay->summary;
}

ReplayPlayer replay_player(const Replay *replay, size_t index)
{
    const Mark *player = &replay->players.items[index];
    return (ReplayPlayer){.seat = replay_section_at(replay, player->seat_at).seat,
                          .joined = player->tick,
                          .until = MIN(player->until, replay->summary.last_tick)};
}

ReplayLine replay_line(const Replay *replay, size_t index)
{
    const Mark *mark = &replay->lines.items[index];
    ReplayLine line = replay_section_at(replay, mark->at).line;
    line.tick = mark->tick;
    return line;
}

ReplayMessage replay_message(const Replay *replay, size_t index)
{
    const Mark *mark = &replay->messages.items[index];
    Section message = replay_section_at(replay, mark->at);
    return (ReplayMessage){.tick = mark->tick, .data = message.data, .size = message.size};
}

size_t replay_lines_until(const Replay *replay, HoistTick tick)
{
    return marks_until(&replay->lines, tick);
}

void replay_close(Replay *replay)
{
    if (!replay) {
        return;
    }
    buffer_free(&replay->sections);
    free(replay->keyframes.items);
    free(replay->seat_changes.items);
    free(replay->players.items);
    free(replay->lines.items);
    free(replay->messages.items);
    free(replay);
}
