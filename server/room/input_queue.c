#include "server/room/input_queue.h"

static void queue_change(InputQueue *queue, HoistTick tick, HoistButtons buttons)
{
    queue->first =
        queue->count ? queue->first : 0; /* which keeps a short queue in one cache line */
    /* A full queue takes a change every tick for a second. The newest then overwrites. */
    queue->count = MIN(queue->count + 1, INPUT_CHANGES_MAX);
    queue->changes[(queue->first + queue->count - 1) % INPUT_CHANGES_MAX] =
        (InputChange){tick, buttons};
    queue->newest = buttons;
}

unsigned input_queue_receive(InputQueue *queue, const Input *input, HoistTick tick)
{
    Receipt *receipt = &queue->receipt;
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
        if (from < start + run->ticks && run->buttons != queue->newest) {
            queue_change(queue, from, run->buttons);
            late += from < tick;
        }
    }
    receipt->next = end;
    receipt->early = (int32_t)MAX(early, INT32_MIN);
    return late;
}

/* Changes that are overdue go together, unless one would undo another. So a late tap still holds
 * its button for a tick. */
HoistButtons input_queue_take(InputQueue *queue, HoistTick tick)
{
    for (HoistButtons changed = 0; queue->count > 0; queue->count--) {
        InputChange next = queue->changes[queue->first];
        HoistButtons changes = next.buttons ^ queue->held;
        if (next.tick > tick || (changes & changed)) {
            break;
        }
        changed |= changes;
        queue->held = next.buttons;
        queue->first = (queue->first + 1) % INPUT_CHANGES_MAX;
    }
    return queue->held;
}

void input_queue_release(InputQueue *queue)
{
    queue->held = queue->newest = 0;
    queue->count = 0;
}
