#include "shared/maps/tiled/movers.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/level/decimal.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/platform_keys.h"
#include "shared/maps/tiled/collision.h"

/* A platform that is being described. */
typedef struct Mover {
    Compiler *compiler;
    MapBuilder *builder; /* gives the size of a tile, and takes the errors */
    const Subject *subject;
    Place place;
    TiledProperties properties; /* its own, and its layer's */
    PlatformType type;
    Vertex start;
} Mover;

static int compare_routes(const void *a, const void *b)
{
    return strcmp(((const Route *)a)->key, ((const Route *)b)->key);
}

static bool add_route(Compiler *compiler, const char *key, TiledObject *object)
{
    if (!key) {
        return true;
    }
    if (!array_reserve(&compiler->routes, &compiler->route_capacity, compiler->route_count + 1,
                       sizeof(Route))) {
        return false;
    }
    compiler->routes[compiler->route_count++] = (Route){key, object};
    return true;
}

static const Route *find_route(const Compiler *compiler, const char *key)
{
    Route wanted = {key};
    return key && compiler->route_count > 0
               ? bsearch(&wanted, compiler->routes, compiler->route_count, sizeof wanted,
                         compare_routes)
               : NULL;
}

static void mark_route(const Compiler *compiler, const TiledTraits *follower)
{
    const Route *route = find_route(compiler, tiled_property(follower->properties, "path"));
    if (route) {
        route->object->is_path = true;
    }
}

int movers_find_routes(Compiler *compiler)
{
    const TiledLayer *layers = compiler->map->layers;
    for (const TiledLayer *layer = layers; layer; layer = layer->next) {
        for (TiledObject *object = layer->objects; object; object = object->next) {
            if (object->point_count > 0 && !(add_route(compiler, object->id, object) &&
                                             add_route(compiler, object->traits.name, object))) {
                return out_of_memory(compiler->builder.error);
            }
        }
    }
    if (compiler->route_count > 0) {
        qsort(compiler->routes, compiler->route_count, sizeof(Route), compare_routes);
    }
    for (const TiledLayer *layer = layers; layer; layer = layer->next) {
        mark_route(compiler, &layer->traits);
        for (const TiledObject *object = layer->objects; object; object = object->next) {
            mark_route(compiler, &object->traits);
        }
    }
    return HOIST_OK;
}

bool movers_would_move(const TiledObject *object)
{
    static const char *const names[] = {"speed", "path", "change_x", "change_y"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = tiled_property(object->traits.properties, names[i]);
        if (value && strcmp(value, "0") != 0) {
            return true;
        }
    }
    return false;
}

#define refuse(mover, ...)                                                                         \
    builder_fail((mover)->builder, (mover)->place, HOIST_ERROR_FORMAT, __VA_ARGS__)

/* The line gives the shape of the journey, which begins wherever the platform is. */
static int follow_route(Mover *mover, const Route *route)
{
    Compiler *compiler = mover->compiler;
    const Contour *contour = &compiler->contour;
    bool has_twin = (route > compiler->routes && compare_routes(route, route - 1) == 0) ||
                    (route + 1 < compiler->routes + compiler->route_count &&
                     compare_routes(route, route + 1) == 0);
    if (has_twin) {
        return refuse(mover, "its path is '%s', and several lines have that name", route->key);
    }
    contour_of_object(&compiler->contour, route->object, (Vertex){0, 0});
    if (!tiled_property(mover->properties, "loop")) {
        mover->type.data.loop = route->object->shape == TILED_POLYGON;
    }
    int status = HOIST_OK;
    for (size_t i = 0; i < contour->count && !status; i++) {
        Point offset = {decimal_narrow(contour->corners[i].x - contour->corners[0].x),
                        decimal_narrow(contour->corners[i].y - contour->corners[0].y)};
        status = platform_type_add_point(mover->builder, &mover->type, mover->place, offset);
    }
    return status;
}

static int set_key(Mover *mover, const char *key, const char *value)
{
    if (strcmp(key, "path") == 0) {
        const Route *route = find_route(mover->compiler, value);
        if (route) {
            return follow_route(mover, route);
        }
        if (strcmp(value, "0") == 0) {
            return HOIST_OK; /* a reference to no object */
        }
        if (!strpbrk(value, " ,")) {
            return refuse(
                mover, "its path is '%s', which is not the id or name of a polyline or a polygon",
                value);
        }
    }
    if (strcmp(key, "color") == 0 && value[0] == '#') {
        value += strlen(value) == strlen("#aarrggbb") ? 3 : 1;
    }
    return platform_type_set(mover->builder, &mover->type, mover->place, key, value);
}

