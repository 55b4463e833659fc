#include "shared/maps/tiled/object_layer.h"

#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/maps/level/key_names.h"
#include "shared/maps/level/keys.h"
#include "shared/maps/tiled/collision.h"
#include "shared/maps/tiled/footprint.h"
#include "shared/maps/tiled/movers.h"

/* What the objects of a layer say, taken together. */
typedef struct Voices {
    bool some_collide, some_spawn;
} Voices;

typedef struct Laying {
    Compiler *compiler;
    uint8_t flag;
} Laying;

static int lay_area(void *user, Area area)
{
    const Laying *laying = user;
    int status = collision_count_work(laying->compiler, laying->compiler->contour.count);
    return status ? status : collision_add(laying->compiler, area, laying->flag);
}

static int lay_contour(Compiler *compiler, Meaning meaning)
{
    Laying laying = {compiler, meaning_flag(meaning)};
    return laying.flag ? contour_cut(&compiler->contour, compiler->map->tile_w, lay_area, &laying)
                       : HOIST_OK;
}

static bool is_freely_rotated(const TiledObject *object)
{
    return object->rotation % (90 * TILED_ONE) != 0;
}

static bool is_point(Area area)
{
    return area.left == area.right && area.top == area.bottom;
}

/* Sets the compiler's contour to a part of a tile object's image, or to all of it for NULL. */
static void trace_tile(Compiler *compiler, const TiledObject *object, const Area *part)
{
    Vertex image = footprint_image_size(compiler, object->use);
    Area area = shape_in_frame(part ? *part : (Area){0, 0, image.x, image.y}, image, object->use,
                               shape_area(object));
    contour_of_area(&compiler->contour, area, object, compiler->sense->offset);
}

static void trace(Compiler *compiler, const TiledObject *object)
{
    if (object->use.gid) {
        trace_tile(compiler, object, NULL);
    } else {
        contour_of_object(&compiler->contour, object, compiler->sense->offset);
    }
}

static int lay_pieces(Compiler *compiler, const Subject *subject, const Footprint *footprint,
                      Meaning meaning)
{
    unsigned rotated = is_freely_rotated(subject->object) ? 1U << TROUBLE_ROTATED : 0;
    int status = collision_count_work(compiler, footprint->count);
    notes_troubles(&compiler->notes, footprint->troubles | rotated, subject);
    for (size_t i = 0; i < footprint->count && !status; i++) {
        const Piece *piece = &footprint->pieces[i];
        trace_tile(compiler, subject->object, &piece->area);
        status = lay_contour(compiler, footprint_piece_meaning(compiler, piece, meaning));
    }
    return status;
}

/* Lays the contour that has been traced. */
static int lay_whole(Compiler *compiler, const Subject *subject, Claim claim, Meaning meaning)
{
    const TiledObject *object = subject->object;
    Notes *notes = &compiler->notes;
    if (is_point(contour_bounds(&compiler->contour))) {
        notes_trouble(notes, TROUBLE_NO_AREA, subject);
    } else if (!contour_is_upright(&compiler->contour)) {
        notes_trouble(notes, is_freely_rotated(object) ? TROUBLE_ROTATED : TROUBLE_SLOPE, subject);
    } else if (object->shape == TILED_ROUND) {
        notes_trouble(notes, TROUBLE_ROUND, subject);
    } else if (object->use.gid && (claim.is_slope || compiler->sense->claim.is_slope)) {
        notes_trouble(notes, TROUBLE_TILE_SLOPE, subject);
    }
    return lay_contour(compiler, meaning);
}

/* A tile that moves is as large as its collision shapes together. */
static int add_mover(Compiler *compiler, const Subject *subject, const Footprint *footprint)
{
    if (footprint->count > 0) {
        trace_tile(compiler, subject->object, &footprint->bounds);
    }
    if (footprint->count > 1 || footprint->troubles) {
        notes_trouble(&compiler->notes, TROUBLE_BOXED, subject);
    }
    compiler->notes.counts[MEANING_MOVER]++;
    return movers_add(compiler, subject, contour_bounds(&compiler->contour));
}

