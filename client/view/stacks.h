/* Keeps stacks together while corrections are blended away. Each body is drawn off its place by an
 * amount of its own, which would leave one that stands on another floating, or sunk into it. */
#ifndef CLIENT_VIEW_STACKS_H
#define CLIENT_VIEW_STACKS_H

#include "client/scene/scene.h"

/* In a scene between two worlds, puts each body that stands on a body in both onto its carrier. */
void stacks_align(HoistScene *scene);

#endif
