/* A thin client's recent views, put together from their pages, and drawn a little behind. */
#ifndef CLIENT_VIEW_VIEWS_H
#define CLIENT_VIEW_VIEWS_H

#include <hoist/scene.h>

#include "shared/wire/snapshot.h"
#include "shared/wire/switches.h"

enum { VIEWS_KEPT = 16 };

typedef struct View {
    HoistTick tick;
    uint64_t pages_missing;  /* a bit for each */
    HoistBody *bodies;       /* in order of id */
    ViewPlatform *platforms; /* in order of index */
    size_t body_count, body_capacity, platform_count, platform_capacity;
    int32_t vars[HOIST_WORLD_VARS]; /* these two come on the first page */
    SwitchStates switches;
} View;

/* All zeros is none. */
typedef struct Views {
    View kept[VIEWS_KEPT]; /* the oldest first */
    size_t count;
    View shown[2]; /* the two that are drawn between, with what their lost pages held filled in */
} Views;

/* Returns false if the page is malformed. */
bool views_add(Views *views, HoistTick tick, ViewPage *page);

/* Shows the moment at `position`, in ticks, or the nearest that it can. */
void views_show(Views *views, const HoistMap *map, double position, HoistScene *scene);

void views_free(Views *views);

#endif
