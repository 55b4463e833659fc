#include "client/tools/findings.h"

#include <string.h>

void messages_add(Messages *messages, const char *text)
{
    buffer_append(&messages->texts, text, strlen(text) + 1);
    messages->count++;
}

json_t *messages_json(const Messages *messages)
{
    const char *texts = buffer_text(&messages->texts);
    json_t *list = json_array();
    for (size_t at = 0; at < messages->texts.size; at += strlen(texts + at) + 1) {
        list = json_with_item(list, json_text(texts + at));
    }
    return list;
}

void messages_write(Buffer *out, const char *lead, const Messages *messages)
{
    const char *texts = buffer_text(&messages->texts);
    for (size_t at = 0; at < messages->texts.size; at += strlen(texts + at) + 1) {
        buffer_printf(out, "%s%s\n", lead, texts + at);
    }
}

static void on_report(void *user, bool warning, const char *text)
{
    Findings *findings = user;
    messages_add(warning ? &findings->warnings : &findings->notes, text);
}

static void on_unplayable(void *user)
{
    Findings *findings = user;
    findings->is_unplayable = true;
}

void findings_collect(Findings *findings, HoistMapOptions *options)
{
    options->report = on_report;
    options->on_unplayable = on_unplayable;
    options->user = findings;
}

json_t *findings_json(json_t *object, const HoistMap *map, const Findings *findings)
{
    object = json_with_member(object, "warnings", messages_json(&findings->warnings));
    object = json_with_member(object, "notes", messages_json(&findings->notes));
    return json_with_member(object, "playable", json_boolean(map && !findings->is_unplayable));
}

bool findings_clear(Findings *findings)
{
    bool is_whole = !findings->warnings.texts.failed && !findings->notes.texts.failed;
    buffer_free(&findings->warnings.texts);
    buffer_free(&findings->notes.texts);
    *findings = (Findings){0};
    return is_whole;
}
