#include "shared/maps/tiled/meaning.h"

#include <string.h>

typedef struct Word {
    const char *text; /* folded, and singular */
    Meaning meaning;
    bool is_property; /* it also counts as the name of a property that is true or false */
} Word;

static const Word words[] = {
    {"solid", MEANING_SOLID, true},
    {"collide", MEANING_SOLID, true},
    {"collision", MEANING_SOLID, true},
    {"platform", MEANING_SOLID},
    {"ground", MEANING_SOLID},
    {"wall", MEANING_SOLID},
    {"slope", MEANING_SOLID},
    {"oneway", MEANING_ONE_WAY, true},
    {"onewayplatform", MEANING_ONE_WAY, true},
    {"cloud", MEANING_ONE_WAY, true},
    {"hazard", MEANING_HAZARD, true},
    {"spike", MEANING_HAZARD, true},
    {"lava", MEANING_HAZARD, true},
    {"death", MEANING_HAZARD, true},
    {"deathzone", MEANING_HAZARD, true},
    {"playerdeathzone", MEANING_HAZARD, true},
    {"donttouch", MEANING_HAZARD, true},
    {"ladder", MEANING_LADDER, true},
    {"climbable", MEANING_LADDER, true},
    {"spawn", MEANING_SPAWN, true},
    {"spawnpoint", MEANING_SPAWN, true},
    {"playerstart", MEANING_SPAWN, true},
    {"player", MEANING_SPAWN},
    {"mainplayer", MEANING_SPAWN},
    {"hero", MEANING_SPAWN},
    {"checkpoint", MEANING_CHECKPOINT, true},
    {"goal", MEANING_GOAL, true},
    {"door", MEANING_DOOR},
    {"zone", MEANING_ZONE},
    {"movingplatform", MEANING_MOVING_PLATFORM, true},
};

static const Word no_word = {"", MEANING_NONE};

static const Word *find_word(const char *name)
{
    char folded[24];
    if (!name || !tiled_fold_name(name, strlen(name), folded, sizeof folded)) {
        return &no_word;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i].text);
        if (strncmp(folded, words[i].text, length) == 0) {
            const char *ending = folded + length;
            if (!ending[0] || strcmp(ending, "s") == 0 || strcmp(ending, "es") == 0) {
                return &words[i];
            }
        }
    }
    return &no_word;
}

static bool is_word(const Word *word, const char *text)
{
    return strcmp(word->text, text) == 0;
}

static bool is_any(const char *value, const char *word, const char *digit, const char *answer)
{
    return strcmp(value, digit) == 0 || tiled_same_name(value, word) ||
           tiled_same_name(value, answer);
}

/* Of two properties that are both true, the more particular counts: a hazard may also collide. */
static void hear_property(Claim *claim, const Property *property, bool *only_collides)
{
    const Word *word = find_word(property->name);
    bool yes = is_any(property->value, "true", "1", "yes");
    bool no = is_any(property->value, "false", "0", "no");
    if (tiled_same_name(property->name, "bodyType")) {
        word = find_word("collides");
        yes = tiled_same_name(property->value, "static");
        no = tiled_same_name(property->value, "dynamic");
        claim->is_dynamic = no;
    }
    bool is_general = word->meaning == MEANING_SOLID && !is_word(word, "solid");
    if (word->is_property && yes) {
        claim->meaning = MAX(claim->meaning, word->meaning);
        *only_collides = *only_collides && is_general;
    } else if (word->is_property && no) {
        claim->denied |= 1U << word->meaning | (is_general ? 1U << MEANING_ONE_WAY : 0);
    }
}

Claim meaning_claimed(const TiledTraits *traits)
{
    Claim claim = {0};
    bool only_collides = true;
    for (size_t i = 0; i < traits->properties.count; i++) {
        hear_property(&claim, &traits->properties.items[i], &only_collides);
    }
    const Word *class_word = find_word(traits->class_name);
    const Word *word = class_word->meaning ? class_word : find_word(traits->name);
    claim.is_slope = is_word(word, "slope");
    bool bears = claim.meaning == MEANING_SOLID || claim.meaning == MEANING_ONE_WAY;
    if (claim.meaning == MEANING_NONE && !(claim.denied & 1U << word->meaning)) {
        claim.meaning = word->meaning;
        claim.is_platform = is_word(word, "platform");
    } else if (bears && word->meaning == MEANING_MOVING_PLATFORM) {
        claim.meaning = MEANING_MOVING_PLATFORM; /* the property gives its kind */
    } else if (bears && only_collides && class_word->meaning > MEANING_SOLID) {
        claim.meaning = class_word->meaning; /* the class says how it collides */
    }
    claim.collides = bears && claim.meaning == MEANING_SOLID;
    return claim;
}

