#include "client/load/acknowledger.h"

static int enter_room(void *reached, const Enter *enter, Bytes map, HoistError *error)
{
    (void)enter, (void)map, (void)error;
    *(HoistTick *)reached = 0;
    return HOIST_OK;
}

static int take_world(void *reached, Full *full, HoistError *error)
{
    (void)error;
    *(HoistTick *)reached = full->tick;
    return HOIST_OK;
}

static bool take_snapshot(void *user, Snapshot *snapshot)
{
    HoistTick *reached = user;
    HoistTick tick = snapshot->head.tick;
    if (snapshot->head.kind == SNAPSHOT_DELTA && tick - snapshot->delta.frames.left <= *reached) {
        *reached = MAX(*reached, tick);
    }
    return true;
}

static void take_message(void *reached, const Message *message)
{
    (void)reached, (void)message;
}

static HoistTick confirmed_tick(const void *reached)
{
    return *(const HoistTick *)reached;
}

SessionSink acknowledger_sink(HoistTick *reached)
{
    return (SessionSink){reached,       enter_room,   take_world,
                         take_snapshot, take_message, confirmed_tick};
}
