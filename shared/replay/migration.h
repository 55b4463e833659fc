/* Frames of earlier physics. What did nothing then may do something now, so it is taken out. */
#ifndef SHARED_REPLAY_MIGRATION_H
#define SHARED_REPLAY_MIGRATION_H

#include "shared/wire/frame.h"

/* Makes a frame do what it did under the version of the physics that recorded it. */
void frame_migrate(Frame *frame, uint32_t physics_version);

#endif
