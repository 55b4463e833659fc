#include "shared/maps/level/leniency.h"

#include <stdio.h>

#include "shared/base/text.h"

void leniency_begin(Leniency *leniency, MapBuilder *builder)
{
    leniency->builder = builder;
    leniency->usual = builder->error;
    builder->error = &leniency->caught;
}

int leniency_end(Leniency *leniency, int status, const char *outcome)
{
    const HoistMapOptions *options = &leniency->builder->options;
    leniency->builder->error = leniency->usual;
    if (status == HOIST_ERROR_MEMORY) {
        return out_of_memory(leniency->usual);
    }
    if (status && outcome && options->report) {
        char text[2 * sizeof leniency->caught.message];
        snprintf(text, sizeof text, "%s; %s", leniency->caught.message, outcome);
        text_copy(text, sizeof text, text);
        options->report(options->user, true, text);
    }
    return HOIST_OK;
}
