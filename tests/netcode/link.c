#include "tests/netcode/link.h"

#include "tests/support/check.h"

bool link_loses(Link *link, const LinkShape *shape, HoistTime now)
{
    if (random_chance(&link->random, shape->burst_chance)) {
        link->burst_until = now + shape->burst_length;
    }
    return now < shape->blackout_until || now < link->burst_until ||
           random_chance(&link->random, shape->loss);
}

static void launch(Link *link, const LinkShape *shape, Parcel *parcel, HoistTime now)
{
    parcel->lost = link_loses(link, shape, now);
    if (parcel->lost) {
        parcel->at = now + parcel->retry;
        parcel->retry *= 2;
    } else {
        HoistTime jitter = random_between(&link->random, -shape->jitter, shape->jitter);
        parcel->at = now + MAX(shape->round_trip / 2 + jitter, 0);
    }
}

void link_send(Link *link, const LinkShape *shape, Channel channel, Bytes packet, HoistTime now)
{
    bool repeated = channel == CHANNEL_FAST && random_chance(&link->random, shape->duplication);
    for (int copies = 1 + repeated; copies > 0; copies--) {
        Parcel parcel = {.retry = shape->round_trip + 2 * shape->jitter + 20 * MILLISECOND,
                         .channel = channel,
                         .size = packet.size};
        launch(link, shape, &parcel, now);
        if (parcel.lost && channel == CHANNEL_FAST) {
            continue;
        }
        assert_true(array_reserve(&link->parcels, &link->capacity, link->count + 1, sizeof parcel));
        parcel.data = malloc(MAX(packet.size, 1));
        assert_non_null(parcel.data);
        if (packet.size > 0) {
            memcpy(parcel.data, packet.data, packet.size);
        }
        link->parcels[link->count++] = parcel;
    }
}

bool link_take(Link *link, const LinkShape *shape, HoistTime now, Parcel *taken)
{
    bool blocked[CHANNEL_COUNT] = {false};
    Parcel *first = NULL;
    for (size_t i = 0; i < link->count && now >= shape->stall_until; i++) {
        Parcel *parcel = &link->parcels[i];
        if (parcel->lost && parcel->at <= now) {
            launch(link, shape, parcel, now);
        }
        if (!parcel->lost && parcel->at <= now && !blocked[parcel->channel] &&
            (!first || parcel->at < first->at)) {
            first = parcel;
        }
        blocked[parcel->channel] = parcel->channel != CHANNEL_FAST;
    }
    if (first) {
        *taken = *first;
        link->count--;
        memmove(first, first + 1, (size_t)(link->parcels + link->count - first) * sizeof *first);
    }
    return first != NULL;
}

size_t link_backlog(const Link *link)
{
    size_t bytes = 0;
    for (size_t i = 0; i < link->count; i++) {
        bytes += link->parcels[i].channel == CHANNEL_FAST ? 0 : link->parcels[i].size;
    }
    return bytes;
}

void link_clear(Link *link)
{
    while (link->count > 0) {
        free(link->parcels[--link->count].data);
    }
    free(link->parcels);
    link->parcels = NULL;
    link->capacity = 0;
}
