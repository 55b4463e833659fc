#include "shared/maps/tiled/object_layer.h"

#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/keys.h"
#include "shared/maps/tiled/contour_terrain.h"
#include "shared/maps/tiled/curves.h"
#include "shared/maps/tiled/moving_platforms.h"
#include "shared/maps/tiled/tile_collider.h"

/* Whether any object of a layer is itself marked as colliding, or as the spawn. */
typedef struct LayerMarks {
    bool some_collide, some_spawn;
} LayerMarks;

static bool is_point(Area area)
{
    return area.left == area.right && area.top == area.bottom;
}

/* Sets the compiler's contour to a part of a tile object's image, or to all of it for NULL. */
static void trace_tile(Compiler *compiler, const TiledObject *object, const Area *part)
{
    Vertex image = tile_collider_image_size(compiler, object->use);
    Area area = shape_in_frame(part ? *part : (Area){0, 0, image.x, image.y}, image, object->use,
                               shape_area(object));
    contour_of_area(&compiler->contour, area, object, compiler->layer_meaning->offset);
}

static void trace(Compiler *compiler, const TiledObject *object)
{
    if (object->use.gid) {
        trace_tile(compiler, object, NULL);
    } else {
        contour_of_object(&compiler->contour, object, compiler->layer_meaning->offset);
    }
}

static int add_pieces(Compiler *compiler, const Subject *subject, const TileCollider *collider,
                      Meaning meaning)
{
    const TiledObject *object = subject->object;
    int status = collision_count_work(compiler, collider->count);
    for (size_t i = 0; i < collider->count && !status; i++) {
        const Piece *piece = &collider->pieces[i];
        Terrain terrain = {meaning_flag(tile_collider_piece_meaning(compiler, piece, meaning))};
        if (terrain.flag) {
            status = tile_collider_lay(compiler, piece, object->use, shape_area(object), object,
                                       terrain);
        }
    }
    return status;
}

/* Lays the contour that has been traced. */
static int add_whole(Compiler *compiler, const Subject *subject, Claim claim, Meaning meaning)
{
    const TiledObject *object = subject->object;
    Notes *notes = &compiler->notes;
    if (is_point(contour_bounds(&compiler->contour))) {
        notes_add_warning(notes, WARNING_NO_AREA, subject);
    } else if (object->use.gid && (claim.is_slope || compiler->layer_meaning->claim.is_slope)) {
        notes_add_warning(notes, WARNING_TILE_SLOPE, subject);
    }
    Terrain terrain = {meaning_flag(meaning)};
    return object->use.gid ? contour_terrain_add(compiler, terrain)
                           : contour_terrain_add_object(compiler, object, terrain);
}

/* A tile that moves is as large as its collision shapes together. */
static int add_moving_platform(Compiler *compiler, const Subject *subject,
                               const TileCollider *collider)
{
    if (collider->count > 0) {
        trace_tile(compiler, subject->object, &collider->bounds);
    }
    if (!tile_collider_is_box(collider)) {
        notes_add_warning(&compiler->notes, WARNING_BOXED, subject);
    }
    compiler->notes.counts[MEANING_MOVING_PLATFORM]++;
    return moving_platforms_add(compiler, subject, contour_bounds(&compiler->contour));
}

/* A door or a zone that lacks what it needs is only an object. */
static Meaning checked_meaning(Compiler *compiler, const Subject *subject,
                               const TiledTraits *traits, Meaning meaning)
{
    if (meaning == MEANING_DOOR && !tiled_property(traits->properties, "to")) {
        notes_add_warning(&compiler->notes, WARNING_DOOR_LEADS_NOWHERE, subject);
        return MEANING_NONE;
    }
    if (meaning == MEANING_ZONE && !traits->name) {
        notes_add_warning(&compiler->notes, WARNING_NAMELESS_ZONE, subject);
        return MEANING_NONE;
    }
    return meaning;
}

/* A trigger must have an area to be touched. A point becomes a tile-sized box that stands on it. */
static Area touchable(const Compiler *compiler, Area area)
{
    if (is_point(area)) {
        int64_t left = area.left - compiler->map->tile_w / 2;
        return (Area){left, area.top - compiler->map->tile_h, left + compiler->map->tile_w,
                      area.top};
    }
    return (Area){area.left, area.top, MAX(area.right, area.left + 1),
                  MAX(area.bottom, area.top + 1)};
}

/* A property of the type "file" gives a map's path, where a door wants only its name. */
static int read_door(Compiler *compiler, Place place, const char *to, DoorTarget *target)
{
    static const char *const extensions[] = {".tmx", ".tmj", ".json", ".map", NULL};
    size_t length;
    const char *stem = path_stem(to, &length);
    if (key_find(extensions, stem + length) >= 0) {
        text_copy_sized(target->map, sizeof target->map, stem, length);
        return HOIST_OK;
    }
    return door_target_parse(&compiler->builder, place, to, target);
}

