#include "shared/maps/tiled/guesses.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "shared/maps/meanings/meanings_file.h"

/* More than any distance, and than any map's area in square pixels. */
#define FAR (INT64_C(1) << 60)

static bool holds(Area area, int64_t y)
{
    return area.top <= y && y < area.bottom;
}

static int64_t square_pixels(Area area)
{
    return (area.right - area.left) / HOIST_PIXEL * ((area.bottom - area.top) / HOIST_PIXEL);
}

static Mention layer_mention(const Compiler *compiler)
{
    return (Mention){BY_LAYER, compiler->notes.layer->traits.name};
}

/* A word of a thing's own is to blame, unless the thing would mean the same without it. */
static Mention source_of(const Compiler *compiler, const Claim *claim, Meaning meaning)
{
    bool is_own = meaning != compiler->layer_meaning->claim.meaning && !claim->is_general;
    return is_own && meaning && claim->source.name ? claim->source : layer_mention(compiler);
}

void guesses_weigh(Compiler *compiler, const Claim *claim, Meaning meaning)
{
    Guesses *guesses = &compiler->guesses;
    const LayerMeaning *layer = compiler->layer_meaning;
    if (layer->parallax || !meaning_is_guess(layer, claim)) {
        return;
    }
    bool says_ground = claim->says_ground || layer->says_ground;
    if (says_ground && !meaning_bears(meaning) && !guesses->has_lost_ground) {
        guesses->has_lost_ground = true;
        guesses->lost_ground = layer_mention(compiler);
    }
    if (meaning == MEANING_SOLID || meaning == MEANING_HAZARD || meaning == MEANING_SPAWN) {
        guesses->is_in_doubt |= !(claim->meaning ? claim : &layer->claim)->is_plain;
    }
}

void guesses_add(Compiler *compiler, const Claim *claim, Meaning meaning, Area area)
{
    Guesses *guesses = &compiler->guesses;
    if (meaning > MEANING_HAZARD || !meaning_is_guess(compiler->layer_meaning, claim)) {
        return;
    }
    Cover *cover = &guesses->covers[meaning];
    Vertex feet = guesses->feet;
    if (cover->area == 0 && !cover->is_under) {
        cover->source = source_of(compiler, claim, meaning);
    }
    cover->area = MIN(cover->area + square_pixels(area), FAR / 100);
    if (!guesses->has_feet || feet.x < area.left || feet.x >= area.right) {
        return;
    }
    cover->is_at_feet |= holds(area, feet.y - 1);
    cover->is_at_head |= holds(area, feet.y - compiler->map->tile_h - 1);
    if (area.bottom >= feet.y && (!cover->is_under || area.top - feet.y < cover->depth)) {
        cover->is_under = true;
        cover->depth = area.top - feet.y;
        cover->source = source_of(compiler, claim, meaning);
    }
}

static bool covers_spawn(const Cover *cover)
{
    return cover->is_at_feet && cover->is_at_head;
}

static int64_t percent_covered(const Compiler *compiler, const Cover *cover)
{
    const HoistGrid *grid = &compiler->builder.map->grid;
    Area map = {0, 0, grid->columns * grid->tile_w, grid->rows * grid->tile_h};
    return MIN(100 * cover->area / MAX(square_pixels(map), 1), 100);
}

/* A layer that says that it is solid may well be most of a cave. */
static bool covers_much(const Compiler *compiler, Meaning meaning)
{
    bool is_cave = meaning == MEANING_SOLID && (compiler->layer_meaning->claim.meaning == meaning ||
                                                compiler->notes.layer->kind == TILED_TILE_LAYER);
    return percent_covered(compiler, &compiler->guesses.covers[meaning]) > (is_cave ? 80 : 35);
}

static void warn_of_cover(Compiler *compiler, Meaning meaning)
{
    const MapBuilder *builder = &compiler->builder;
    const Cover *cover = &compiler->guesses.covers[meaning];
    const char *section = meanings_file_section(meaning);
    char label[LABEL_CAPACITY];
    builder_warn(
        builder, notes_place(&compiler->notes, NULL, label),
        "what Hoist guesses to be %s%s covers %s%" PRId64 "%% of the map%s%s",
        meaning == MEANING_HAZARD ? "a " : "", section,
        covers_spawn(cover) ? "the spawn, and " : "", percent_covered(compiler, cover),
        suggestion_advise(builder, "if it is scenery", suggestion_to_pick("ignore", cover->source))
            .text,
        suggestion_advice(builder, "if the guess is right",
                          suggestion_to_pick(section, cover->source))
            .text);
}

static void suspect(Suspect *best, Mention mention, int64_t distance)
{
    if (mention.name && (!best->mention.name || distance <= best->distance)) {
        *best = (Suspect){mention, distance};
    }
}

