#include "shared/maps/tiled/slope_merge.h"

#include <stdlib.h>

#include "shared/sim/slope.h"

enum { MOST_BRANCHES = 8 }; /* that are tried, of the slopes that start at one corner */

typedef struct Gradient {
    int64_t drop, run;
} Gradient;

/* The gradients with which an edge would pass close enough to each joint so far. */
typedef struct GradientRange {
    Gradient least, most;
} GradientRange;

/* A slope that is being extended to the right. */
typedef struct Ramp {
    HoistSlope slope;
    GradientRange top, bottom;
} Ramp;

static int compare_keys(const int32_t *first, const int32_t *second, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (first[i] != second[i]) {
            return first[i] < second[i] ? -1 : 1;
        }
    }
    return 0;
}

static int compare_starts(const HoistSlope *a, const HoistSlope *b)
{
    const int32_t first[] = {a->left, a->top[0], a->bottom[0], a->flags, a->material};
    const int32_t second[] = {b->left, b->top[0], b->bottom[0], b->flags, b->material};
    return compare_keys(first, second, COUNT_OF(first));
}

static int compare_slopes(const void *left, const void *right)
{
    const HoistSlope *a = left;
    const HoistSlope *b = right;
    const int32_t first[] = {a->right, a->top[1], a->bottom[1]};
    const int32_t second[] = {b->right, b->top[1], b->bottom[1]};
    int order = compare_starts(a, b);
    return order ? order : compare_keys(first, second, COUNT_OF(first));
}

static size_t drop_duplicates(HoistSlope *slopes, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_slopes(&slopes[kept - 1], &slopes[i]) != 0) {
            slopes[kept++] = slopes[i];
        }
    }
    return kept;
}

static bool is_less(Gradient a, Gradient b)
{
    return a.drop * b.run < b.drop * a.run;
}

static bool is_in_range(GradientRange range, const HoistUnits edge[2], int64_t run)
{
    Gradient gradient = {edge[1] - edge[0], run};
    return !is_less(gradient, range.least) && !is_less(range.most, gradient);
}

static void narrow_range(GradientRange *range, const HoistUnits edge[2], int64_t run, int slack)
{
    Gradient least = {edge[1] - edge[0] - slack, run};
    Gradient most = {edge[1] - edge[0] + slack, run};
    range->least = is_less(range->least, least) ? least : range->least;
    range->most = is_less(most, range->most) ? most : range->most;
}

/* A one-way slope may move by the unit that its joints were rounded by. A solid one may not, as
 * that could bare the corner of something else that meets it there. */
static void note_joint(Ramp *ramp)
{
    const HoistSlope *slope = &ramp->slope;
    int slack = slope->flags == HOIST_TILE_ONE_WAY;
    narrow_range(&ramp->top, slope->top, slope->right - slope->left, slack);
    narrow_range(&ramp->bottom, slope->bottom, slope->right - slope->left, slack);
}

/* A slope that has been merged into another is left with no width. */
static bool is_merged(const HoistSlope *slope)
{
    return slope->left == slope->right;
}

static bool absorb(Ramp *ramp, HoistSlope *next)
{
    HoistSlope longer = ramp->slope;
    longer.right = next->right;
    longer.top[1] = next->top[1];
    longer.bottom[1] = next->bottom[1];
    int64_t run = longer.right - longer.left;
    if (is_merged(next) || !slope_is_valid(&longer) || !is_in_range(ramp->top, longer.top, run) ||
        !is_in_range(ramp->bottom, longer.bottom, run)) {
        return false;
    }
    ramp->slope = longer;
    next->right = next->left;
    return true;
}

/* The first slope that does not start before `start` does. */
static size_t find_start(const HoistSlope *slopes, size_t count, const HoistSlope *start)
{
    size_t low = 0;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (compare_starts(&slopes[middle], start) < 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static bool extend(Ramp *ramp, HoistSlope *slopes, size_t count)
{
    HoistSlope start = ramp->slope;
    start.left = start.right;
    start.top[0] = start.top[1];
    start.bottom[0] = start.bottom[1];
    note_joint(ramp);
    size_t first = find_start(slopes, count, &start);
    size_t end = MIN(first + MOST_BRANCHES, count);
    for (size_t i = first; i < end && compare_starts(&slopes[i], &start) == 0; i++) {
        if (absorb(ramp, &slopes[i])) {
            return true;
        }
    }
    return false;
}

size_t slope_merge(HoistSlope *slopes, size_t count)
{
    static const GradientRange any = {{-HOIST_MAX_SLOPE_SIZE, 1}, {HOIST_MAX_SLOPE_SIZE, 1}};
    if (count == 0) {
        return 0;
    }
    qsort(slopes, count, sizeof *slopes, compare_slopes);
    count = drop_duplicates(slopes, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_merged(&slopes[i])) {
            Ramp ramp = {slopes[i], any, any};
            while (extend(&ramp, slopes + i + 1, count - i - 1)) {
            }
            slopes[kept++] = ramp.slope;
        }
    }
    return kept;
}
