#include "shared/maps/level/terrain_query.h"

#include <stdlib.h>

#include "shared/base/macros.h"
#include "shared/maps/level/solid_sums.h"
#include "shared/sim/route.h"

enum {
    BUDGET = 1 << 28, /* at tiles: enough to go over the largest grid four times */
    SEARCH_COST = 32, /* what it costs to begin a search, or to look at a piece that is no tile */
    WIDE_BODIES = 4,  /* ground that is this many bodies long has space to walk */
    PLATFORM = 0x100, /* a flag that no terrain has */
    GROUND = HOIST_TILE_SOLID | HOIST_TILE_ONE_WAY
};

/* Returns true to end the search. */
typedef bool PieceVisitor(void *user, const Piece *piece);

static bool find_start(const PlatformData *platform, Piece *piece)
{
    Leg *legs = calloc(route_leg_count(platform) + 1, sizeof *legs);
    if (!legs) {
        return false;
    }
    Route route = route_plan(platform, legs);
    Bounds start = route_box(&route, 0);
    HoistBox box = {start.min[AXIS_X], start.min[AXIS_Y], platform->info.w, platform->info.h};
    *piece = piece_of_box(box, PLATFORM);
    free(legs);
    return true;
}

static bool gather_pieces(const HoistMap *map, Piece *next)
{
    for (size_t i = 0; i < map->rect_count; i++) {
        *next++ = piece_of_box(map->rects[i].box, map->rects[i].flags);
    }
    for (size_t i = 0; i < map->slope_count; i++) {
        *next++ = map->slopes[i];
    }
    for (size_t i = 0; i < map->platform_count; i++) {
        if (!find_start(&map->platforms[i], next++)) {
            return false;
        }
    }
    return true;
}

bool terrain_query_begin(TerrainQuery *query, const HoistMap *map)
{
    const HoistGrid *grid = &map->grid;
    uint32_t fixed = map->rect_count + map->slope_count;
    uint32_t count = fixed + map->platform_count;
    *query = (TerrainQuery){.map = map, .budget = BUDGET};
    query->pieces = calloc(count + 1, sizeof(Piece));
    query->index.items = calloc(count + 1, sizeof(AreaItem));
    if (!query->pieces || !query->index.items || !gather_pieces(map, query->pieces) ||
        !piece_tree_build(&query->fixed, query->pieces, fixed)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        query->index.items[query->index.item_count++] =
            (AreaItem){slope_bounds(&query->pieces[i]), i};
    }
    Bounds whole = {{0, 0}, {grid->columns * grid->tile_w, grid->rows * grid->tile_h}};
    return area_index_build(&query->index, whole, 2 * MAX(grid->tile_w, grid->tile_h));
}

void terrain_query_end(TerrainQuery *query)
{
    area_index_free(&query->index);
    piece_tree_free(&query->fixed);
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
            if (!(tiles[column] & flags)) {
                continue;
            }
            HoistBox box = {column * grid->tile_w, row * grid->tile_h, grid->tile_w, grid->tile_h};
            Piece tile = piece_of_box(box, tiles[column]);
            if (visit(user, &tile)) {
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
        const Piece *piece = &query->pieces[item->id];
        if ((piece->flags & flags) && visit(user, piece)) {
            return true;
        }
    }
    return visit_tiles(query, area, flags, visit, user);
}

static bool keep_first(void *user, const Piece *piece)
{
    if (user) {
        *(Piece *)user = *piece;
    }
    return true;
}

/* Looks among the rectangles and slopes. An area can miss a slope whose bounds it is in. */
static bool find_fixed_piece(TerrainQuery *query, HoistBox area, unsigned flags, Piece *found)
{
    PieceSearch search = piece_tree_search(&query->fixed, bounds_of(area), flags);
    for (size_t i; piece_tree_next(&search, &i); query->budget -= SEARCH_COST) {
        if (slope_overlaps(&query->pieces[i], search.area)) {
            return keep_first(found, &query->pieces[i]);
        }
    }
    return false;
}

