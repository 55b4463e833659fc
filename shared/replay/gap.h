/* A gap: a stretch of a room's play that the server could not record, and the words for it. */
#ifndef SHARED_REPLAY_GAP_H
#define SHARED_REPLAY_GAP_H

#include <stdint.h>

/* The numbers are part of the format. */
typedef enum GapCause {
    GAP_NONE = 0,
    GAP_LIMIT = 1,
    GAP_DISK_FULL = 2,
    GAP_DISK_SLOW = 3,
    GAP_FILE_GONE = 4,
    GAP_WRITE_ERROR = 5,
    GAP_MEMORY = 6,
    GAP_UNKNOWN /* never written: the reader gives it for any cause that is not above */
} GapCause;

/* The length of a gap that had not ended when it was written down. */
enum { GAP_UNCOUNTED = -1 };

/* All zeros is no gap. */
typedef struct ReplayGap {
    GapCause cause;
    int64_t ticks; /* or GAP_UNCOUNTED */
} ReplayGap;

/* One word, for programs. */
const char *gap_cause_name(GapCause cause);

/* A clause in the past tense, for people. */
const char *gap_cause_text(GapCause cause);

/* A string that is returned by value. */
typedef struct GapText {
    char text[128];
} GapText;

/* Such as "120 ticks (2.0 s), because the disk or quota was full". */
GapText gap_describe(ReplayGap gap);

#endif
