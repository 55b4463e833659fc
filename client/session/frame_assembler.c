#include "client/session/frame_assembler.h"

#include <string.h>

enum { ARRAY_HEADER = 1 /* bytes, for an array of one item */ };

static void start(FrameAssembler *assembler, const SnapshotHead *head, size_t size)
{
    size_t parts = (size + SNAPSHOT_BODY_MAX - 1) / SNAPSHOT_BODY_MAX;
    assembler->epoch = head->epoch;
    assembler->tick = head->tick;
    assembler->missing = UINT64_MAX >> (FRAME_PARTS_MAX - parts);
    buffer_clear(&assembler->frames);
    pack_array(&assembler->frames, 1);
    buffer_extend(&assembler->frames, size);
}

bool frame_assembler_add(FrameAssembler *assembler, Unpacker *unpacker, Snapshot *snapshot)
{
    const FramePart part = snapshot->part;
    Buffer *frames = &assembler->frames;
    if (assembler->epoch != snapshot->head.epoch || assembler->tick != snapshot->head.tick ||
        frames->size != ARRAY_HEADER + part.size) {
        start(assembler, &snapshot->head, part.size);
    }
    if (frames->failed) {
        return false;
    }
    memcpy(frames->data + ARRAY_HEADER + part.index * (size_t)SNAPSHOT_BODY_MAX, part.data.data,
           part.data.size);
    assembler->missing &= ~(UINT64_C(1) << part.index);
    if (assembler->missing) {
        return false;
    }
    Items items = items_of(unpack(unpacker, bytes_of(frames)), &snapshot->failed);
    snapshot->head.kind = SNAPSHOT_DELTA;
    snapshot->delta = (Delta){part.hashed, part.hash, items};
    return !snapshot->failed;
}

void frame_assembler_free(FrameAssembler *assembler)
{
    buffer_free(&assembler->frames);
}
