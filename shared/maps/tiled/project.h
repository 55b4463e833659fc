/* Finds a map's Tiled project, and reads its classes. A map does not name its project, so the
 * nearest in the map's folder or above is taken. */
#ifndef SHARED_MAPS_TILED_PROJECT_H
#define SHARED_MAPS_TILED_PROJECT_H

#include "shared/maps/tiled/loader.h"

/* All zeros is a project with no classes. */
typedef struct Project {
    TiledClass **classes; /* in order of name, and then of precedence */
    size_t class_count;
} Project;

/* Sets the loader's `has_project` if there is a project, even if it then cannot be read. */
int project_load(Loader *loader, Project *project);

/* The class of this name that may be used so, or NULL. */
TiledClass *project_find_class(const Project *project, const char *name, TiledUse use);

#endif
