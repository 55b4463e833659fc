#include "shared/replay/migration.h"

enum { VERSION_1_LAST_COMMAND = HOIST_COMMAND_RESTORE_PLATFORM, VERSION_1_BUTTONS = 0xffff };

static void migrate_from_version_1(Frame *frame)
{
    size_t kept = 0;
    for (size_t i = 0; i < frame->count; i++) {
        HoistCommand command = frame->commands[i];
        if (command.type == HOIST_COMMAND_BUTTONS) {
            command.a &= VERSION_1_BUTTONS;
        }
        if (command.type <= VERSION_1_LAST_COMMAND) {
            frame->commands[kept++] = command;
        }
    }
    frame->count = kept;
}

void frame_migrate(Frame *frame, uint32_t physics_version)
{
    if (physics_version == 1) {
        migrate_from_version_1(frame);
    }
}
