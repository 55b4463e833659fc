#include "shared/maps/tiled/spawns.h"

#include <string.h>

#include "shared/maps/tiled/cells.h"

/* How sure it is that a thing is where players start. Only the surest in a map count. */
typedef enum Rank {
    RANK_NONE,
    RANK_SPAWNER,  /* it is called a spawn, but its properties say that it makes other things */
    RANK_ENTRANCE, /* it has a name such as "main" */
    RANK_CALLED,   /* it is called a spawn, or is in a layer of them */
    RANK_RULED,
    RANK_COUNT
} Rank;

typedef struct Candidate {
    const TiledLayer *layer; /* or NULL for none */
    Subject subject;
    Claim claim;
    Rank rank;
} Candidate;

typedef struct Survey {
    Candidate first[RANK_COUNT];
    Candidate rival; /* one that is called a spawn, and is unlike the first that is */
} Survey;

static bool makes_other_things(const TiledObject *object)
{
    static const char *const names[] = {"spawn_type", "spawns",    "enemy",     "enemy_type",
                                        "item",       "item_type", "node_type", NULL};
    TiledProperties properties = object->traits.properties;
    for (size_t i = 0; i < properties.count; i++) {
        const char *value = properties.items[i].value;
        if (key_find(names, properties.items[i].name) >= 0 && value[0] && !word_is_false(value) &&
            word_find(value)->meaning != MEANING_SPAWN) {
            return true;
        }
    }
    return false;
}

static bool is_ruled(const LayerMeaning *layer, Claim claim, Meaning meaning)
{
    return claim.is_ruled || (layer->claim.is_ruled && layer->claim.meaning == meaning);
}

static Rank rank_of(const LayerMeaning *layer, const TiledObject *object, Claim claim)
{
    static const char *const entrances[] = {"main", "start", "entrance", NULL};
    const TiledTraits *traits = &object->traits;
    Meaning meaning = meaning_within(layer, claim);
    if (object->is_path || object->shape == TILED_TEXT) {
        return RANK_NONE;
    }
    if (meaning == MEANING_SPAWN || (meaning == MEANING_DOOR && claim.is_entrance)) {
        bool is_vague = claim.word && word_is(claim.word, "spawn") && makes_other_things(object);
        return is_ruled(layer, claim, meaning) ? RANK_RULED : is_vague ? RANK_SPAWNER : RANK_CALLED;
    }
    return meaning == MEANING_DOOR && traits->name && !traits->ruling.hides_name &&
                   key_find(entrances, traits->name) >= 0
               ? RANK_ENTRANCE
               : RANK_NONE;
}

static Candidate candidate_of(const Compiler *compiler, const TiledLayer *layer,
                              const TiledObject *object)
{
    Claim claim = meaning_claimed(&object->traits);
    return (Candidate){
        layer, {object}, claim, rank_of(&compiler->layer_meanings[layer->index], object, claim)};
}

static bool is_same_but_for_numbers(const char *a, const char *b)
{
    static const char ignored[] = "0123456789 _-";
    if (strnlen(a, MAP_MAX_NAME + 1) > MAP_MAX_NAME) {
        return false; /* it will be refused, and must not be read once for each other spawn */
    }
    for (;; a++, b++) {
        a += strspn(a, ignored);
        b += strspn(b, ignored);
        if (!*a || *a != *b) {
            return *a == *b;
        }
    }
}

static const char *name_of(const Candidate *candidate)
{
    return candidate->subject.object ? candidate->subject.object->traits.name : NULL;
}

/* Spawns for several players are alike: "spawn 1" and "spawn 2". */
static bool are_alike(const Candidate *a, const Candidate *b)
{
    const char *name = name_of(a);
    const char *other = name_of(b);
    return !a->subject.object == !b->subject.object && a->claim.word == b->claim.word &&
           (!name || !other || a->claim.source.selector == BY_NAME ||
            is_same_but_for_numbers(name, other));
}

/* An object in a layer of spawns may yield to another that is marked as one. A tile does not. */
static bool is_marked(const Candidate *candidate)
{
    return candidate->claim.meaning == MEANING_SPAWN || !candidate->subject.object;
}

static void consider(Survey *survey, Candidate candidate)
{
    Candidate *first = &survey->first[candidate.rank];
    bool says_so = candidate.rank == RANK_CALLED && is_marked(&candidate);
    if (!first->layer || (says_so && !is_marked(first))) {
        *first = candidate;
    } else if (says_so && !survey->rival.layer && !are_alike(first, &candidate)) {
        survey->rival = candidate;
    }
}

typedef struct TileSurvey {
    const Compiler *compiler;
    const TiledLayer *layer;
    Survey *survey;
    uint32_t seen[257]; /* global ids, each at itself modulo the size */
} TileSurvey;

static int consider_cell(void *user, int64_t column, int64_t row, uint32_t gid)
{
    TileSurvey *tiles = user;
    uint32_t *seen = &tiles->seen[gid % COUNT_OF(tiles->seen)];
    if (*seen == gid) {
        return HOIST_OK;
    }
    *seen = gid;
    const LayerMeaning *layer = &tiles->compiler->layer_meanings[tiles->layer->index];
    TileUse use = tiled_find_tile(tiles->compiler->map, gid);
    Claim claim = use.tile ? meaning_claimed(&use.tile->traits) : (Claim){0};
    if (meaning_within(layer, claim) == MEANING_SPAWN) {
        Rank rank = is_ruled(layer, claim, MEANING_SPAWN) ? RANK_RULED : RANK_CALLED;
        consider(tiles->survey, (Candidate){tiles->layer, {NULL, use, column, row}, claim, rank});
    }
    return HOIST_OK;
}

