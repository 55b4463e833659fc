/* The states that a search has met, found by their keys. Each knows the way to it, and holds its
 * world until it is expanded. All zeros is an empty set. */
#ifndef CLIENT_SOLVER_NODES_H
#define CLIENT_SOLVER_NODES_H

#include "client/solver/trial.h"
#include "shared/base/buffer.h"

typedef struct Node {
    uint64_t key;
    uint8_t *world; /* encoded, or NULL once it has been expanded */
    uint32_t world_size;
    uint32_t parent; /* the first node is the root, and has none */
    HoistTick tick;
    HoistButtons held; /* since the parent's tick */
    uint32_t effort;   /* the cost of the changes of buttons on the way */
    uint32_t cost;     /* of the way, and of what is estimated to remain */
} Node;

typedef struct Nodes {
    Node *items;
    size_t count, capacity;
    uint32_t *slots; /* a hash table of indexes plus 1, with linear probing */
    size_t slot_count;
    size_t world_bytes;
    Buffer encoding; /* working space */
} Nodes;

/* The node with this key, or NULL. It is valid until the next is stored. */
Node *nodes_find(const Nodes *nodes, uint64_t key);

/* Stores a node and its world, in place of any that has its key, which must not have been expanded.
 * NULL if memory ran out. */
Node *nodes_store(Nodes *nodes, Node node, const HoistWorld *world);

/* Moves the node's world into `world`. */
void nodes_take_world(Nodes *nodes, Node *node, HoistWorld *world);

/* The inputs that lead to a node, which need not be stored, for the caller to free. False if memory
 * ran out. */
bool nodes_trace(const Nodes *nodes, const Node *last, Inputs *inputs);

/* The most bytes that it could hold while `more` nodes are stored. An array that grows is held
 * twice for a moment. */
size_t nodes_memory(const Nodes *nodes, size_t more);

void nodes_free(Nodes *nodes);

#endif
