/* Words the lines of a meanings file that would settle a doubt. */
#ifndef SHARED_MAPS_MEANINGS_SUGGESTION_H
#define SHARED_MAPS_MEANINGS_SUGGESTION_H

#include "shared/maps/level/key_names.h"
#include "shared/maps/meanings/rules.h"

/* A name in a level, and what sort of name it is. */
typedef struct Mention {
    Selector selector;
    const char *name; /* or NULL for none */
} Mention;

/* A section's name, and a line of it. Both are plain text, whatever the level's names hold. */
typedef struct Suggestion {
    const char *section; /* or NULL, if no rule could name the thing */
    char line[MAP_MAX_NAME + 32];
} Suggestion;

/* "class = saw", "tile = blocks 3", and "line = path". */
Suggestion suggestion_to_pick(const char *section, Mention mention);
Suggestion suggestion_to_pick_tile(const char *section, const char *tileset, int64_t id);
Suggestion suggestion_to_change(const char *section, const char *property, const char *value);

/* Tells `on_suggestion` of it. It is `likely` if it can go into the file unread. */
void suggestion_offer(const MapBuilder *builder, const Suggestion *suggestion, const char *reason,
                      bool likely);

/* Offers it, and ends a warning with it, where `condition` is such as "if it kills". */
Advice suggestion_advise(const MapBuilder *builder, const char *condition, Suggestion suggestion);

/* The same, without the offer. */
Advice suggestion_advice(const MapBuilder *builder, const char *condition, Suggestion suggestion);

#endif
