#include "shared/maps/tiled/ladders.h"

#include <stdlib.h>

#include "shared/maps/level/leniency.h"
#include "shared/maps/tiled/collision.h"
#include "shared/sim/limits.h"

/* Objects that are drawn with a mouse may miss each other by this much. */
enum { SLACK = HOIST_PIXEL };

static int compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int compare_middles(const void *first, const void *second)
{
    const Area *a = first;
    const Area *b = second;
    int order = compare(a->left + a->right, b->left + b->right);
    return order ? order : compare(a->left, b->left);
}

static int compare_tops(const void *first, const void *second)
{
    return compare(((const Area *)first)->top, ((const Area *)second)->top);
}

/* Whether the middle of each is within the other. */
static bool is_in_line(Area a, Area b)
{
    return llabs(a.left + a.right - b.left - b.right) < MIN(a.right - a.left, b.right - b.left);
}

/* Joins the pieces of one column that touch, into `joined`, and returns how many are left. */
static size_t join_column(Area *column, size_t count, Area *joined)
{
    size_t kept = 0;
    qsort(column, count, sizeof *column, compare_tops);
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && column[i].top <= joined[kept - 1].bottom + SLACK) {
            joined[kept - 1] = area_union(joined[kept - 1], column[i]);
        } else {
            joined[kept++] = column[i];
        }
    }
    return kept;
}

static int join(Compiler *compiler)
{
    Area *pieces = compiler->ladders;
    size_t count = compiler->ladder_count;
    size_t kept = 0;
    if (count > 0) {
        qsort(pieces, count, sizeof *pieces, compare_middles);
    }
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && is_in_line(pieces[first], pieces[end])) {
            end++;
        }
        kept += join_column(pieces + first, end - first, pieces + kept);
    }
    compiler->ladder_count = kept;
    return kept <= LIMIT_LADDERS
               ? HOIST_OK
               : builder_fail(&compiler->builder, NOWHERE, HOIST_ERROR_LIMIT,
                              "the map has more than the limit of %d ladders", LIMIT_LADDERS);
}

int ladders_add(Compiler *compiler, const Subject *subject, Area area)
{
    if (area.top == area.bottom) {
        notes_add_warning(&compiler->notes, WARNING_NO_AREA, subject);
        return HOIST_OK;
    }
    if (area.left == area.right) {
        area.left -= compiler->map->tile_w / 2;
        area.right = area.left + compiler->map->tile_w;
    }
    if (!array_reserve(&compiler->ladders, &compiler->ladder_capacity, compiler->ladder_count + 1,
                       sizeof area)) {
        return out_of_memory(compiler->builder.error);
    }
    compiler->ladders[compiler->ladder_count++] = area;
    return compiler->ladder_count < 2 * LIMIT_LADDERS ? HOIST_OK : join(compiler);
}

int ladders_finish(Compiler *compiler)
{
    int status = join(compiler);
    for (size_t i = 0; !status && i < compiler->ladder_count; i++) {
        Leniency leniency;
        leniency_begin(&leniency, &compiler->builder);
        status = builder_add_ladder(&compiler->builder, NOWHERE,
                                    collision_box(compiler, compiler->ladders[i]));
        status = notes_forgive(&compiler->notes, &leniency, status, "it is left out");
    }
    return status;
}