bool meaning_names_layer(const char *name, size_t size, const TiledLayer *layer)
{
    char folded[TILED_MAX_NAME + 1];
    return layer->traits.name && tiled_fold_name(name, size, folded, sizeof folded) && folded[0] &&
           tiled_same_name(folded, layer->traits.name);
}

/* The option is a list, unless it is a name that has a comma in it. */
static bool option_names_layer(const char *list, const TiledLayer *layer)
{
    if (list && meaning_names_layer(list, strlen(list), layer)) {
        return true;
    }
    for (size_t size; list && *list; list += size + (list[size] == ',')) {
        size = strcspn(list, ",");
        if (meaning_names_layer(list, size, layer)) {
            return true;
        }
    }
    return false;
}

static Meaning forced_meaning(const TiledLayer *layer, const HoistMapOptions *options)
{
    return option_names_layer(options->hazard_layer, layer)    ? MEANING_HAZARD
           : option_names_layer(options->one_way_layer, layer) ? MEANING_ONE_WAY
           : option_names_layer(options->solid_layer, layer)   ? MEANING_SOLID
                                                               : MEANING_NONE;
}

LayerMeaning meaning_of_layer(const TiledLayer *layer, const LayerMeaning *group,
                              const HoistMapOptions *options)
{
    LayerMeaning layer_meaning = group ? *group : (LayerMeaning){0};
    TiledTraits said = layer->traits;
    if (layer->kind == TILED_GROUP) {
        said.name = NULL; /* it only sorts the layers, and they may be scenery */
    }
    Claim own = meaning_claimed(&said);
    Meaning forced = forced_meaning(layer, options);
    layer_meaning.offset.x += layer->offset.x;
    layer_meaning.offset.y += layer->offset.y;
    layer_meaning.parallax = tiled_layer_has_parallax(layer);
    layer_meaning.forced = forced ? forced : layer_meaning.forced;
    if (own.meaning || own.denied & 1U << layer_meaning.claim.meaning) {
        layer_meaning.claim = own;
    }
    return layer_meaning;
}

Meaning meaning_within(const LayerMeaning *layer, Claim claim)
{
    Meaning general = layer->claim.meaning;
    if (layer->forced && claim.meaning <= MEANING_LADDER) {
        return layer->forced;
    }
    if (layer->parallax && !layer->forced) {
        return MEANING_NONE;
    }
    bool bears = claim.meaning == MEANING_SOLID || claim.meaning == MEANING_ONE_WAY;
    if ((general == MEANING_MOVING_PLATFORM && bears) ||
        (general == MEANING_ONE_WAY && claim.is_platform)) {
        return general;
    }
    return claim.meaning || claim.denied & 1U << general ? claim.meaning : general;
}

uint8_t meaning_flag(Meaning meaning)
{
    static const uint8_t flags[MEANING_COUNT] = {[MEANING_SOLID] = HOIST_TILE_SOLID,
                                                 [MEANING_ONE_WAY] = HOIST_TILE_ONE_WAY,
                                                 [MEANING_HAZARD] = HOIST_TILE_HAZARD};
    return flags[meaning];
}

HoistRole meaning_role(Meaning meaning)
{
    static const HoistRole roles[MEANING_COUNT] = {[MEANING_SPAWN] = HOIST_ROLE_SPAWN,
                                                   [MEANING_CHECKPOINT] = HOIST_ROLE_CHECKPOINT,
                                                   [MEANING_GOAL] = HOIST_ROLE_GOAL,
                                                   [MEANING_DOOR] = HOIST_ROLE_DOOR,
                                                   [MEANING_ZONE] = HOIST_ROLE_ZONE};
    return roles[meaning];
}