static int find_spawn_tile(void *user, const TiledFile *file, TiledTile *tile)
{
    bool *is_found = user;
    (void)file;
    *is_found |= meaning_claimed(&tile->traits).meaning == MEANING_SPAWN;
    return HOIST_OK;
}

/* Few maps have spawn tiles, and the rest are spared a pass over their cells. */
static int survey_map(const Compiler *compiler, Survey *survey)
{
    bool has_spawn_tile = false;
    int status = loader_visit_tiles(compiler->loader, find_spawn_tile, &has_spawn_tile);
    for (const TiledLayer *layer = compiler->map->layers; layer && !status; layer = layer->next) {
        for (const TiledObject *object = layer->objects; object; object = object->next) {
            consider(survey, candidate_of(compiler, layer, object));
        }
        bool is_spawn_layer = compiler->layer_meanings[layer->index].claim.meaning == MEANING_SPAWN;
        if (layer->kind == TILED_TILE_LAYER && (has_spawn_tile || is_spawn_layer)) {
            TileSurvey tiles = {compiler, layer, survey};
            status = cells_visit(compiler->loader, layer, consider_cell, &tiles);
        }
    }
    return status;
}

static Mention mention_of(const Candidate *candidate)
{
    const char *name = name_of(candidate);
    return name                           ? (Mention){BY_NAME, name}
           : candidate->claim.source.name ? candidate->claim.source
                                          : (Mention){BY_LAYER, candidate->layer->traits.name};
}

static void warn_of_rival(const Compiler *compiler, const Candidate *taken, const Candidate *rival)
{
    const MapBuilder *builder = &compiler->builder;
    char label[LABEL_CAPACITY];
    char rival_label[LABEL_CAPACITY];
    Place place = notes_place(&(Notes){.layer = taken->layer}, &taken->subject, label);
    notes_place(&(Notes){.layer = rival->layer}, &rival->subject, rival_label);
    builder_warn(builder, place, "several things could be the spawn: this one is, and %s is%s%s%s",
                 rival_label, rival->rank == taken->rank ? " too" : " not",
                 suggestion_advise(builder, "if only this one is",
                                   suggestion_to_pick("spawn", mention_of(taken)))
                     .text,
                 suggestion_advise(builder, "if only that one is",
                                   suggestion_to_pick("spawn", mention_of(rival)))
                     .text);
}

static void warn_of_entrance(const Compiler *compiler, const Candidate *taken)
{
    const MapBuilder *builder = &compiler->builder;
    char label[LABEL_CAPACITY];
    Place place = notes_place(&(Notes){.layer = taken->layer}, &taken->subject, label);
    builder_warn(builder, place,
                 "the map has no spawn, so players start at this door if there is room%s",
                 suggestion_advise(builder, "if that is right",
                                   suggestion_to_pick("spawn", mention_of(taken)))
                     .text);
}

/* Whether an option replaces the spawns. */
static bool is_given(const Compiler *compiler)
{
    const char *spawn = compiler->builder.options.spawn;
    return spawn && *spawn;
}

static void warn_of_doubt(const Compiler *compiler, const Survey *survey, Rank best)
{
    const Candidate *taken = &survey->first[best];
    const Candidate *spawner = &survey->first[RANK_SPAWNER];
    const Candidate *entrance = &survey->first[RANK_ENTRANCE];
    const Candidate *rival = survey->rival.layer                       ? &survey->rival
                             : spawner->layer && best > RANK_SPAWNER   ? spawner
                             : entrance->layer && best > RANK_ENTRANCE ? entrance
                                                                       : NULL;
    if (best == RANK_RULED || is_given(compiler)) {
        return;
    }
    if (rival && (compiler->builder.options.thorough || rival == spawner)) {
        warn_of_rival(compiler, taken, rival);
    } else if (best == RANK_ENTRANCE) {
        warn_of_entrance(compiler, taken);
    }
}

static void decide(Ruling *ruling, Rank rank, Rank best)
{
    if (rank == RANK_ENTRANCE) {
        ruling->is_spawn = best == RANK_ENTRANCE;
    } else if (rank != RANK_NONE && rank < best) {
        ruling->decides = true;
        ruling->meaning = MEANING_NONE;
    }
}

static Area area_of(Compiler *compiler, const Candidate *candidate)
{
    const Subject *subject = &candidate->subject;
    Vertex offset = compiler->layer_meanings[candidate->layer->index].offset;
    if (!subject->object) {
        return cells_area(compiler->map, subject->column, subject->row, offset);
    }
    contour_of_object(&compiler->contour, subject->object, offset);
    return contour_bounds(&compiler->contour);
}

static void note_feet(Compiler *compiler, const Candidate *spawn)
{
    Area area = area_of(compiler, spawn);
    compiler->guesses.feet = (Vertex){(area.left + area.right) / 2, area.bottom};
    compiler->guesses.has_feet = true;
}

int spawns_choose(Compiler *compiler)
{
    Survey survey = {0};
    int status = survey_map(compiler, &survey);
    Rank best = RANK_RULED;
    while (best > RANK_NONE && !survey.first[best].layer) {
        best--;
    }
    if (status || best == RANK_NONE) {
        return status;
    }
    warn_of_doubt(compiler, &survey, best);
    note_feet(compiler, &survey.first[best]);
    compiler->guesses.is_in_doubt |= best == RANK_ENTRANCE && !is_given(compiler);
    compiler->has_ruled_spawn = best == RANK_RULED;
    for (const TiledLayer *layer = compiler->map->layers; layer; layer = layer->next) {
        for (TiledObject *object = layer->objects; object; object = object->next) {
            decide(&object->traits.ruling, candidate_of(compiler, layer, object).rank, best);
        }
    }
    return HOIST_OK;
}
