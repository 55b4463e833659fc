#include "shared/maps/level/terrain_query.h"

#include <stdlib.h>

#include "shared/base/macros.h"
#include "shared/maps/level/solid_sums.h"
#include "shared/sim/route.h"

enum {
    BUDGET = 1 << 28, /* at tiles: enough to go over the largest grid four times */
    SEARCH_COST = 32, /* what it costs to begin a search, or to look at a rectangle */
    WIDE_BODIES = 4,  /* ground that is this many bodies long has space to walk */
    PLATFORM = 0x80,  /* a flag that no terrain has */
    GROUND = HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY
};

/* Returns true to end the search. */
typedef bool PieceVisitor(void *user, HoistBox piece);

static bool find_start(const PlatformData *platform, HoistBox *box)
{
    Leg *legs = calloc(route_leg_count(platform) + 1, sizeof *legs);
    if (!legs) {
        return false;
    }
    Route route = route_plan(platform, legs);
    Bounds start = route_box(&route, 0);
    *box = (HoistBox){start.min[AXIS_X], start.min[AXIS_Y], platform->info.w, platform->info.h};
    free(legs);
    return true;
}

bool terrain_query_begin(TerrainQuery *query, const HoistMap *map)
{
    const HoistGrid *grid = &map->grid;
    uint32_t count = map->rect_count + map->platform_count;
    *query = (TerrainQuery){.map = map, .budget = BUDGET};
    query->pieces = calloc(count + 1, sizeof(HoistRect));
    query->index.items = calloc(count + 1, sizeof(AreaItem));
    if (!query->pieces || !query->index.items ||
        !rect_tree_build(&query->rects, map->rects, map->rect_count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        HoistRect *piece = &query->pieces[i];
        *piece = i < map->rect_count ? map->rects[i] : (HoistRect){.flags = PLATFORM};
        if (i >= map->rect_count &&
            !find_start(&map->platforms[i - map->rect_count], &piece->box)) {
            return false;
        }
        query->index.items[query->index.item_count++] = (AreaItem){bounds_of(piece->box), i};
    }
    Bounds whole = {{0, 0}, {grid->columns * grid->tile_w, grid->rows * grid->tile_h}};
    return area_index_build(&query->index, whole, 2 * MAX(grid->tile_w, grid->tile_h));
}

void terrain_query_end(TerrainQuery *query)
{
    area_index_free(&query->index);
    rect_tree_free(&query->rects);
    free(query->solid_sums);
    free(query->pieces);
}

HoistBox terrain_query_body_at(const HoistMap *map, HoistBox place)
{
    const HoistTuning *tuning = &map->tuning;
    return (HoistBox){place.x + (place.w - tuning->body_w) / 2, place.y + place.h - tuning->body_h,
                      tuning->body_w, tuning->body_h};
}

/* An area that is off the grid gives an empty block. */
static TileBlock tiles_under(const HoistGrid *grid, HoistBox area)
{
    TileBlock block = {MAX(area.x, 0) / grid->tile_w, MAX(area.y, 0) / grid->tile_h,
                       MIN((area.x + area.w + grid->tile_w - 1) / grid->tile_w, grid->columns),
                       MIN((area.y + area.h + grid->tile_h - 1) / grid->tile_h, grid->rows)};
    return block.left < block.right && block.top < block.bottom ? block : (TileBlock){0};
}

static bool visit_tiles(TerrainQuery *query, HoistBox area, unsigned flags, PieceVisitor *visit,
                        void *user)
{
    const HoistGrid *grid = &query->map->grid;
    TileBlock block = tiles_under(grid, area);
    for (int32_t row = block.top; row < block.bottom; row++) {
        const uint8_t *tiles = grid->tiles + (size_t)row * (size_t)grid->columns;
        query->budget -= block.right - block.left;
        for (int32_t column = block.left; column < block.right; column++) {
            HoistBox tile = {column * grid->tile_w, row * grid->tile_h, grid->tile_w, grid->tile_h};
            if ((tiles[column] & flags) && visit(user, tile)) {
                return true;
            }
        }
    }
    return false;
}

/* Pays for a search, unless the budget is spent. */
static bool begin_search(TerrainQuery *query)
{
    if (terrain_query_is_over_budget(query)) {
        return false;
    }
    query->budget -= SEARCH_COST;
    return true;
}

static bool visit_pieces(TerrainQuery *query, HoistBox area, unsigned flags, PieceVisitor *visit,
                         void *user)
{
    if (!begin_search(query)) {
        return false;
    }
    AreaSearch search = area_search(&query->index, bounds_of(area));
    for (const AreaItem *item; (item = area_next(&search)); query->budget -= SEARCH_COST) {
        const HoistRect *rect = &query->pieces[item->id];
        if ((rect->flags & flags) && visit(user, rect->box)) {
            return true;
        }
    }
    return visit_tiles(query, area, flags, visit, user);
}

static bool keep_first(void *user, HoistBox piece)
{
    if (user) {
        *(HoistBox *)user = piece;
    }
    return true;
}

bool terrain_query_overlaps(TerrainQuery *query, HoistBox area, unsigned flags, HoistBox *found)
{
    return begin_search(query) && (rect_tree_finds(&query->rects, bounds_of(area), flags, found) ||
                                   visit_tiles(query, area, flags, keep_first, found));
}

static bool has_solid_tile(TerrainQuery *query, HoistBox area)
{
    const HoistGrid *grid = &query->map->grid;
    if (query->tiles_read > (int64_t)grid->columns * grid->rows) {
        query->solid_sums = solid_sums_create(grid);
        query->tiles_read = 0;
    }
    if (query->solid_sums) {
        return solid_sums_count(query->solid_sums, grid, tiles_under(grid, area)) > 0;
    }
    int64_t budget = query->budget;
    bool found = visit_tiles(query, area, HOIST_TILE_SOLID, keep_first, NULL);
    query->tiles_read += budget - query->budget;
    return found;
}

bool terrain_query_is_blocked(TerrainQuery *query, HoistBox area)
{
    return begin_search(query) &&
           (rect_tree_finds(&query->rects, bounds_of(area), HOIST_TILE_SOLID, NULL) ||
            has_solid_tile(query, area));
}

bool terrain_query_has_space(TerrainQuery *query, HoistBox body)
{
    const HoistGrid *grid = &query->map->grid;
    return body.x >= 0 && body.x + body.w <= grid->columns * grid->tile_w &&
           !terrain_query_overlaps(query, body, HOIST_TILE_SOLID, NULL);
}

typedef struct SpaceSearch {
    TerrainQuery *query;
    HoistBox body;
    HoistBox limits; /* that the moved body must stay within */
    HoistUnits x;    /* of the column of places that is being tried */
    Point best;      /* the least move so far */
    bool found;
} SpaceSearch;

static void try_place(SpaceSearch *search, HoistUnits y)
{
    HoistBox limits = search->limits;
    HoistBox moved = {search->x, y, search->body.w, search->body.h};
    Point move = {moved.x - search->body.x, moved.y - search->body.y};
    bool nearer =
        !search->found || abs(move.x) + abs(move.y) < abs(search->best.x) + abs(search->best.y);
    if (nearer && y >= limits.y && y + moved.h <= limits.y + limits.h &&
        terrain_query_has_space(search->query, moved)) {
        search->best = move;
        search->found = true;
    }
}

static bool try_above_and_below(void *user, HoistBox piece)
{
    SpaceSearch *search = user;
    try_place(search, piece.y - search->body.h);
    try_place(search, piece.y + piece.h);
    return false;
}

static void try_column(SpaceSearch *search, HoistUnits x)
{
    HoistBox limits = search->limits;
    if (x >= limits.x && x + search->body.w <= limits.x + limits.w) {
        HoistBox column = {x, limits.y, search->body.w, limits.h};
        search->x = x;
        try_place(search, search->body.y);
        visit_pieces(search->query, column, HOIST_TILE_SOLID, try_above_and_below, search);
    }
}

static bool try_each_side(void *user, HoistBox piece)
{
    SpaceSearch *search = user;
    try_column(search, piece.x - search->body.w);
    try_column(search, piece.x + piece.w);
    return false;
}

/* Along each axis, the nearest space is either where the body is, or flush with something. */
bool terrain_query_find_space(TerrainQuery *query, HoistBox body, Point *move)
{
    const HoistGrid *grid = &query->map->grid;
    HoistUnits aside = MAX(grid->tile_w, body.w);
    HoistBox limits = {body.x - aside, body.y - grid->tile_h, body.w + 2 * aside,
                       grid->tile_h + body.h + MAX(grid->tile_h, body.h)};
    SpaceSearch search = {.query = query, .body = body, .limits = limits};
    try_column(&search, CLAMP(body.x, 0, grid->columns * grid->tile_w - body.w));
    visit_pieces(query, limits, HOIST_TILE_SOLID, try_each_side, &search);
    *move = search.best;
    return search.found;
}

typedef struct GroundSearch {
    TerrainQuery *query;
    HoistBox body;
    HoistUnits best; /* the least move so far; past the reach until there is one */
} GroundSearch;

static bool try_top(void *user, HoistBox piece)
{
    GroundSearch *search = user;
    HoistBox moved = search->body;
    moved.y = piece.y - moved.h;
    HoistUnits move = moved.y - search->body.y;
    if (abs(move) < abs(search->best) && terrain_query_has_space(search->query, moved)) {
        search->best = move;
    }
    return false;
}

bool terrain_query_find_ground(TerrainQuery *query, HoistBox body, HoistUnits reach,
                               HoistUnits *move)
{
    GroundSearch search = {query, body, reach + 1};
    HoistBox area = {body.x, body.y + body.h - reach, body.w, 2 * reach + 1};
    visit_pieces(query, area, GROUND | PLATFORM, try_top, &search);
    *move = search.best;
    return abs(search.best) <= reach;
}

/* How good a stretch of ground is to start on. */
typedef enum GroundRank { GROUND_NONE, GROUND_ROOF, GROUND_NARROW, GROUND_WIDE } GroundRank;

typedef struct PlaceSearch {
    TerrainQuery *query;
    HoistBox body; /* the best place so far */
    GroundRank rank;
} PlaceSearch;

static void try_stretch(PlaceSearch *search, HoistUnits x, HoistUnits y, HoistUnits width)
{
    const HoistMap *map = search->query->map;
    const HoistTuning *tuning = &map->tuning;
    HoistUnits wide = WIDE_BODIES * tuning->body_w;
    width += MIN(x, 0);
    HoistBox body = {MAX(x, 0) + (MIN(width, wide) - tuning->body_w) / 2, y - tuning->body_h,
                     tuning->body_w, tuning->body_h};
    GroundRank rank = body.y < 0 ? GROUND_ROOF : width < wide ? GROUND_NARROW : GROUND_WIDE;
    bool better = rank == search->rank ? body.x < search->body.x : rank > search->rank;
    if (better && width > 0 && body.y < map->grid.rows * map->grid.tile_h &&
        terrain_query_has_space(search->query, body) &&
        !terrain_query_overlaps(search->query, body, HOIST_TILE_HAZARD, NULL)) {
        search->body = body;
        search->rank = rank;
    }
}

static bool is_surface(const HoistGrid *grid, int32_t column, int32_t row)
{
    const uint8_t *tile = grid->tiles + (size_t)row * (size_t)grid->columns + column;
    bool covered = row > 0 && (tile[-grid->columns] & (HOIST_TILE_SOLID | HOIST_TILE_HAZARD));
    return (*tile & GROUND) && !covered;
}

bool terrain_query_find_start(TerrainQuery *query, HoistBox *body)
{
    const HoistGrid *grid = &query->map->grid;
    PlaceSearch search = {.query = query};
    for (int32_t row = grid->rows - 1; row >= 0; row--) {
        for (int32_t start = 0, end; start < grid->columns; start = end + 1) {
            for (end = start; end < grid->columns && is_surface(grid, end, row);) {
                end++;
            }
            if (end > start) {
                try_stretch(&search, start * grid->tile_w, row * grid->tile_h,
                            (end - start) * grid->tile_w);
            }
        }
    }
    for (size_t i = 0; i < query->map->rect_count; i++) {
        const HoistRect *rect = &query->map->rects[i];
        if (rect->flags & GROUND) {
            try_stretch(&search, rect->box.x, rect->box.y, rect->box.w);
        }
    }
    *body = search.body;
    return search.rank != GROUND_NONE;
}
