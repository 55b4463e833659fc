#include "shared/maps/tiled/filler.h"

void filler_fail_at(Filler *filler, Place place, int code, const char *cause)
{
    if (!filler->status) {
        loader_store_error(filler->loader, filler->file, place.line, place.column, code, "%s",
                           cause);
        filler->status = code;
    }
}

void *filler_alloc(Filler *filler, size_t size)
{
    void *memory = loader_alloc(filler->loader, size);
    filler->status = memory ? filler->status : HOIST_ERROR_MEMORY;
    return memory;
}

const char *filler_copy(Filler *filler, const char *text)
{
    const char *copy = loader_copy(filler->loader, text);
    filler->status = copy ? filler->status : HOIST_ERROR_MEMORY;
    return copy;
}
