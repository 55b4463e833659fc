#include "shared/wire/frame.h"

bool frame_add(Frame *frame, HoistCommand command)
{
    if (frame->count == FRAME_COMMANDS_MAX ||
        !array_reserve(&frame->commands, &frame->capacity, frame->count + 1, sizeof command)) {
        return false;
    }
    frame->commands[frame->count++] = command;
    return true;
}

bool frame_copy(Frame *to, const Frame *from)
{
    bool copied = true;
    to->count = 0;
    for (size_t i = 0; i < from->count && copied; i++) {
        copied = frame_add(to, from->commands[i]);
    }
    return copied;
}

void frame_free(Frame *frame)
{
    free(frame->commands);
    *frame = (Frame){0};
}

static bool is_pair(const HoistCommand *command)
{
    return command->type == HOIST_COMMAND_BUTTONS && command->b == 0 && command->c == 0;
}

static void encode_command(const HoistCommand *command, Buffer *out)
{
    const int32_t fields[] = {command->type, command->target, command->a, command->b, command->c};
    size_t count = COUNT_OF(fields);
    while (count > 2 && fields[count - 1] == 0) {
        count--;
    }
    pack_array(out, count);
    for (size_t i = 0; i < count; i++) {
        pack_int(out, fields[i]);
    }
}

void frame_encode(const Frame *frame, Buffer *out)
{
    size_t items = 0;
    for (size_t i = 0; i < frame->count; i++) {
        items += is_pair(&frame->commands[i]) ? 2 : 1;
    }
    pack_array(out, items);
    for (size_t i = 0; i < frame->count; i++) {
        const HoistCommand *command = &frame->commands[i];
        if (is_pair(command)) {
            pack_int(out, command->target);
            pack_int(out, command->a);
        } else {
            encode_command(command, out);
        }
    }
}

static HoistCommand decode_command(Items *items)
{
    HoistCommand command = {HOIST_COMMAND_BUTTONS};
    if (!items_at(items, MSGPACK_OBJECT_ARRAY)) {
        command.target = (uint16_t)items_int(items, 0, UINT16_MAX);
        command.a = items_int32(items);
        return command;
    }
    Items fields = items_array(items);
    command.type = (uint16_t)items_int(&fields, 0, UINT16_MAX);
    command.target = (uint16_t)items_int(&fields, 0, UINT16_MAX);
    command.a = fields.left ? items_int32(&fields) : 0;
    command.b = fields.left ? items_int32(&fields) : 0;
    command.c = fields.left ? items_int32(&fields) : 0;
    return command;
}

bool frame_decode(Frame *frame, Items items)
{
    frame->count = 0;
    while (items.left > 0) {
        if (!frame_add(frame, decode_command(&items))) {
            return false;
        }
    }
    return !*items.failed;
}
