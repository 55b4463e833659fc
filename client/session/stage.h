/* All that a client holds of the room that it is in: the map, the confirmed world, and one of the
 * three ways to draw it. */
#ifndef CLIENT_SESSION_STAGE_H
#define CLIENT_SESSION_STAGE_H

#include "client/session/delay.h"
#include "client/session/events.h"
#include "client/session/prediction.h"
#include "client/session/views.h"
#include "shared/wire/message.h"

/* All zeros is no room. */
typedef struct Stage {
    HoistMap *map;
    uint8_t map_hash[MAP_HASH_SIZE];
    HoistWorld *confirmed; /* NULL for a thin client */
    HoistTick verified;    /* the last tick whose hash matched */
    bool desynced;         /* the confirmed world stands still, until a full snapshot comes */
    Frame frame;           /* scratch */
    /* One of these three is set. */
    Prediction *prediction;
    Delay *delay;
    Views *views;
} Stage;

/* Where a stage reports to. */
typedef struct Reports {
    HoistClientStatus status;
    EventQueue events;
} Reports;

typedef enum StageKind { STAGE_PREDICTED, STAGE_DELAYED, STAGE_THIN } StageKind;

/* Empties the stage of all but its map. */
void stage_clear(Stage *stage);
void stage_free(Stage *stage);

/* Sets an empty stage up on its map. All but a thin one then need a full snapshot. */
bool stage_open(Stage *stage, StageKind kind, const HoistRules *rules, int seat);

/* Replaces the confirmed world. After a desync it first reports how the two differ. */
int stage_take_full(Stage *stage, Full *full, const HoistRules *rules, Reports *reports,
                    HoistError *error);

/* Steps through the frames that are new. Returns false if the hash then does not match. */
bool stage_take_delta(Stage *stage, HoistTick tick, Delta *delta, Reports *reports);

#endif