/* A door or a zone that lacks what it needs is only an object. */
static Meaning checked_meaning(Compiler *compiler, const Subject *subject,
                               const TiledTraits *traits, Meaning meaning)
{
    if (meaning == MEANING_DOOR && !tiled_property(traits->properties, "to")) {
        notes_trouble(&compiler->notes, TROUBLE_DOOR_LEADS_NOWHERE, subject);
        return MEANING_NONE;
    }
    if (meaning == MEANING_ZONE && !traits->name) {
        notes_trouble(&compiler->notes, TROUBLE_NAMELESS_ZONE, subject);
        return MEANING_NONE;
    }
    return meaning;
}

/* A trigger must have an area to be touched. A point stands for the tile that stands on it. */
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

static Meaning meaning_of(Compiler *compiler, const Subject *subject, Claim claim, Voices voices)
{
    const TiledObject *object = subject->object;
    const LayerSense *sense = compiler->sense;
    Meaning meaning = meaning_within(sense, claim);
    notes_troubles(&compiler->notes, notes_claim_troubles(sense, claim, meaning), subject);
    if (object->is_path || object->shape == TILED_TEXT) {
        return MEANING_NONE;
    }
    if (claim.meaning || sense->forced) {
        return meaning;
    }
    if (meaning == MEANING_SOLID && voices.some_collide) {
        compiler->notes.left_out++;
        return MEANING_NONE;
    }
    if (meaning == MEANING_MOVER && object->point_count > 0 && !movers_would_move(object)) {
        notes_trouble(&compiler->notes, TROUBLE_UNUSED_PATH, subject);
        return MEANING_NONE;
    }
    return meaning == MEANING_SPAWN && voices.some_spawn ? MEANING_NONE : meaning;
}

static bool is_plain_box(const Compiler *compiler, const TiledObject *object)
{
    const Contour *contour = &compiler->contour;
    return object->shape != TILED_ROUND && contour->count <= (contour->closed ? 4 : 2) &&
           contour_is_upright(contour);
}

static int compile_object(Compiler *compiler, const TiledObject *object, Voices voices)
{
    Subject subject = {object};
    Claim claim = footprint_shape_claim(object);
    Meaning meaning = meaning_of(compiler, &subject, claim, voices);
    const Footprint *footprint = NULL;
    int status = footprint_find(compiler, object->use, &footprint);
    if (status) {
        return status;
    }
    trace(compiler, object);
    if (object->use.gid && !object->use.tileset && !compiler->sense->parallax) {
        notes_trouble(&compiler->notes, TROUBLE_UNKNOWN_TILE, &subject);
    }
    if (meaning > MEANING_SPAWN && !is_plain_box(compiler, object)) {
        notes_trouble(&compiler->notes, TROUBLE_BOXED, &subject);
    }
    if (meaning == MEANING_MOVER) {
        return add_mover(compiler, &subject, footprint);
    }
    bool by_shape = footprint_has_terrain(compiler, footprint, meaning);
    if (!by_shape && !meaning_flag(meaning)) {
        return object_layer_add(compiler, &subject, &object->traits, meaning,
                                contour_bounds(&compiler->contour));
    }
    if (movers_would_move(object)) {
        notes_trouble(&compiler->notes, TROUBLE_STANDS_STILL, &subject);
    }
    compiler->notes.counts[footprint_main_meaning(compiler, footprint, meaning)]++;
    return by_shape ? lay_pieces(compiler, &subject, footprint, meaning)
                    : lay_whole(compiler, &subject, claim, meaning);
}

int object_layer_compile(Compiler *compiler, const TiledLayer *layer)
{
    Voices voices = {false, false};
    int status = HOIST_OK;
    for (const TiledObject *object = layer->objects; object && !status; object = object->next) {
        Claim claim = meaning_claimed(&object->traits);
        voices.some_collide |= claim.collides;
        voices.some_spawn |= claim.meaning == MEANING_SPAWN;
        status = collision_count_work(compiler, object->point_count);
    }
    for (const TiledObject *object = layer->objects; object && !status; object = object->next) {
        status = compile_object(compiler, object, voices);
    }
    return status;
}
