#include "client/session/events.h"

#include <stdlib.h>
#include <string.h>

#include "shared/base/text.h"

enum { WORLD_EVENTS_MAX = 1024, EVENTS_MAX = 65536 };

struct QueuedEvent {
    QueuedEvent *next;
    HoistClientEvent event;
    HoistEvent world;
    HoistRoomInfo room;
    max_align_t bytes[]; /* the data, and then the strings */
};

static size_t size_of(const char *text)
{
    return (text ? strlen(text) : 0) + 1;
}

static const char *keep_text(char **space, const char *text)
{
    char *copy = *space;
    text_copy(copy, size_of(text), text);
    *space += size_of(text);
    return copy;
}

static QueuedEvent *copy_event(const HoistClientEvent *event)
{
    HoistRoomInfo room = event->room ? *event->room : (HoistRoomInfo){0};
    size_t size = event->size + size_of(event->name) + size_of(event->text) + size_of(room.name) +
                  size_of(room.map);
    QueuedEvent *copy = malloc(sizeof *copy + size);
    if (!copy) {
        return NULL;
    }
    char *space = (char *)copy->bytes + event->size;
    *copy = (QueuedEvent){.event = *event, .room = room};
    copy->event.data = event->size ? memcpy(copy->bytes, event->data, event->size) : copy->bytes;
    copy->event.name = keep_text(&space, event->name);
    copy->event.text = keep_text(&space, event->text);
    copy->room.name = keep_text(&space, room.name);
    copy->room.map = keep_text(&space, room.map);
    copy->event.room = event->room ? &copy->room : NULL;
    if (event->world) {
        copy->world = *event->world;
        copy->event.world = &copy->world;
    }
    return copy;
}

static QueuedEvent *take_first(EventQueue *queue)
{
    QueuedEvent *first = queue->first;
    if (first) {
        queue->first = first->next;
        queue->count--;
    }
    return first;
}

static void append(EventQueue *queue, QueuedEvent *event)
{
    if (queue->count == EVENTS_MAX) {
        free(take_first(queue));
    }
    event->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = event;
    queue->last = event;
    queue->count++;
}

void events_add(EventQueue *queue, const HoistClientEvent *event)
{
    if (event->type == HOIST_CLIENT_WORLD && queue->count >= WORLD_EVENTS_MAX) {
        return;
    }
    QueuedEvent *copy = copy_event(event);
    if (copy) {
        append(queue, copy);
    }
}

void events_move(EventQueue *to, EventQueue *from)
{
    while (from->first) {
        append(to, take_first(from));
    }
}

const HoistClientEvent *events_poll(EventQueue *queue)
{
    free(queue->polled);
    queue->polled = take_first(queue);
    return queue->polled ? &queue->polled->event : NULL;
}

void events_free(EventQueue *queue)
{
    while (events_poll(queue)) {
    }
}
