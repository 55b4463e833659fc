#include "shared/maps/meanings/picks.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/buffer.h"
#include "shared/maps/level/key_names.h"

#define DIGITS "0123456789"
#define SPACES " \t"

static const char *const examples[] = {[BY_LAYER] = "sky, rain",
                                       [BY_CLASS] = "saw, thorns",
                                       [BY_NAME] = "main",
                                       [BY_PROPERTY] = "hurts, surface: thorns",
                                       [BY_TILE] = "blocks 3, 26-51"};

/* A line that is being read. An item of tiles may leave out the tileset of the item before it. */
typedef struct PickList {
    Rules *rules;
    Value in;
    Rule rule;
    char item[MAP_MAX_NAME + 1], tileset[MAP_MAX_NAME + 1];
} PickList;

int picks_check_length(const MapBuilder *reader, Place place, size_t length)
{
    return length <= MAP_MAX_NAME
               ? HOIST_OK
               : builder_fail(reader, place, HOIST_ERROR_LIMIT,
                              "a name is past the limit of %d bytes", MAP_MAX_NAME);
}

/* Reads "26" or "26-51". */
static bool parse_range(const char *text, long *first, long *last)
{
    char *end;
    if (strspn(text, DIGITS) == 0) {
        return false;
    }
    *first = *last = strtol(text, &end, 10);
    if (*end == '-' && strspn(end + 1, DIGITS) > 0) {
        *last = strtol(end + 1, &end, 10);
    }
    return *end == '\0' && *first <= *last;
}

static int read_tiles(PickList *list)
{
    const char *space = strrchr(list->item, ' ');
    long first;
    long last;
    if (space) {
        memcpy(list->tileset, list->item, (size_t)(space - list->item));
        list->tileset[space - list->item] = '\0';
    }
    size_t length = strlen(list->tileset);
    if (length == 0 || list->tileset[length - 1] == '-' ||
        !parse_range(space ? space + 1 : list->item, &first, &last)) {
        return builder_fail(list->in.builder, list->rule.place, HOIST_ERROR_FORMAT,
                            "tile needs a tileset's name and then ids, not '%.60s'; write it as in "
                            "'tile = %s'",
                            list->item, list->in.example);
    }
    if (last > MEANINGS_MAX_TILE_ID) {
        return builder_fail(list->in.builder, list->rule.place, HOIST_ERROR_LIMIT,
                            "a tile's id is past the limit of %d", MEANINGS_MAX_TILE_ID);
    }
    list->rule.name = list->tileset;
    list->rule.first = (int32_t)first;
    list->rule.last = (int32_t)last;
    return HOIST_OK;
}

/* Splits "surface: thorns". */
static void read_property(PickList *list)
{
    char *colon = strchr(list->item, ':');
    list->rule.value = colon ? colon + 1 + strspn(colon + 1, SPACES) : NULL;
    if (colon) {
        *colon = '\0';
    }
}

static int read_item(PickList *list)
{
    Value *in = &list->in;
    list->rule.place = value_place(in);
    list->rule.name = list->item;
    in->status = picks_check_length(in->builder, list->rule.place, strcspn(in->at, ","));
    value_name(in, list->item);
    if (!in->status && list->rule.selector == BY_TILE) {
        in->status = read_tiles(list);
    } else if (list->rule.selector == BY_PROPERTY) {
        read_property(list);
    }
    return in->status ? in->status : rules_add(list->rules, in->builder, &list->rule);
}

static int read_items(PickList *list)
{
    do {
        list->in.status = read_item(list);
    } while (value_next_item(&list->in));
    return value_end(&list->in);
}

/* Reads the shares of a tile that follow the colon. */
static int read_shape(Value in, Effect *effect)
{
    static const Quantity share = {RULE_ONE, 0, RULE_ONE, "whole tile"};
    int32_t *numbers = effect->numbers;
    bool is_box = effect->action == ACTION_BOX;
    in.at += strcspn(in.at, ":");
    in.at += *in.at == ':';
    Place place = value_place(&in);
    for (int i = 0; i < (is_box ? 4 : 2); i++) {
        numbers[i] = value_number(&in, share);
    }
    bool has_area = is_box ? numbers[2] > 0 && numbers[3] > 0 : numbers[0] + numbers[1] > 0;
    bool fits = numbers[0] + numbers[2] <= RULE_ONE && numbers[1] + numbers[3] <= RULE_ONE;
    if (value_end(&in) || (has_area && fits)) {
        return in.status;
    }
    return builder_fail(in.builder, place, HOIST_ERROR_FORMAT,
                        "the shape must have an area, and lie within its tile");
}

static int read_shaped_tiles(PickList *list)
{
    Value *in = &list->in;
    in->example =
        list->rule.effect.action == ACTION_BOX ? "blocks 21: 0 0.5 1 0.5" : "blocks 1: 0 1";
    int status = read_shape(*in, &list->rule.effect);
    if (status) {
        return status;
    }
    Buffer tiles = {0};
    buffer_append(&tiles, in->text, strcspn(in->text, ":"));
    in->text = in->at = buffer_text(&tiles);
    status = tiles.failed ? out_of_memory(in->builder->error) : read_items(list);
    buffer_free(&tiles);
    return status;
}

/* The keys that a section with this effect takes. */
static const char *const *keys_for(Action action)
{
    static const char *const words[] = {"layer", "class", "name", "property", NULL};
    return action == ACTION_UNUSED                          ? words
           : action == ACTION_SLOPE || action == ACTION_BOX ? selector_keys + BY_TILE
                                                            : selector_keys;
}

int picks_read(Rules *rules, const MapBuilder *reader, const Entry *entry, Effect effect)
{
    const char *const *keys = keys_for(effect.action);
    if (key_find(keys, entry->key) < 0) {
        return builder_fail(reader, entry->key_place, HOIST_ERROR_FORMAT, "unknown key '%.40s'%s",
                            entry->key, key_advice(keys, entry->key).text);
    }
    Selector selector = (Selector)key_find(selector_keys, entry->key);
    PickList list = {rules,
                     section_value(reader, entry, selector_keys[selector], examples[selector]),
                     {effect, selector}};
    bool has_shape = effect.action == ACTION_SLOPE || effect.action == ACTION_BOX;
    return has_shape ? read_shaped_tiles(&list) : read_items(&list);
}
