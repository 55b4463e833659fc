/* The events that wait for the game to poll them. */
#ifndef CLIENT_SESSION_EVENTS_H
#define CLIENT_SESSION_EVENTS_H

#include <hoist/client.h>

typedef struct QueuedEvent QueuedEvent;

/* All zeros is empty. */
typedef struct EventQueue {
    QueuedEvent *first, *last;
    QueuedEvent *polled; /* freed at the next poll */
    size_t count;
} EventQueue;

/* Copies an event and all that it points to. Its strings may be NULL. For a game that does not
 * poll, the world's events are dropped first, and then the oldest. */
void events_add(EventQueue *queue, const HoistClientEvent *event);

/* Moves all of one queue's events to the end of another. */
void events_move(EventQueue *to, EventQueue *from);

const HoistClientEvent *events_poll(EventQueue *queue);
void events_free(EventQueue *queue);

#endif
