/* What went wrong in a run: one example of each kind, and how often it happened. */
#ifndef CLIENT_LOAD_PROBLEMS_H
#define CLIENT_LOAD_PROBLEMS_H

#include <hoist/protocol.h>
#include <stddef.h>

enum { PROBLEMS_MAX = 16 };

typedef struct Problem {
    const char *kind; /* a literal, such as "failed join" */
    HoistReason reason;
    size_t count;
    char text[512]; /* the first one's */
} Problem;

/* All zeros is none. */
typedef struct Problems {
    Problem items[PROBLEMS_MAX];
    size_t count;
} Problems;

void problems_note(Problems *problems, const char *kind, HoistReason reason, const char *text);
void problems_merge(Problems *problems, const Problems *more);

#endif
