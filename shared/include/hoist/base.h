/* What all of Hoist's headers share: the version, the units and the error convention.
 *
 * Structs keep compiled callers working as they grow. One that you fill starts with `size`: set
 * it to the struct's sizeof, and leave zero whatever should keep its default. One that you read
 * belongs to the library and is handed out by pointer, never in an array. The small value types
 * (HoistBox, HoistCommand, HoistError) never change. */
#ifndef HOIST_BASE_H
#define HOIST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a function that the libraries export. */
#if defined(__GNUC__)
#define HOIST_API __attribute__((visibility("default")))
#else
#define HOIST_API
#endif

/* The release that these headers belong to. */
#define HOIST_VERSION "0.1.0"

enum {
    HOIST_TICK_RATE = 60, /* ticks in a second */
    HOIST_PIXEL = 256     /* units in a pixel */
};

/* A length or position in 256ths of a pixel. y grows downward. Speeds are units a second. */
typedef int32_t HoistUnits;

/* A count of ticks since a room opened. It lasts for over two years. */
typedef uint32_t HoistTick;

/* Microseconds on a clock of the caller's choice that never goes back. */
typedef int64_t HoistTime;

/* A rectangle. It is half-open, so boxes that touch do not overlap. */
typedef struct HoistBox {
    HoistUnits x, y; /* the top-left corner */
    HoistUnits w, h; /* the size */
} HoistBox;

/* A function that can fail returns 0 or one of these negative codes, or else NULL. */
typedef enum HoistStatus {
    HOIST_OK = 0,              /* success */
    HOIST_ERROR_ARGUMENT = -1, /* an argument is out of range, or does not apply just now */
    HOIST_ERROR_MEMORY = -2,   /* memory ran out */
    HOIST_ERROR_IO = -3,       /* a file or socket could not be used */
    HOIST_ERROR_FORMAT = -4,   /* the data is malformed */
    HOIST_ERROR_LIMIT = -5,    /* a stated limit was passed */
    HOIST_ERROR_VERSION = -6   /* the data is from a later Hoist, or from other rules */
} HoistStatus;

/* Why a call failed. Every function that takes one also accepts NULL. */
typedef struct HoistError {
    int code;          /* a HoistStatus */
    char message[508]; /* one line for a person: UTF-8 with no control characters */
} HoistError;

#endif
