/* One room's recording. These functions run on the room's thread, and only encode sections and
 * queue them for the recorder. In a gap they queue nothing, but keep track of the seats, which the
 * next file starts with. */
#ifndef SERVER_RECORD_RECORDING_H
#define SERVER_RECORD_RECORDING_H

#include <hoist/world.h>

#include "server/metrics/metrics.h"
#include "server/record/recorder.h"
#include "shared/wire/seat.h"

/* It belongs to the thread that opened it. */
typedef struct Recording Recording;

typedef struct RecordingConfig {
    const char *room, *map_name;
    bool is_private; /* the room's name is left out of its files' names */
    size_t seats;    /* every seat's number is below this */
    const HoistRules *rules;
    const uint8_t *map_bytes; /* from hoist_map_encode. They must last until it is closed */
    size_t map_size;
    Metrics *metrics; /* where gaps are counted. It must outlive the recorder */
} RecordingConfig;

/* Starts a recording from `world`. Returns NULL if `recorder` is NULL or memory ran out. The
 * functions below do nothing with a NULL recording. */
Recording *recording_open(Recorder *recorder, const RecordingConfig *config,
                          const HoistWorld *world);

/* The world took a step. Call this on every tick, with the frame as wire/frame.h encodes it. */
void recording_frame(Recording *recording, const uint8_t *encoded_frame, size_t size,
                     const HoistWorld *after);

/* A player took a seat, or something about the seat changed. */
void recording_seat(Recording *recording, const Seat *seat);
void recording_seat_left(Recording *recording, int seat);

/* A line of chat, or a notice if `speaker` is NULL. The speaker may be in another room. */
void recording_line(Recording *recording, const Seat *speaker, const char *text);

/* A message of the game's own to the whole room. */
void recording_message(Recording *recording, const void *data, size_t size);

/* Marks the file as complete, and frees the recording. */
void recording_close(Recording *recording);

#endif
