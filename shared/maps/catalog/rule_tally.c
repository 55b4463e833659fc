#include "shared/maps/catalog/rule_tally.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/path.h"
#include "shared/maps/catalog/folder.h"

typedef struct TalliedRule {
    bool has_matched;
    char warning[];
} TalliedRule;

static TalliedRule *add_rule(RuleTally *tally, const char *warning)
{
    size_t size = strlen(warning) + 1;
    TalliedRule *rule = calloc(1, sizeof *rule + size);
    if (!rule ||
        !array_reserve(&tally->rules, &tally->capacity, tally->count + 1, sizeof(TalliedRule *)) ||
        !name_index_add(&tally->warnings, memcpy(rule->warning, warning, size),
                        (int32_t)tally->count)) {
        free(rule);
        return NULL;
    }
    tally->unmatched++;
    return tally->rules[tally->count++] = rule;
}

static void on_rule(void *user, bool matched, const char *warning)
{
    RuleTally *tally = user;
    int32_t index = name_index_find(&tally->warnings, warning);
    TalliedRule *rule = index < 0 ? add_rule(tally, warning) : tally->rules[index];
    if (rule && matched && !rule->has_matched) {
        rule->has_matched = true;
        tally->unmatched--;
    }
}

static void on_report(void *user, bool warning, const char *text)
{
    const HoistMapOptions *given = &((RuleTally *)user)->given;
    given->report(given->user, warning, text);
}

static void on_file(void *user, const char *path)
{
    const HoistMapOptions *given = &((RuleTally *)user)->given;
    given->on_file(given->user, path);
}

static void on_suggestion(void *user, const HoistSuggestion *suggestion)
{
    const HoistMapOptions *given = &((RuleTally *)user)->given;
    given->on_suggestion(given->user, suggestion);
}

static void on_unplayable(void *user)
{
    const HoistMapOptions *given = &((RuleTally *)user)->given;
    given->on_unplayable(given->user);
}

HoistMapOptions rule_tally_begin(RuleTally *tally, const HoistMapOptions *given)
{
    HoistMapOptions options = *given;
    *tally = (RuleTally){*given};
    options.user = tally;
    options.on_rule = given->report ? on_rule : NULL;
    options.report = given->report ? on_report : NULL;
    options.on_file = given->on_file ? on_file : NULL;
    options.on_suggestion = given->on_suggestion ? on_suggestion : NULL;
    options.on_unplayable = given->on_unplayable ? on_unplayable : NULL;
    return options;
}

void rule_tally_add_map(RuleTally *tally, const char *path)
{
    (void)name_index_add(&tally->paths, path, 0); /* if it fails, the map is only read again */
}

/* A search of the folder that a map is in. */
typedef struct Search {
    RuleTally *tally;
    const char *beside;
    int folder_length; /* of that path, with its slash */
} Search;

/* The path is spelt as the first map's is, since that makes part of each rule's warning. */
static int read_sibling(void *user, const char *found)
{
    const Search *search = user;
    RuleTally *tally = search->tally;
    Buffer path = {0};
    size_t length;
    buffer_printf(&path, "%.*s%s", search->folder_length, search->beside,
                  path_stem(found, &length));
    if (name_index_find(&tally->paths, buffer_text(&path)) < 0) {
        HoistMapOptions options = {sizeof options, .user = tally, .on_rule = on_rule};
        hoist_map_destroy(hoist_map_load(buffer_text(&path), &options, NULL));
    }
    buffer_free(&path);
    return tally->unmatched > 0 ? HOIST_OK : HOIST_ERROR_LIMIT; /* any error ends the visit */
}

void rule_tally_search_beside(RuleTally *tally, const char *path)
{
    size_t length;
    Search search = {tally, path, (int)(path_stem(path, &length) - path)};
    if (tally->unmatched == 0 || (tally->given.meanings && *tally->given.meanings)) {
        return;
    }
    Buffer folder = {0};
    buffer_printf(&folder, "%.*s.", search.folder_length, path);
    folder_visit_maps(buffer_text(&folder), &(HoistMapOptions){0}, read_sibling, &search, NULL);
    buffer_free(&folder);
}

void rule_tally_report(const RuleTally *tally)
{
    for (size_t i = 0; i < tally->count; i++) {
        if (!tally->rules[i]->has_matched) {
            tally->given.report(tally->given.user, true, tally->rules[i]->warning);
        }
    }
}

void rule_tally_end(RuleTally *tally)
{
    name_index_free(&tally->warnings);
    name_index_free(&tally->paths);
    for (size_t i = 0; i < tally->count; i++) {
        free(tally->rules[i]);
    }
    free(tally->rules);
}