/* The ground is most likely what lies nearest under the spawn, and not behind it. A wall that
 * should not be one is most likely not in the main body of the ground. */
static void find_suspects(Compiler *compiler)
{
    Guesses *guesses = &compiler->guesses;
    const Cover *ignored = &guesses->covers[MEANING_NONE];
    const Cover *solid = &guesses->covers[MEANING_SOLID];
    const Cover *hazard = &guesses->covers[MEANING_HAZARD];
    if (compiler->layer_meaning->is_idle && ignored->area > 0 && !covers_spawn(ignored) &&
        !compiler->layer_meaning->parallax && percent_covered(compiler, ignored) < 100) {
        suspect(&guesses->ground, ignored->source,
                ignored->is_under ? llabs(ignored->depth) : FAR - ignored->area);
    }
    if (hazard->area > 0) {
        suspect(&guesses->hazard, hazard->source, hazard->is_under ? hazard->depth : FAR);
    }
    if (solid->area > 0) {
        suspect(&guesses->wall, solid->source, solid->area);
    }
    guesses->burier = covers_spawn(solid) ? solid->source : guesses->burier;
}

static bool is_idle(const Notes *notes)
{
    size_t meant = 0;
    for (int meaning = MEANING_SOLID; meaning < MEANING_COUNT; meaning++) {
        meant += notes->counts[meaning];
    }
    return meant == 0 && notes->counts[MEANING_NONE] > 0;
}

void guesses_end_layer(Compiler *compiler)
{
    Guesses *guesses = &compiler->guesses;
    for (Meaning meaning = MEANING_SOLID; meaning <= MEANING_HAZARD; meaning++) {
        if (compiler->builder.options.thorough &&
            (covers_spawn(&guesses->covers[meaning]) || covers_much(compiler, meaning)) &&
            notes_take_line(&compiler->notes)) {
            warn_of_cover(compiler, meaning);
        }
    }
    compiler->layer_meanings[compiler->notes.layer->index].is_idle = is_idle(&compiler->notes);
    find_suspects(compiler);
    memset(guesses->covers, 0, sizeof guesses->covers);
}

static void offer_layer(const Compiler *compiler, const LayerMeaning *meant, Mention layer)
{
    const MapBuilder *builder = &compiler->builder;
    Suggestion solid = suggestion_to_pick("solid", layer);
    Suggestion ignore = suggestion_to_pick("ignore", layer);
    if (!compiler->has_floor && layer.name == compiler->guesses.ground.mention.name) {
        suggestion_offer(builder, &solid, "if it is ground, as nothing else is", true);
    } else if (meant->claim.meaning) {
        suggestion_offer(builder, &ignore, "if it is scenery", false);
    } else if (meant->is_idle && !meant->pictured) {
        suggestion_offer(builder, &solid, "if it is ground", false);
    }
}

void guesses_offer_layers(const Compiler *compiler)
{
    const TiledLayer *layer = compiler->layer_meanings ? compiler->map->layers : NULL;
    for (; layer; layer = layer->next) {
        const LayerMeaning *meant = &compiler->layer_meanings[layer->index];
        if (!meant->parallax && meaning_is_guess(meant, &meant->claim)) {
            offer_layer(compiler, meant, (Mention){BY_LAYER, layer->traits.name});
        }
    }
}

static Advice remedy(const Compiler *compiler, const char *condition, const char *section,
                     Mention mention, Selector fallback)
{
    return suggestion_advice(
        &compiler->builder, condition,
        suggestion_to_pick(section, mention.name ? mention : (Mention){fallback, "NAME"}));
}

Placement guesses_placement(const Compiler *compiler)
{
    const Guesses *guesses = &compiler->guesses;
    bool is_in_doubt =
        guesses->is_in_doubt || guesses->has_lost_ground || compiler->slope_count > 0;
    return is_in_doubt ? PLACED_TENTATIVELY : PLACED_LOOSELY;
}

Remedies guesses_remedies(const Compiler *compiler)
{
    const Guesses *guesses = &compiler->guesses;
    Mention ground = guesses->ground.mention.name ? guesses->ground.mention : guesses->lost_ground;
    return (Remedies){
        remedy(compiler, "if the ground was missed", "solid", ground, BY_LAYER),
        remedy(compiler, "if it is harmless", "ignore", guesses->hazard.mention, BY_LAYER),
        guesses->burier.name
            ? remedy(compiler, "if that is scenery", "ignore", guesses->burier, BY_LAYER)
            : remedy(compiler, "to start at another object", "spawn", (Mention){0}, BY_NAME),
        remedy(compiler, "if scenery is in the way", "ignore", guesses->wall.mention, BY_LAYER)};
}
