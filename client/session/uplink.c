#include "client/session/uplink.h"

enum {
    SEED_LEAD = 3,   /* ticks, until the link has been measured */
    REPEAT_TICKS = 4 /* on a lossy link, a change is sent again on this many ticks */
};

static const HoistTime idle_interval = SECOND / 4; /* between packets, if the clock stands still */
static const HoistTime seed_round_trip_max = SECOND / 2;
static const double loss_fade = 0.995, lossy = 0.005;

static double loss_of(const Uplink *uplink)
{
    double lost = uplink->recently_sent - uplink->recently_heard;
    return MAX(lost, 0) / (uplink->recently_sent + 10);
}

/* How early inputs should arrive: one tick, the jitter, and a tick for each repeat that it takes
 * to leave about one change in a thousand lost. */
static double margin_of(const Uplink *uplink)
{
    static const double loss_needing[] = {0.002, 0.03, 0.1, 0.18, 0.3};
    double loss = loss_of(uplink);
    double repeats = 0;
    for (size_t i = 1; i < COUNT_OF(loss_needing); i++) {
        double share = (loss - loss_needing[i - 1]) / (loss_needing[i] - loss_needing[i - 1]);
        repeats += CLAMP(share, 0, 1);
    }
    /* Arrivals are reported in whole ticks, which alone looks like some jitter. */
    double jitter = MAX(uplink->clock.deviation - 0.3, 0);
    return 1 + 2.2 * jitter + repeats;
}

static void seed(Uplink *uplink, HoistTick tick, HoistTime now)
{
    double arrival = tick + ticks_in(MIN(uplink->round_trip, seed_round_trip_max));
    double lead = MAX(margin_of(uplink), SEED_LEAD);
    clock_seed(&uplink->clock, arrival, lead, now);
    /* The server keeps the first input that it got for a tick, so those are not given again. */
    HoistTick next = MAX(clock_tick(&uplink->clock), uplink->receipt.next);
    uplink->next = uplink->sent_until = MIN(uplink->next, next);
    uplink->first = MIN(uplink->first, uplink->next);
    uplink->unanswered = 0;
}

void uplink_start(Uplink *uplink, HoistTick tick, HoistTime now)
{
    uplink->receipt = (Receipt){0};
    uplink->packets = uplink->packets_at_receipt = 0;
    uplink->changed_at = 0;
    seed(uplink, tick, now);
    uplink->first = uplink->next = uplink->sent_until = clock_tick(&uplink->clock);
}

void uplink_set_buttons(Uplink *uplink, HoistButtons buttons)
{
    uplink->presses |= buttons & (HoistButtons)~uplink->held;
    uplink->held = buttons;
}

static bool remembers(const Uplink *uplink, HoistTick tick)
{
    return tick >= uplink->first && tick < uplink->next && uplink->next - tick <= UPLINK_TICKS;
}

HoistButtons uplink_buttons(const Uplink *uplink, HoistTick tick)
{
    return remembers(uplink, tick) ? uplink->ticks[tick % UPLINK_TICKS].buttons : 0;
}

/* A tap between two ticks is held for one. A button that was let go and pressed again between
 * them is let go for a tick first. */
static HoistButtons sample_buttons(Uplink *uplink, HoistButtons last)
{
    HoistButtons again = uplink->presses & last;
    HoistButtons buttons = (HoistButtons)((uplink->held | uplink->presses) & ~again);
    uplink->presses = again;
    return buttons;
}

/* Where several ticks are due, only the newest gets the new buttons: the others are overdue. */
void uplink_advance(Uplink *uplink, HoistTime now)
{
    clock_advance(&uplink->clock, margin_of(uplink), now);
    HoistTick newest = clock_tick(&uplink->clock);
    HoistButtons last = uplink_buttons(uplink, uplink->next - 1);
    if (newest > uplink->next && newest - uplink->next >= UPLINK_TICKS) {
        uplink->next = newest - (UPLINK_TICKS - 1);
    }
    for (; uplink->next <= newest; uplink->next++) {
        UplinkTick *tick = &uplink->ticks[uplink->next % UPLINK_TICKS];
        tick->due = now - time_of(uplink->clock.position - uplink->next);
        tick->buttons = uplink->next == newest ? sample_buttons(uplink, last) : last;
        if (tick->buttons != last) {
            uplink->changed_at = uplink->next;
        }
    }
}

