#include "shared/maps/tiled/classes.h"

#include "shared/maps/tiled/inherit.h"
#include "shared/maps/tiled/project.h"

typedef struct ClassPass {
    Loader *loader;
    Project project;
    bool has_sought; /* the project */
    size_t depth;    /* of classes that are members of classes */
} ClassPass;

static int complete_values(ClassPass *pass, TiledProperties *properties);

static int count_properties(const ClassPass *pass, TiledProperties properties)
{
    TiledTraits traits = {.properties = properties};
    return loader_count_traits(pass->loader, pass->loader->files[0], 0, &traits);
}

/* A class's members may have classes of their own. */
static int complete_class(ClassPass *pass, TiledClass *type)
{
    if (pass->depth == TILED_MAX_DEPTH) {
        return loader_fail(pass->loader, pass->loader->files[0], 0, HOIST_ERROR_LIMIT,
                           "classes are members of one another deeper than the limit of %d",
                           TILED_MAX_DEPTH);
    }
    type->state = TILED_CLASS_COMPLETING;
    pass->depth++;
    int status = complete_values(pass, &type->traits.properties);
    pass->depth--;
    type->state = TILED_CLASS_COMPLETE;
    return status;
}

/* An unknown class has no defaults, and nor has one where it is a member of itself. */
static int find_defaults(ClassPass *pass, const char *name, TiledUse use, TiledProperties *defaults)
{
    int status = pass->has_sought ? HOIST_OK : project_load(pass->loader, &pass->project);
    pass->has_sought = true;
    TiledClass *type = status ? NULL : project_find_class(&pass->project, name, use);
    if (type && type->state == TILED_CLASS_AS_READ) {
        status = complete_class(pass, type);
    }
    bool is_usable = type && type->state == TILED_CLASS_COMPLETE;
    *defaults = is_usable ? type->traits.properties : (TiledProperties){0};
    return status ? status : count_properties(pass, *defaults);
}

static int complete_value(ClassPass *pass, TiledProperties *properties, Property value)
{
    TiledProperties members;
    int status = find_defaults(pass, value.value, TILED_USE_PROPERTY, &members);
    if (status || members.count == 0) {
        return status;
    }
    status = inherit_members(pass->loader, properties, value.name, members);
    return status ? status : count_properties(pass, *properties);
}

/* Fills in each property whose value is of a class. An outer value sorts first, so what its class
 * says of an inner one outranks the inner one's own class. */
static int complete_values(ClassPass *pass, TiledProperties *properties)
{
    TiledProperties given = *properties;
    int status = HOIST_OK;
    for (size_t i = 0; i < given.compound_count && !status; i++) {
        if (tiled_compound_has_class(given.compounds[i])) {
            status = complete_value(pass, properties, given.compounds[i]);
        }
    }
    return status;
}

static int apply(ClassPass *pass, TiledTraits *traits, TiledUse use)
{
    TiledProperties defaults = {0};
    int status = complete_values(pass, &traits->properties);
    if (!status && traits->class_name) {
        status = find_defaults(pass, traits->class_name, use, &defaults);
    }
    return status ? status : inherit_properties(pass->loader, &traits->properties, defaults);
}

static int apply_to_objects(ClassPass *pass, TiledObject *objects)
{
    int status = HOIST_OK;
    for (TiledObject *object = objects; object && !status; object = object->next) {
        status = apply(pass, &object->traits, TILED_USE_OBJECT);
    }
    return status;
}

static int apply_to_tile(void *user, const TiledFile *file, TiledTile *tile)
{
    (void)file;
    int status = apply(user, &tile->traits, TILED_USE_TILE);
    return status ? status : apply_to_objects(user, tile->shapes);
}

int classes_apply(Loader *loader)
{
    ClassPass pass = {loader};
    TiledFile *map = loader->files[0];
    int status = apply(&pass, &map->traits, TILED_USE_MAP);
    for (TiledLayer *layer = map->layers; layer && !status; layer = layer->next) {
        status = apply(&pass, &layer->traits, TILED_USE_LAYER);
        status = status ? status : apply_to_objects(&pass, layer->objects);
    }
    return status ? status : loader_visit_tiles(loader, apply_to_tile, &pass);
}
