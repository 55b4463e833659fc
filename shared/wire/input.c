#include "shared/wire/input.h"

enum { KIND_INPUT = 0 };

void input_add(Input *input, HoistButtons buttons)
{
    if (input->run_count == 0 || input->runs[input->run_count - 1].buttons != buttons) {
        input->runs[input->run_count++] = (InputRun){buttons, 0};
    }
    input->runs[input->run_count - 1].ticks++;
}

void input_encode(const Input *input, Buffer *out)
{
    pack_array(out, 5);
    pack_int(out, KIND_INPUT);
    pack_int(out, input->epoch);
    pack_int(out, input->confirmed);
    pack_int(out, input->first);
    pack_array(out, 2 * input->run_count);
    for (size_t i = 0; i < input->run_count; i++) {
        pack_int(out, input->runs[i].buttons);
        pack_int(out, input->runs[i].ticks);
    }
}

bool input_decode(Unpacker *unpacker, Bytes bytes, Input *input)
{
    bool failed = false;
    Items items = items_of(unpack(unpacker, bytes), &failed);
    items_int(&items, KIND_INPUT, KIND_INPUT);
    input->epoch = items_uint32(&items);
    input->confirmed = items_uint32(&items);
    input->first = (HoistTick)items_int(&items, 0, UINT32_MAX - INPUT_TICKS_MAX);
    input->run_count = 0;
    Items runs = items_array(&items);
    for (int room = INPUT_TICKS_MAX; runs.left > 0;) {
        InputRun run = {.buttons = (HoistButtons)items_int(&runs, 0, UINT16_MAX)};
        run.ticks = (uint16_t)items_int(&runs, 1, room);
        if (failed) {
            break;
        }
        room -= run.ticks;
        input->runs[input->run_count++] = run;
    }
    return !failed;
}
