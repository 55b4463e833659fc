/* Puts together a frame that was too large for one packet. */
#ifndef CLIENT_SESSION_FRAME_ASSEMBLER_H
#define CLIENT_SESSION_FRAME_ASSEMBLER_H

#include "shared/wire/snapshot.h"

/* All zeros is empty. */
typedef struct FrameAssembler {
    uint32_t epoch;
    HoistTick tick;
    uint64_t missing; /* a bit for each part */
    Buffer frames;    /* an encoded array of the one frame */
} FrameAssembler;

/* Adds a snapshot of the kind SNAPSHOT_FRAME_PART. Parts may come in any order, and more than once.
 * If it was the last one missing, the snapshot becomes a delta of that frame, and this returns
 * true. A part of another frame starts afresh. */
bool frame_assembler_add(FrameAssembler *assembler, Unpacker *unpacker, Snapshot *snapshot);

void frame_assembler_free(FrameAssembler *assembler);

#endif