static int set_keys(Mover *mover)
{
    int status = HOIST_OK;
    for (size_t i = 0; i < mover->properties.count && !status; i++) {
        const Property *property = &mover->properties.items[i];
        int key = key_find(platform_keys, property->name);
        if (tiled_same_name(property->name, "at")) {
            notes_trouble(&mover->compiler->notes, TROUBLE_AT, mover->subject);
        } else if (key < 0) {
            notes_check_spelling(&mover->compiler->notes, mover->place, platform_keys,
                                 property->name);
        } else if (property->value[0]) {
            status = set_key(mover, platform_keys[key], property->value);
        }
    }
    return status;
}

/* Reads one of Arcade's pixel values, times `factor`, in the map's units. It is left as it is if
 * there is no such property. */
static int read_arcade(const Mover *mover, const char *name, int64_t factor, int64_t *units)
{
    enum { FINE = 10000 }; /* parts of a unit, so that it is rounded only once it is scaled */
    const char *text = tiled_property(mover->properties, name);
    int64_t value = 0;
    if (!text) {
        return HOIST_OK;
    }
    if (!decimal_parse(text, strlen(text), factor * HOIST_PIXEL * FINE, &value)) {
        return refuse(mover, "'%s' should be a number, not '%s'", name, text);
    }
    int64_t scale = mover->compiler->scale;
    *units = (value * (ARCADE_SCALE_ONE / FINE) + (value < 0 ? -scale : scale) / 2) / scale;
    return HOIST_OK;
}

/* Finds the least and the greatest position of its top-left corner. Arcade's boundaries hold in
 * the edges, and its y is measured up from the bottom of the map. */
static int read_boundaries(const Mover *mover, bool vertical, int64_t *low, int64_t *high)
{
    Compiler *compiler = mover->compiler;
    const HoistGrid *grid = &compiler->builder.map->grid;
    const int64_t none = INT64_MIN;
    int64_t near = none;
    int64_t far = none;
    int status = read_arcade(mover, vertical ? "boundary_top" : "boundary_left", 1, &near);
    status = status ? status
                    : read_arcade(mover, vertical ? "boundary_bottom" : "boundary_right", 1, &far);
    if (near == none || far == none) {
        notes_trouble(&compiler->notes, TROUBLE_NO_BOUNDARY, mover->subject);
    }
    if (vertical) {
        int64_t floor = compiler->map->rows * grid->tile_h;
        *low = near == none ? compiler->origin.y : floor - near;
        *high = (far == none ? compiler->origin.y + grid->rows * grid->tile_h : floor - far) -
                mover->type.data.info.h;
    } else {
        *low = near == none ? compiler->origin.x : near;
        *high = (far == none ? compiler->origin.x + grid->columns * grid->tile_w : far) -
                mover->type.data.info.w;
    }
    return status;
}

static int set_arcade_range(Mover *mover, bool vertical)
{
    int64_t *start = vertical ? &mover->start.y : &mover->start.x;
    int64_t low = 0;
    int64_t high = 0;
    int status = read_boundaries(mover, vertical, &low, &high);
    if (*start < low || *start > high) {
        notes_trouble(&mover->compiler->notes, TROUBLE_OUTSIDE_BOUNDARY, mover->subject);
        high = MAX(low, high);
        *start = CLAMP(*start, low, high);
    }
    mover->type.has_range = true;
    mover->type.route_place = mover->place;
    mover->type.low.x = mover->type.low.y = decimal_narrow(low - *start);
    mover->type.high.x = mover->type.high.y = decimal_narrow(high - *start);
    return status;
}

static const char *const boundary_names[] = {"boundary_left", "boundary_right", "boundary_top",
                                             "boundary_bottom"};

static bool has_boundary(const Mover *mover)
{
    for (size_t i = 0; i < COUNT_OF(boundary_names); i++) {
        if (tiled_property(mover->properties, boundary_names[i])) {
            return true;
        }
    }
    return false;
}

/* `changes` is whether it has a speed in Arcade's terms. */
static void check_motion(const Mover *mover, bool changes)
{
    const PlatformType *type = &mover->type;
    bool has_route = type->has_range || type->path_count > 0;
    bool has_keys = has_route || type->data.speed || type->direction;
    if (has_keys && (changes || has_boundary(mover))) {
        notes_trouble(&mover->compiler->notes, TROUBLE_MIXED_MOTION, mover->subject);
    }
    bool lacks_speed = platform_type_lacks_speed(type) || (has_boundary(mover) && !type->has_speed);
    if (lacks_speed && (has_route || !changes)) {
        notes_trouble(&mover->compiler->notes, TROUBLE_NO_SPEED, mover->subject);
    }
}

