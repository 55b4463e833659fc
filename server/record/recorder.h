/* Records rooms into a folder, a file for each. The rooms' threads only fill memory: they take no
 * lock and do no I/O. One thread of the recorder's own writes the files. Whatever goes wrong with
 * that, the room plays on, and its recording resumes in a new file as soon as it can. The gap is in
 * the log, in the metrics and in the files on both sides of it. */
#ifndef SERVER_RECORD_RECORDER_H
#define SERVER_RECORD_RECORDER_H

#include <hoist/world.h>

#include "server/log/log.h"
#include "server/metrics/metrics.h"
#include "shared/wire/seat.h"

/* Any number of threads may share one. */
typedef struct Recorder Recorder;

/* One room on one map. It belongs to the thread that opened it. */
typedef struct Recording Recording;

/* Makes the folder if need be, and checks that it can be written. The files already there count
 * toward `max_total_bytes`, and are never changed. The log must outlive the recorder. */
Recorder *recorder_start(const char *folder, uint64_t max_total_bytes, Log *log, HoistError *error);

/* Writes all that is queued, and frees the recorder. Close its recordings first. Accepts NULL. */
void recorder_stop(Recorder *recorder);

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

/* Marks the file as complete, and gives the recording up. */
void recording_close(Recording *recording);

#endif
