#include "server/core/pad.h"

static void queue_change(Pad *pad, HoistTick tick, HoistButtons buttons)
{
    pad->first = pad->count ? pad->first : 0; /* which keeps a short queue in one cache line */
    /* A full queue takes a change every tick for a second. The newest then overwrites. */
    pad->count = MIN(pad->count + 1, PAD_CHANGES);
    pad->changes[(pad->first + pad->count - 1) % PAD_CHANGES] = (PadChange){tick, buttons};
    pad->newest = buttons;
}

unsigned pad_receive(Pad *pad, const Input *input, HoistTick tick)
{
    Receipt *receipt = &pad->receipt;
    HoistTick end = input->first;
    for (size_t i = 0; i < input->run_count; i++) {
        end += input->runs[i].ticks;
    }
    receipt->heard++;
    int64_t early = (int64_t)end - 1 - tick;
    if (input->run_count == 0 || end <= receipt->next || early > INPUT_AHEAD_MAX) {
        return 0;
    }
    unsigned late = 0;
    HoistTick start = input->first;
    for (const InputRun *run = input->runs; start < end; start += run++->ticks) {
        HoistTick from = MAX(start, receipt->next);
        if (from < start + run->ticks && run->buttons != pad->newest) {
            queue_change(pad, from, run->buttons);
            late += from < tick;
        }
    }
    receipt->next = end;
    receipt->early = (int32_t)MAX(early, INT32_MIN);
    return late;
}

/* Changes that are overdue go together, unless one would undo another. So a late tap still holds
 * its button for a tick. */
HoistButtons pad_take(Pad *pad, HoistTick tick)
{
    for (unsigned changed = 0; pad->count > 0; pad->count--) {
        PadChange next = pad->changes[pad->first];
        unsigned changes = next.buttons ^ pad->held;
        if (next.tick > tick || (changes & changed)) {
            break;
        }
        changed |= changes;
        pad->held = next.buttons;
        pad->first = (pad->first + 1) % PAD_CHANGES;
    }
    return pad->held;
}

void pad_release(Pad *pad)
{
    pad->held = pad->newest = 0;
    pad->count = 0;
}
