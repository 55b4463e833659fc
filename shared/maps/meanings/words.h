/* The meanings that a thing in a level can have, and the words that Hoist knows for each. */
#ifndef SHARED_MAPS_MEANINGS_WORDS_H
#define SHARED_MAPS_MEANINGS_WORDS_H

#include <stdbool.h>

/* Of two that a thing has, the later is the more particular. */
typedef enum Meaning {
    MEANING_NONE,
    MEANING_SOLID,
    MEANING_ONE_WAY,
    MEANING_HAZARD,
    MEANING_LADDER,
    MEANING_CRATE,
    MEANING_SPAWN,
    MEANING_CHECKPOINT,
    MEANING_GOAL,
    MEANING_DOOR,
    MEANING_ZONE,
    MEANING_SWITCH,
    MEANING_MOVING_PLATFORM,
    MEANING_COUNT
} Meaning;

typedef enum Material { MATERIAL_NONE, MATERIAL_SPRING, MATERIAL_BELT, MATERIAL_ICE } Material;

enum {
    WORD_PROPERTY = 1 << 0, /* it counts as the name of a property, with no "is" before it */
    WORD_GENERAL = 1 << 1,  /* it says that a thing collides, and not how */
    WORD_SCENERY = 1 << 2,  /* it says that a thing is only there to be seen */
    WORD_PICTURE = 1 << 3,  /* a layer of this name may only be a picture of the thing */
    WORD_PLAIN = 1 << 4,    /* as a name or a class, it means the same in every game */
};

typedef struct Word {
    const char *text; /* folded, and singular */
    Meaning meaning;
    unsigned flags;
    Material material;
} Word;

/* The word that a name is, or one with no text and no meaning. NULL is allowed. */
const Word *word_find(const char *name);

/* The same for the name of a property that is true or false, such as `solid` or `isSpike`. */
const Word *word_find_property(const char *name);

bool word_is(const Word *word, const char *text);

/* Bits for all that a word says, and for what it rules out when it is false. A thing that is no
 * spike may be another hazard, but one that is not lethal is none. */
unsigned word_affirms(const Word *word);
unsigned word_denies(const Word *word);

/* Whether the value of a property is a way to write true, or false. */
bool word_is_true(const char *value);
bool word_is_false(const char *value);

#endif