bool terrain_query_overlaps(TerrainQuery *query, HoistBox area, unsigned flags, Piece *found)
{
    return begin_search(query) && (find_fixed_piece(query, area, flags, found) ||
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
           (find_fixed_piece(query, area, HOIST_TILE_SOLID, NULL) || has_solid_tile(query, area));
}

bool terrain_query_is_blocked_off_grid(TerrainQuery *query, HoistBox area)
{
    return query->fixed.count > 0 && begin_search(query) &&
           find_fixed_piece(query, area, HOIST_TILE_SOLID, NULL);
}

bool terrain_query_is_walled_in(TerrainQuery *query, HoistBox area)
{
    const HoistGrid *grid = &query->map->grid;
    TileBlock block = tiles_under(grid, area);
    for (int32_t row = block.top; row < block.bottom; row++) {
        const uint8_t *tiles = grid->tiles + (size_t)row * (size_t)grid->columns;
        for (int32_t column = block.left; column < block.right; column++, query->budget--) {
            if (!(tiles[column] & HOIST_TILE_SOLID) || terrain_query_is_over_budget(query)) {
                return false;
            }
        }
    }
    return true;
}

const HoistPlatform *terrain_query_solid_platform(const TerrainQuery *query, HoistBox area)
{
    AreaSearch search = area_search(&query->index, bounds_of(area));
    for (const AreaItem *item; (item = area_next(&search));) {
        if (item->id >= query->fixed.count) {
            const HoistPlatform *info = &query->map->platforms[item->id - query->fixed.count].info;
            if (info->solid) {
                return info;
            }
        }
    }
    return NULL;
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

static bool try_above_and_below(void *user, const Piece *piece)
{
    SpaceSearch *search = user;
    HoistUnits right = search->x + search->body.w;
    try_place(search, slope_top(piece, search->x, right) - search->body.h);
    try_place(search, slope_bottom(piece, search->x, right));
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

static bool try_each_side(void *user, const Piece *piece)
{
    SpaceSearch *search = user;
    Bounds part;
    if (!slope_in_path(piece, bounds_of(search->body), AXIS_X, &part)) {
        part = slope_bounds(piece);
    }
    try_column(search, part.min[AXIS_X] - search->body.w);
    try_column(search, part.max[AXIS_X]);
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

static bool try_top(void *user, const Piece *piece)
{
    GroundSearch *search = user;
    HoistBox moved = search->body;
    moved.y = slope_top(piece, moved.x, moved.x + moved.w) - moved.h;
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

static void try_stretch(PlaceSearch *search, Piece ground)
{
    const HoistMap *map = search->query->map;
    const HoistTuning *tuning = &map->tuning;
    HoistUnits wide = WIDE_BODIES * tuning->body_w;
    HoistUnits left = MAX(ground.left, 0);
    HoistUnits width = ground.right - left;
    HoistBox body = {left + (MIN(width, wide) - tuning->body_w) / 2, 0, tuning->body_w,
                     tuning->body_h};
    body.y = slope_top(&ground, body.x, body.x + body.w) - body.h;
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

/* Whether its top is surely walkable. The angle of a slope is never more than its gradient times
 * a radian, which is under 58 degrees. */
static bool is_gentle(const HoistMap *map, const Piece *piece)
{
    int64_t rise = llabs((int64_t)piece->top[1] - piece->top[0]);
    int64_t run = (int64_t)piece->right - piece->left;
    return rise * 58 * HOIST_DEGREE <= run * map->tuning.max_slope;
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
                HoistBox tiles = {start * grid->tile_w, row * grid->tile_h,
                                  (end - start) * grid->tile_w, grid->tile_h};
                try_stretch(&search, piece_of_box(tiles, GROUND));
            }
        }
    }
    for (size_t i = 0; i < query->fixed.count; i++) {
        if ((query->pieces[i].flags & GROUND) && is_gentle(query->map, &query->pieces[i])) {
            try_stretch(&search, query->pieces[i]);
        }
    }
    *body = search.body;
    return search.rank != GROUND_NONE;
}
