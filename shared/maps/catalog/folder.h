/* Lists the maps in a folder. */
#ifndef SHARED_MAPS_CATALOG_FOLDER_H
#define SHARED_MAPS_CATALOG_FOLDER_H

#include <hoist/map.h>

/* Receives a map's path, and returns 0 to go on or a negative code to stop. */
typedef int FolderVisitor(void *user, const char *path);

/* Visits each map directly in `folder`, in order of name, and skips all other files, and Tiled's
 * automapping rules. Of files that share a name it takes the first of .map, .tmx, .tmj and .json,
 * and reports that as a warning. A folder with no maps is an error. */
int folder_visit_maps(const char *folder, const HoistMapOptions *options, FolderVisitor *visit,
                      void *user, HoistError *error);

#endif
