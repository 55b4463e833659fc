/* A client's session: all of its logic. It takes bytes and the time, and gives back bytes. It owns
 * no socket and reads no clock. */
#ifndef CLIENT_SESSION_SESSION_H
#define CLIENT_SESSION_SESSION_H

#include "client/scene/scene.h"
#include "client/session/progress.h"
#include "client/session/stage.h"
#include "shared/net/address.h"
#include "shared/noise/noise.h"
#include "shared/wire/rules.h"

/* While it reconnects, a session tries a new line and keeps the old one, which may come back. */
enum { LINES = 2 };

enum { DIAL_LATER = 1 /* from `dial`: the host's name is still being looked up */ };

/* How a session reaches the outside. It dials only from session_update. */
typedef struct SessionIo {
    void *user;
    int (*dial)(void *user, int line, const char *host, uint16_t port, HoistError *error);
    void (*send)(void *user, int line, Channel channel, Bytes packet);
    void (*hang_up)(void *user, int line); /* nothing more may come from that line */
    /* Whether the first key that the server shows, when none is pinned, may be sent secrets. */
    int (*check_key)(void *user, const uint8_t key[NOISE_KEY_SIZE], HoistError *error);
} SessionIo;

/* What a load generator adds to the public config. All zeros is an ordinary client. */
typedef struct SessionTuning {
    bool blind;              /* acknowledge snapshots without simulating them; there is no scene */
    unsigned input_interval; /* ticks between packets while the buttons do not change; 0 means 2 */
    void (*on_stats)(void *user, Bytes stats); /* gets the answers to MESSAGE_STATS */
    void *user;
} SessionTuning;

typedef enum LineStage {
    LINE_IDLE,
    LINE_DIALING,
    LINE_GREETING,
    LINE_WELCOMED,
    LINE_JOINED
} LineStage;

typedef struct Line {
    LineStage stage;
    HoistTime since;      /* it reached its stage */
    HoistTime round_trip; /* of its handshake */
    NoiseHandshake handshake;
    NoiseLink noise;
} Line;

typedef struct Download {
    Buffer bytes;
    uint32_t epoch, size;
    bool complete;
} Download;

/* The room that the last `enter` named. */
typedef struct Visit {
    Enter enter; /* its Bytes are not valid */
    uint8_t map_hash[MAP_HASH_SIZE];
    bool begun;        /* the present line has had an `enter` */
    bool ready;        /* the stage shows this room */
    bool running;      /* and a snapshot has come since */
    HoistTick newest;  /* of any snapshot */
    HoistTick reached; /* by a blind session */
} Visit;

typedef struct Session {
    SessionIo io;
    SessionTuning tuning;
    NamedRules rules;
    bool plain, delayed;
    Join join; /* its secrets point into `secrets` */
    Buffer secrets;

    HoistTime now;
    bool started;
    char host[HOST_TEXT_SIZE];
    uint16_t port;
    Line lines[LINES];
    int line;               /* the one that carries the session; the other is the one being tried */
    HoistTime trying_since; /* to connect, or to reconnect */
    HoistTime dialed_at, heard_at;
    bool looking_up;
    bool has_key, has_seat;
    uint8_t server_key[NOISE_KEY_SIZE], resume[RESUME_SIZE];

    Progress progress;
    Visit visit;
    Download downloads[CARGO_COUNT];
    Stage stage;
    Uplink uplink;
    TickClock playout; /* what is not predicted is drawn by this */
    int follows;

    Reports reports;
    EventQueue early; /* what was said in a room before it was ready, to follow its ENTERED */
    HoistScene scene;
    bool scene_current;
    char room[HOIST_MAX_NAME + 1], map[HOIST_MAX_MAP_NAME + 1], key_text[2 * NOISE_KEY_SIZE + 1];
    Unpacker unpacker;
    Buffer packet; /* scratch */
} Session;

/* `tuning` may be NULL. Free the session even if this fails. It must not be moved. */
int session_init(Session *session, const HoistClientConfig *given, const SessionTuning *tuning,
                 const SessionIo *io, HoistError *error);

static inline bool session_has_secrets(const Session *session)
{
    return session->secrets.size > 0;
}

/* Gives up the seat, and hangs up. */
void session_free(Session *session);

/* Call this before the transport's news below, and before session_update. */
void session_set_time(Session *session, HoistTime now);

/* What the transport reports of the line at `index`. */
void session_opened(Session *session, int index);
void session_receive(Session *session, int index, Channel channel, uint8_t *data, size_t size);
void session_broke(Session *session, int index);

/* Dials, predicts and sends what is due. */
void session_update(Session *session);

const HoistScene *session_scene(Session *session);

/* Sends a message to the room. HOIST_ERROR_ARGUMENT if it is not in one just now. */
int session_send(Session *session, const Message *message);

int session_follow(Session *session, int seat);

#endif
