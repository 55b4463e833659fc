#include "client/solver/nodes.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 1 << 10, ALLOCATION_OVERHEAD = 24 };

/* The slot that holds this key, or else the empty one where it belongs. */
static uint32_t *slot_for(const Nodes *nodes, uint64_t key)
{
    size_t mask = nodes->slot_count - 1;
    size_t at = (size_t)key & mask;
    while (nodes->slots[at] && nodes->items[nodes->slots[at] - 1].key != key) {
        at = (at + 1) & mask;
    }
    return &nodes->slots[at];
}

Node *nodes_find(const Nodes *nodes, uint64_t key)
{
    uint32_t number = nodes->count > 0 ? *slot_for(nodes, key) : 0;
    return number ? &nodes->items[number - 1] : NULL;
}

/* Keeps the table no more than half full. */
static bool reserve_slot(Nodes *nodes)
{
    if (2 * nodes->count < nodes->slot_count) {
        return true;
    }
    size_t count = MAX(2 * nodes->slot_count, FIRST_SLOT_COUNT);
    uint32_t *slots = calloc(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(nodes->slots);
    nodes->slots = slots;
    nodes->slot_count = count;
    for (size_t i = 0; i < nodes->count; i++) {
        *slot_for(nodes, nodes->items[i].key) = (uint32_t)i + 1;
    }
    return true;
}

static Node *find_or_add(Nodes *nodes, uint64_t key)
{
    if (!array_reserve(&nodes->items, &nodes->capacity, nodes->count + 1, sizeof(Node)) ||
        !reserve_slot(nodes)) {
        return NULL;
    }
    uint32_t *slot = slot_for(nodes, key);
    if (!*slot) {
        nodes->items[nodes->count++] = (Node){key};
        *slot = (uint32_t)nodes->count;
    }
    return &nodes->items[*slot - 1];
}

static void drop_world(Nodes *nodes, Node *node)
{
    if (node->world) {
        nodes->world_bytes -= node->world_size + ALLOCATION_OVERHEAD;
        free(node->world);
        node->world = NULL;
    }
}

static bool keep_world(Nodes *nodes, Node *node, const HoistWorld *world)
{
    Buffer *encoding = &nodes->encoding;
    size_t size = hoist_world_encode(world, encoding->data, encoding->size);
    if (size > encoding->size && buffer_extend(encoding, size)) {
        hoist_world_encode(world, encoding->data, encoding->size);
    }
    node->world = encoding->failed ? NULL : malloc(size);
    if (!node->world) {
        return false;
    }
    memcpy(node->world, encoding->data, size);
    node->world_size = (uint32_t)size;
    nodes->world_bytes += size + ALLOCATION_OVERHEAD;
    return true;
}

Node *nodes_store(Nodes *nodes, Node node, const HoistWorld *world)
{
    Node *stored = find_or_add(nodes, node.key);
    if (!stored) {
        return NULL;
    }
    drop_world(nodes, stored);
    *stored = node;
    return keep_world(nodes, stored, world) ? stored : NULL;
}

void nodes_take_world(Nodes *nodes, Node *node, HoistWorld *world)
{
    hoist_world_decode(world, node->world, node->world_size, NULL);
    drop_world(nodes, node);
}

bool nodes_trace(const Nodes *nodes, const Node *last, Inputs *inputs)
{
    *inputs = (Inputs){calloc(MAX(last->tick, 1), sizeof(HoistButtons)), last->tick};
    if (!inputs->held) {
        return false;
    }
    for (const Node *node = last; node->tick > 0; node = &nodes->items[node->parent]) {
        for (HoistTick tick = nodes->items[node->parent].tick; tick < node->tick; tick++) {
            inputs->held[tick] = node->held;
        }
    }
    return true;
}

size_t nodes_memory(const Nodes *nodes, size_t more)
{
    return 2 * (nodes->count + more) * sizeof(Node) + 3 * nodes->slot_count * sizeof *nodes->slots +
           nodes->world_bytes + more * (nodes->encoding.size + ALLOCATION_OVERHEAD);
}

void nodes_free(Nodes *nodes)
{
    for (size_t i = 0; i < nodes->count; i++) {
        free(nodes->items[i].world);
    }
    free(nodes->items);
    free(nodes->slots);
    buffer_free(&nodes->encoding);
    *nodes = (Nodes){0};
}
