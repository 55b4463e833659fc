#include "client/view/stacks.h"

#include <stdlib.h>

#include "shared/base/macros.h"

static int lowest_first(const void *a, const void *b)
{
    HoistUnits first = (*(const HoistBody *const *)a)->box.y;
    HoistUnits second = (*(const HoistBody *const *)b)->box.y;
    return (first < second) - (first > second);
}

/* Of the bodies under the rider's feet, the one that is drawn highest. NULL if there is none. */
static const HoistBody *find_carrier(const HoistWorld *world, const HoistBody *rider,
                                     const DrawOffset *offsets)
{
    HoistBox soles = {rider->box.x, rider->box.y + rider->box.h, rider->box.w, 1};
    uint16_t ids[HOIST_MAX_BODIES];
    const HoistBody *carrier = NULL;
    for (size_t i = hoist_world_bodies_in(world, soles, ids, COUNT_OF(ids)); i-- > 0;) {
        const HoistBody *body = hoist_world_body(world, ids[i]);
        if (body->box.y == soles.y && (!carrier || offsets[body->id].y < offsets[carrier->id].y)) {
            carrier = body;
        }
    }
    return carrier;
}

/* The rider keeps its own sideways offset, as far as that leaves it over its carrier. */
static void put_on(const HoistBody *carrier, const HoistBody *rider, DrawOffset *offsets)
{
    DrawOffset *offset = &offsets[rider->id];
    HoistUnits gap = carrier->box.x + offsets[carrier->id].x - rider->box.x;
    offset->x = CLAMP(offset->x, gap - rider->box.w + 1, gap + carrier->box.w - 1);
    offset->y = offsets[carrier->id].y;
}

void stacks_align(const HoistWorld *world, DrawOffset offsets[HOIST_MAX_BODIES])
{
    const HoistBody *riders[HOIST_MAX_BODIES];
    const HoistBody *body;
    size_t count = 0;
    for (size_t i = 0; (body = hoist_world_body_at(world, i)); i++) {
        if (body->support == HOIST_SUPPORT_BODY) {
            riders[count++] = body;
        }
    }
    qsort((void *)riders, count, sizeof(const HoistBody *), lowest_first);
    for (size_t i = 0; i < count; i++) {
        const HoistBody *carrier = find_carrier(world, riders[i], offsets);
        if (carrier) {
            put_on(carrier, riders[i], offsets);
        }
    }
}