int object_layer_add(Compiler *compiler, const Subject *subject, const TiledTraits *traits,
                     Meaning meaning, Area area)
{
    char label[LABEL_CAPACITY];
    Place place = notes_place(&compiler->notes, subject, label);
    DoorTarget target = {"", ""};
    meaning = checked_meaning(compiler, subject, traits, meaning);
    compiler->notes.counts[meaning]++;
    if (meaning == MEANING_DOOR) {
        const char *to = tiled_property(traits->properties, "to");
        int status = read_door(compiler, place, to, &target);
        if (status) {
            return status;
        }
    }
    HoistRole role = meaning_role(meaning);
    HoistBox box =
        collision_box(compiler, role > HOIST_ROLE_SPAWN ? touchable(compiler, area) : area);
    ObjectData object = {{role, box, traits->class_name, traits->name, target.map, target.door},
                         traits->properties.items,
                         (uint32_t)traits->properties.count};
    return builder_add_object(&compiler->builder, place, &object);
}

static Meaning meaning_of(Compiler *compiler, const Subject *subject, Claim claim, LayerMarks marks)
{
    const TiledObject *object = subject->object;
    const LayerMeaning *layer_meaning = compiler->layer_meaning;
    Meaning meaning = meaning_within(layer_meaning, claim);
    notes_add_warnings(&compiler->notes, notes_claim_warnings(layer_meaning, claim, meaning),
                       subject);
    if (object->is_path || object->shape == TILED_TEXT) {
        return MEANING_NONE;
    }
    if (claim.meaning || layer_meaning->forced) {
        return meaning;
    }
    if (meaning == MEANING_SOLID && marks.some_collide) {
        compiler->notes.left_out++;
        return MEANING_NONE;
    }
    if (meaning == MEANING_MOVING_PLATFORM && object->point_count > 0 &&
        !moving_platforms_would_move(object)) {
        notes_add_warning(&compiler->notes, WARNING_UNUSED_PATH, subject);
        return MEANING_NONE;
    }
    return meaning == MEANING_SPAWN && marks.some_spawn ? MEANING_NONE : meaning;
}

static bool is_plain_box(const Compiler *compiler, const TiledObject *object)
{
    const Contour *contour = &compiler->contour;
    return !curves_is_round(object) && contour->count <= (contour->closed ? 4 : 2) &&
           contour_is_upright(contour);
}

static int compile_object(Compiler *compiler, const TiledObject *object, LayerMarks marks)
{
    Subject subject = {object};
    Claim claim = tile_collider_shape_claim(object);
    Meaning meaning = meaning_of(compiler, &subject, claim, marks);
    const TileCollider *collider = NULL;
    int status = tile_collider_find(compiler, object->use, &collider);
    if (status) {
        return status;
    }
    trace(compiler, object);
    if (object->use.gid && !object->use.tileset && !compiler->layer_meaning->parallax) {
        notes_add_warning(&compiler->notes, WARNING_UNKNOWN_TILE, &subject);
    }
    if (meaning > MEANING_SPAWN && !is_plain_box(compiler, object)) {
        notes_add_warning(&compiler->notes, WARNING_BOXED, &subject);
    }
    if (meaning == MEANING_MOVING_PLATFORM) {
        return add_moving_platform(compiler, &subject, collider);
    }
    bool by_shape = tile_collider_has_terrain(compiler, collider, meaning);
    if (!by_shape && !meaning_flag(meaning)) {
        return object_layer_add(compiler, &subject, &object->traits, meaning,
                                contour_bounds(&compiler->contour));
    }
    if (moving_platforms_would_move(object)) {
        notes_add_warning(&compiler->notes, WARNING_STANDS_STILL, &subject);
    }
    compiler->notes.counts[tile_collider_main_meaning(compiler, collider, meaning)]++;
    return by_shape ? add_pieces(compiler, &subject, collider, meaning)
                    : add_whole(compiler, &subject, claim, meaning);
}

int object_layer_compile(Compiler *compiler, const TiledLayer *layer)
{
    LayerMarks marks = {false, false};
    int status = HOIST_OK;
    for (const TiledObject *object = layer->objects; object && !status; object = object->next) {
        Claim claim = meaning_claimed(&object->traits);
        marks.some_collide |= claim.collides;
        marks.some_spawn |= claim.meaning == MEANING_SPAWN;
        status = collision_count_work(compiler, object->point_count);
    }
    for (const TiledObject *object = layer->objects; object && !status; object = object->next) {
        status = compile_object(compiler, object, marks);
    }
    return status;
}
