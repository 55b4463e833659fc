#include "client/load/problems.h"

#include <string.h>

#include "shared/base/text.h"

static void add(Problems *problems, const Problem *problem)
{
    for (size_t i = 0; i < problems->count; i++) {
        Problem *known = &problems->items[i];
        if (known->reason == problem->reason && strcmp(known->kind, problem->kind) == 0) {
            known->count += problem->count;
            return;
        }
    }
    if (problems->count < PROBLEMS_MAX) {
        problems->items[problems->count++] = *problem;
    }
}

void problems_note(Problems *problems, const char *kind, HoistReason reason, const char *text)
{
    Problem problem = {kind, reason, 1};
    text_copy(problem.text, sizeof problem.text, text);
    add(problems, &problem);
}

void problems_merge(Problems *problems, const Problems *more)
{
    for (size_t i = 0; i < more->count; i++) {
        add(problems, &more->items[i]);
    }
}
