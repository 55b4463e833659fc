#include "shared/maps/tiled/project.h"

#include <stdlib.h>
#include <string.h>

#include "shared/maps/tiled/paths.h"
#include "shared/maps/tiled/references.h"

/* Writes the project's path from the map's folder. False if there is no project. */
static bool find_project(const Loader *loader, Buffer *reference)
{
    const TiledSource *source = &loader->source;
    for (int height = 0; height <= TILED_MAX_PROJECT_HEIGHT; height++) {
        char folder[PATH_CAPACITY];
        char name[PROJECT_NAME_CAPACITY];
        if (!path_beside(loader->files[0]->path, buffer_text(reference), folder)) {
            return false;
        }
        size_t count = source->find_project(source->user, folder[0] ? folder : ".", name);
        if (count > 1) {
            loader_report(loader, true, "%s: there are %zu Tiled projects, and %s%s was taken",
                          loader->files[0]->path, count, folder, name);
        }
        buffer_printf(reference, "%s", count > 0 ? name : "../");
        if (count > 0) {
            return true;
        }
    }
    return false;
}

static int compare_classes(const void *a, const void *b)
{
    const TiledClass *first = *(TiledClass *const *)a;
    const TiledClass *second = *(TiledClass *const *)b;
    int order = strcmp(first->traits.name, second->traits.name);
    return order ? order : (first->rank > second->rank) - (first->rank < second->rank);
}

/* A file lists its classes last first. `rank` is the precedence of its first. */
static void add_classes(Project *project, const TiledFile *file, size_t rank)
{
    rank += file->class_count;
    for (TiledClass *type = file->classes; type; type = type->next) {
        type->rank = --rank;
        if (type->traits.name) {
            project->classes[project->class_count++] = type;
        }
    }
}

/* Of classes with one name, only one that adds a use can ever be found. */
static void drop_hidden_classes(Project *project)
{
    size_t kept = 0;
    unsigned uses = 0;
    for (size_t i = 0; i < project->class_count; i++) {
        TiledClass *type = project->classes[i];
        if (kept > 0 && strcmp(project->classes[kept - 1]->traits.name, type->traits.name) != 0) {
            uses = 0;
        }
        if (type->uses & ~uses) {
            project->classes[kept++] = type;
            uses |= type->uses;
        }
    }
    project->class_count = kept;
}

/* As in Tiled, an object type outranks a class of the same name. */
static int index_classes(Loader *loader, Project *project, const TiledFile *file,
                         const TiledFile *object_types)
{
    size_t type_count = object_types ? object_types->class_count : 0;
    project->classes =
        loader_alloc(loader, (type_count + file->class_count) * sizeof(TiledClass *));
    if (!project->classes) {
        return HOIST_ERROR_MEMORY;
    }
    if (object_types) {
        add_classes(project, object_types, 0);
    }
    add_classes(project, file, type_count);
    qsort(project->classes, project->class_count, sizeof(TiledClass *), compare_classes);
    drop_hidden_classes(project);
    return HOIST_OK;
}

static int read_project(Loader *loader, Project *project, const char *reference)
{
    const TiledFile *map = loader->files[0];
    const TiledFile *file = NULL;
    const TiledFile *object_types = NULL;
    loader->has_project = true;
    int status = references_follow(loader, map, 0, "project", reference, &file);
    if (!status && file->object_types_path) {
        status = references_try(loader, file, 0, "objecttypes", file->object_types_path,
                                "its classes have no defaults", &object_types);
    }
    if (status) {
        return status;
    }
    if (file->class_count > 0 || object_types) {
        loader_report(loader, false, "%s: classes have their defaults from %s", map->path,
                      file->path);
    }
    return index_classes(loader, project, file, object_types);
}

int project_load(Loader *loader, Project *project)
{
    Buffer reference = {0};
    bool is_found = loader->source.find_project && find_project(loader, &reference);
    int status = reference.failed ? out_of_memory(loader->error)
                 : is_found       ? read_project(loader, project, buffer_text(&reference))
                                  : HOIST_OK;
    buffer_free(&reference);
    return status;
}

TiledClass *project_find_class(const Project *project, const char *name, TiledUse use)
{
    size_t low = 0;
    for (size_t high = project->class_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (strcmp(project->classes[middle]->traits.name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < project->class_count; low++) {
        TiledClass *type = project->classes[low];
        if (strcmp(type->traits.name, name) != 0) {
            break;
        }
        if (type->uses & use) {
            return type;
        }
    }
    return NULL;
}
