/* Any bytes as a recording: once as they are, and once as a single block with sound checksums, so
 * that changes reach the sections. */
#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"
#include "shared/replay/blocks.h"
#include "shared/replay/playback.h"
#include "shared/replay/verify.h"
#include "tests/fuzz/require.h"
#include "tests/replay/recorded.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_plain(const char *text)
{
    require(text_is_plain(text, strlen(text)));
}

static void read_lists(const Replay *replay)
{
    const ReplaySummary *summary = replay_summary(replay);
    require_plain(summary->header.room);
    require_plain(summary->header.map);
    require_plain(summary->header.game);
    require_plain(summary->header.release);
    for (size_t i = 0; i < summary->players; i++) {
        ReplayPlayer player = replay_player(replay, i);
        require_plain(player.seat.name);
        require_plain(player.seat.label);
        require(summary->first_tick <= player.joined && player.joined <= player.until);
    }
    for (size_t i = 0; i < summary->lines; i++) {
        ReplayLine line = replay_line(replay, i);
        require_plain(line.name);
        require_plain(line.text);
        require(replay_lines_until(replay, line.tick) > i);
    }
    for (size_t i = 0; i < summary->messages; i++) {
        require(replay_message(replay, i).tick <= summary->last_tick);
    }
}

/* In a recording that verifies, every seek succeeds. */
static void seek_about(const Replay *replay, bool verified)
{
    const ReplaySummary *summary = replay_summary(replay);
    const HoistTick stops[] = {summary->last_tick, summary->first_tick,
                               summary->first_tick +
                                   (summary->last_tick - summary->first_tick) / 2};
    Playback *playback = playback_create(replay, NULL, NULL);
    require(playback || !verified);
    for (size_t i = 0; playback && i < COUNT_OF(stops); i++) {
        bool arrived = playback_seek(playback, stops[i], NULL) == HOIST_OK;
        require(arrived ? hoist_world_tick(playback_world(playback)) == stops[i] : !verified);
    }
    playback_destroy(playback);
}

static void try_file(Buffer *file)
{
    Replay *replay = recorded_open(file, file->size, NULL);
    if (replay) {
        read_lists(replay);
        seek_about(replay, replay_verify(replay, NULL, NULL) == HOIST_OK);
    }
    replay_close(replay);
    buffer_free(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const size_t framing = REPLAY_SIGNATURE_SIZE + BLOCK_HEADER_SIZE;
    Buffer file = {0};
    Buffer sections = {0};

    buffer_append(&file, data, size);
    try_file(&file);
    if (size > framing) {
        buffer_append(&sections, data + framing, size - framing);
        recorded_add_block(&file, &sections);
        try_file(&file);
    }
    return 0;
}
