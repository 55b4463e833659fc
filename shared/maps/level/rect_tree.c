#include "shared/maps/level/rect_tree.h"

#include <stdlib.h>

#include "shared/sim/limits.h"

/* The hull of the rectangles below it, and all of their flags. */
typedef struct RectNode {
    Bounds box;
    unsigned flags;
} RectNode;

/* Twice its centre, moved so that it is never negative. */
static uint32_t position_of(const RectNode *node, Axis axis)
{
    return (uint32_t)(node->box.min[axis] + node->box.max[axis]) + 2U * LIMIT_EXTENT;
}

/* Z-order, which keeps neighbours together: the axis with the highest differing bit decides. */
static int compare_positions(const void *a, const void *b)
{
    uint32_t x_bits = position_of(a, AXIS_X) ^ position_of(b, AXIS_X);
    uint32_t y_bits = position_of(a, AXIS_Y) ^ position_of(b, AXIS_Y);
    Axis axis = x_bits < y_bits && x_bits < (x_bits ^ y_bits) ? AXIS_Y : AXIS_X;
    return (position_of(a, axis) > position_of(b, axis)) -
           (position_of(a, axis) < position_of(b, axis));
}

bool rect_tree_build(RectTree *tree, const HoistRect *rects, size_t count)
{
    /* With no rectangles there is still a root, which has no flags. */
    RectNode *nodes = calloc(2 * MAX(count, 1), sizeof *nodes);
    *tree = (RectTree){nodes, count};
    if (!nodes) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        nodes[count + i] = (RectNode){bounds_of(rects[i].box), rects[i].flags};
    }
    qsort(nodes + count, count, sizeof *nodes, compare_positions);
    for (size_t i = count; i-- > 1;) {
        const RectNode *pair = &nodes[2 * i];
        nodes[i] = (RectNode){bounds_hull(pair[0].box, pair[1].box), pair[0].flags | pair[1].flags};
    }
    return true;
}

void rect_tree_free(RectTree *tree)
{
    free(tree->nodes);
}

/* The node that a walk comes to once it is done with this one, or 0 at the end. */
static size_t node_after(size_t node)
{
    while (node % 2 == 1) {
        node /= 2;
    }
    return node > 0 ? node + 1 : 0;
}

bool rect_tree_finds(const RectTree *tree, Bounds area, unsigned flags, HoistBox *found)
{
    for (size_t i = 1; i > 0;) {
        const RectNode *node = &tree->nodes[i];
        if (!(node->flags & flags) || !bounds_overlap(node->box, area)) {
            i = node_after(i);
        } else if (i < tree->count) {
            i *= 2;
        } else {
            if (found) {
                *found = bounds_box(node->box);
            }
            return true;
        }
    }
    return false;
}
