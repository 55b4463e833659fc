#include "shared/replay/contents.h"

#include <inttypes.h>

#include "shared/base/error.h"

ByteReader replay_sections_from(const Replay *replay, size_t at)
{
    return (ByteReader){.data = replay->sections.data + at, .size = replay->sections.size - at};
}

Section replay_section_at(const Replay *replay, size_t at)
{
    ByteReader reader = replay_sections_from(replay, at);
    Section section = {0};
    section_read(&reader, &section);
    return section;
}

size_t marks_until(const Marks *marks, HoistTick tick)
{
    size_t low = 0;
    size_t high = marks->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (marks->items[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int replay_load_keyframe(const Replay *replay, size_t index, HoistWorld *world, HoistError *error)
{
    Section keyframe = replay_section_at(replay, replay->keyframes.items[index].at);
    HoistError cause;

    int status = hoist_world_decode(world, keyframe.data, keyframe.size, &cause);
    if (status == HOIST_OK &&
        (hoist_world_tick(world) != keyframe.tick || section_hash(world) != keyframe.hash)) {
        status = failure(&cause, HOIST_ERROR_FORMAT, "its world does not match its hash");
    }
    if (status != HOIST_OK) {
        return failure(error, status, "%s: the keyframe at tick %" PRIu32 " cannot be used: %s",
                       replay->path, keyframe.tick, cause.message);
    }
    return HOIST_OK;
}