static bool is_time_to_send(const Uplink *uplink, unsigned interval, HoistTime now)
{
    HoistTick unsent = uplink->next - uplink->sent_until;
    HoistTick repeats = loss_of(uplink) > lossy ? REPEAT_TICKS : 0;
    bool urgent = uplink->changed_at >= uplink->receipt.next &&
                  uplink->changed_at + repeats >= uplink->sent_until;
    if (unsent == 0) {
        return now - uplink->sent_at >= MAX(idle_interval, time_of(interval));
    }
    return unsent >= interval || urgent;
}

bool uplink_take_input(Uplink *uplink, unsigned interval, HoistTime now, Input *input)
{
    if (!is_time_to_send(uplink, interval, now)) {
        return false;
    }
    HoistTick unacknowledged = CLAMP(uplink->receipt.next, uplink->first, uplink->next);
    input->first = uplink->next - MIN(uplink->next - unacknowledged, INPUT_TICKS_MAX);
    input->run_count = 0;
    uplink->packets++;
    for (HoistTick tick = input->first; tick < uplink->next; tick++) {
        input_add(input, uplink_buttons(uplink, tick));
        if (tick >= uplink->sent_until) {
            uplink->ticks[tick % UPLINK_TICKS].packets = uplink->packets;
        }
    }
    uplink->sent_until = uplink->next;
    uplink->sent_at = now;
    return true;
}

/* A long gap is a blackout, which says nothing of the loss to come. */
static void count_loss(Uplink *uplink, uint16_t packets, uint32_t heard)
{
    unsigned sent = (uint16_t)(packets - uplink->packets_at_receipt);
    unsigned arrived = (heard - uplink->receipt.heard) % HEARD_MODULUS;
    uplink->packets_at_receipt = packets;
    if (sent < HEARD_MODULUS / 8 && arrived < HEARD_MODULUS / 4) {
        uplink->recently_sent = uplink->recently_sent * loss_fade + sent;
        uplink->recently_heard = uplink->recently_heard * loss_fade + arrived;
    }
}

static void take_receipt(Uplink *uplink, const SnapshotHead *head, HoistTime now)
{
    HoistTick newest = head->receipt.next - 1;
    const UplinkTick *tick = &uplink->ticks[newest % UPLINK_TICKS];
    double arrival = (double)newest - head->receipt.early;
    double kept = MAX(head->tick - arrival - 1, 0); /* ticks from its arrival to this snapshot */
    HoistTime round_trip = now - tick->due - time_of(kept);
    clock_observe(&uplink->clock, arrival, tick->due);
    uplink->last_round_trip = round_trip;
    /* The first sample replaces the handshake's, which may have included a resend. */
    round_trip = CLAMP(round_trip, 0, SECOND + uplink->round_trip);
    uplink->round_trip += (round_trip - uplink->round_trip) / uplink->clock.observations;
    count_loss(uplink, tick->packets, head->receipt.heard);
}

void uplink_hear(Uplink *uplink, const SnapshotHead *head, HoistTime now)
{
    uplink->unanswered += MIN(now - uplink->snapshot_at, SECOND / 2);
    uplink->snapshot_at = now;
    uplink->last_heard = head->receipt.heard;
    if (head->receipt.next > uplink->receipt.next && head->receipt.next <= uplink->next) {
        if (remembers(uplink, head->receipt.next - 1)) {
            take_receipt(uplink, head, now);
        }
        uplink->receipt = head->receipt;
        uplink->unanswered = 0;
    }
    /* After a stall on either side, the clock may be too far out for its inputs to be taken. */
    bool behind = head->tick > uplink->clock.aim + 1;
    bool ignored = uplink->unanswered > SECOND && uplink->next > head->tick + INPUT_AHEAD_MAX;
    if (behind || ignored) {
        seed(uplink, head->tick, now);
    }
}
