#include "server/session/view.h"

static void clear_items(ViewItems *items)
{
    buffer_clear(&items->bytes);
    items->count = 0;
}

/* Takes what was just encoded into the bytes as an item. */
static void end_item(ViewItems *items)
{
    if (!items->bytes.failed &&
        array_reserve(&items->ends, &items->capacity, items->count + 1, sizeof *items->ends)) {
        items->ends[items->count++] = items->bytes.size;
    } else {
        items->bytes.failed = true;
    }
}

static void fill_cache(ViewCache *cache, const HoistRoom *room)
{
    const HoistWorld *world = room->world;
    const HoistBody *body;
    int32_t vars[HOIST_WORLD_VARS];
    cache->tick = hoist_world_tick(world);
    cache->can_search = nearest_reset(&cache->nearest, world);
    cache->switches = switch_states_of(world);
    clear_items(&cache->bodies);
    for (size_t i = 0; (body = hoist_world_body_at(world, i)); i++) {
        HoistBody shown = *body;
        shown.warps += body->id < HOIST_MAX_SEATS ? room->earlier_warps[body->id] : 0;
        body_encode(&shown, &cache->bodies.bytes);
        end_item(&cache->bodies);
    }
    clear_items(&cache->vars);
    for (size_t i = 0; i < HOIST_WORLD_VARS; i++) {
        vars[i] = hoist_world_var(world, i);
    }
    for (size_t i = 0, count = ints_in_use(vars, HOIST_WORLD_VARS); i < count; i++) {
        pack_int(&cache->vars.bytes, vars[i]);
        end_item(&cache->vars);
    }
}

static const HoistBody *body_in_focus(const Peer *peer)
{
    const HoistWorld *world = peer->room->world;
    int seat = peer->player ? peer->player->seat.seat : peer->sender.follows;
    const HoistBody *body = hoist_world_body(world, seat);
    return body ? body : hoist_world_body_at(world, 0);
}

static void gather_platforms(ViewCache *cache, const HoistWorld *world, const HoistBody *focus)
{
    ViewItems *items = &cache->platforms;
    uint16_t found[NEAREST_MAX];
    size_t count =
        focus && cache->can_search ? nearest_find(&cache->nearest, world, focus, found) : 0;
    clear_items(items);
    for (size_t i = 0; i < count; i++) {
        Bytes platform = nearest_encoded(&cache->nearest, found[i]);
        if (platform.size > 0) {
            buffer_append(&items->bytes, platform.data, platform.size);
            end_item(items);
        }
    }
}

/* Takes items from `*next` on, for as long as they fit in `*space`. */
static Encoded take_items(const ViewItems *items, size_t *next, size_t *space)
{
    size_t first = *next;
    size_t start = first ? items->ends[first - 1] : 0;
    size_t size = 0;
    for (; *next < items->count && items->ends[*next] - start <= *space; ++*next) {
        size = items->ends[*next] - start;
    }
    *space -= size;
    return (Encoded){{size ? items->bytes.data + start : NULL, size}, *next - first};
}

/* The switches and the vars go whole on the first page. Returns the number of pages. */
static uint32_t paginate(const ViewCache *cache, ViewContents pages[VIEW_PAGES_MAX])
{
    size_t body = 0;
    size_t platform = 0;
    size_t var = 0;
    uint32_t count = 0;
    do {
        ViewContents *page = &pages[count];
        page->switches = count++ == 0 ? switch_states_encode(&cache->switches) : (Bytes){0};
        size_t space = SNAPSHOT_BODY_MAX - page->switches.size;
        page->vars = take_items(&cache->vars, &var, &space);
        page->platforms = take_items(&cache->platforms, &platform, &space);
        page->bodies = take_items(&cache->bodies, &body, &space);
    } while (count < VIEW_PAGES_MAX &&
             (body < cache->bodies.count || platform < cache->platforms.count));
    return count;
}

void view_send(ViewCache *cache, Peer *peer, const SnapshotHead *head)
{
    const HoistRoom *room = peer->room;
    Buffer *packet = &peer->context->packet;
    ViewContents pages[VIEW_PAGES_MAX];
    if (cache->tick != head->tick) {
        fill_cache(cache, room);
    }
    gather_platforms(cache, room->world, body_in_focus(peer));
    uint32_t count = paginate(cache, pages);
    for (uint32_t page = 0; page < count; page++) {
        buffer_clear(packet);
        view_encode(head, page, count, &pages[page], packet);
        peer_send_packet(peer, CHANNEL_FAST, packet);
    }
}

void view_cache_free(ViewCache *cache)
{
    ViewItems *all[] = {&cache->bodies, &cache->vars, &cache->platforms};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_free(&all[i]->bytes);
        free(all[i]->ends);
    }
    nearest_free(&cache->nearest);
}