/* Arcade's changes are in pixels a frame, at 60 frames a second. */
static int set_arcade_motion(Mover *mover)
{
    Compiler *compiler = mover->compiler;
    int64_t right = 0;
    int64_t up = 0;
    int status = read_arcade(mover, "change_x", 60, &right);
    status = status ? status : read_arcade(mover, "change_y", 60, &up);
    check_motion(mover, right != 0 || up != 0);
    if (status || (right == 0 && up == 0) || mover->type.has_range || mover->type.path_count > 0) {
        return status;
    }
    unsigned troubles = (right && up ? 1U << TROUBLE_TWO_AXES : 0) |
                        (compiler->builder.options.scale ? 0 : 1U << TROUBLE_NO_SCALE);
    notes_troubles(&compiler->notes, troubles, mover->subject);
    bool vertical = llabs(up) > llabs(right);
    mover->type.data.speed = decimal_narrow(llabs(vertical ? up : right));
    mover->type.direction = vertical ? (up > 0 ? DIRECTION_UP : DIRECTION_DOWN)
                                     : (right > 0 ? DIRECTION_RIGHT : DIRECTION_LEFT);
    return set_arcade_range(mover, vertical);
}

/* A point takes the default size, and a level line the default height. */
static void set_size_and_kind(Mover *mover, Area area)
{
    HoistPlatform *info = &mover->type.data.info;
    HoistBox box = collision_box(mover->compiler, area);
    TiledTraits said = {.properties = mover->properties};
    info->w = box.w > 0 ? box.w : info->w;
    info->h = box.h > 0 ? box.h : info->h;
    info->solid = meaning_claimed(&said).collides;
}

int movers_add(Compiler *compiler, const Subject *subject, Area area)
{
    char label[LABEL_CAPACITY];
    const TiledTraits *own = &subject->object->traits;
    const TiledTraits *shared = &compiler->notes.layer->traits;
    Mover mover = {compiler,
                   &compiler->builder,
                   subject,
                   notes_place(&compiler->notes, subject, label),
                   own->properties,
                   platform_type_defaults(&compiler->builder, own->name ? own->name : ""),
                   {area.left, area.top}};
    int status = loader_count_traits(compiler->loader, compiler->map, mover.place.line, shared);
    if (status == HOIST_OK) {
        status = loader_inherit_properties(compiler->loader, &mover.properties, shared->properties);
        set_size_and_kind(&mover, area);
    }
    status = status ? status : set_keys(&mover);
    status = status ? status : set_arcade_motion(&mover);
    if (status == HOIST_OK) {
        Point start = {decimal_narrow(mover.start.x - compiler->origin.x),
                       decimal_narrow(mover.start.y - compiler->origin.y)};
        status = platform_type_place(&compiler->builder, &mover.type, mover.place, start);
    }
    platform_type_free(&mover.type);
    compiler->has_footing = true;
    return status;
}

/* Widens `area` to each of Arcade's boundaries that the platform has. */
static void include_boundaries(const Mover *mover, Area *area)
{
    const TiledFile *map = mover->compiler->map;
    for (size_t i = 0; i < COUNT_OF(boundary_names); i++) {
        int64_t edge = INT64_MIN;
        if (read_arcade(mover, boundary_names[i], 1, &edge) == HOIST_OK && edge != INT64_MIN) {
            bool vertical = i >= 2;
            int64_t x = vertical ? area->left : edge;
            int64_t y = vertical ? map->rows * map->tile_h - edge : area->top;
            *area = area_union(*area, (Area){x, y, x, y});
        }
    }
}

int movers_sweep(Compiler *compiler, MapBuilder *ruler, const TiledLayer *layer,
                 const TiledObject *object, Area *area)
{
    static const char *const keys[] = {"size", "direction", "range", "path"};
    Mover mover = {compiler, ruler, .properties = object->traits.properties,
                   .type = platform_type_defaults(ruler, "")};
    HoistPlatform *info = &mover.type.data.info;
    info->w = area->right > area->left ? decimal_narrow(area->right - area->left) : info->w;
    info->h = area->bottom > area->top ? decimal_narrow(area->bottom - area->top) : info->h;
    int status = collision_count_work(compiler, layer->traits.properties.count);
    status = status ? status
                    : loader_inherit_properties(compiler->loader, &mover.properties,
                                                layer->traits.properties);
    for (size_t i = 0; i < COUNT_OF(keys) && !status; i++) {
        const char *value = tiled_property(mover.properties, keys[i]);
        if (value && value[0]) {
            (void)set_key(&mover, keys[i], value); /* movers_add reports a fault, with its place */
            status = collision_count_work(compiler, strlen(value) + mover.type.path_count);
        }
    }
    Bounds travel = platform_type_travel(&mover.type);
    *area =
        (Area){area->left + travel.min[AXIS_X], area->top + travel.min[AXIS_Y],
               area->left + travel.max[AXIS_X] + info->w, area->top + travel.max[AXIS_Y] + info->h};
    if (!mover.type.has_range && mover.type.path_count == 0) {
        include_boundaries(&mover, area);
    }
    platform_type_free(&mover.type);
    return status;
}
