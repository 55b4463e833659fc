/* One visit to a server, with or without a screen: the user's client, the bots that come along and,
 * with no host, the private server and its levels. What happens is written to a journal. */
#ifndef CLIENT_TERMINAL_MATCH_H
#define CLIENT_TERMINAL_MATCH_H

#include "client/bots/bot.h"
#include "client/terminal/journal.h"
#include "client/terminal/local_server.h"
#include "client/terminal/workshop.h"

enum { MATCH_MOST_SECONDS = 7 * 24 * 3600 };

/* What the user asked for. */
typedef struct MatchPlan {
    HoistClientConfig config; /* with no address, the server is private */
    Workshop workshop;        /* for a private server */
    int bots;
    bool autopilot;     /* the user's own client is the first of the bots */
    HoistTime duration; /* from entering, or 0 for no limit */
    const char *follow; /* whom a spectator follows first, or NULL */
} MatchPlan;

typedef struct Match {
    MatchPlan *plan;
    Journal *journal;
    LocalServer server;
    Bot own; /* its client is the user's */
    Bot bots[HOIST_MAX_SEATS];
    int bot_count;
    unsigned entries; /* times that the user has entered a room */
    HoistTime first_entry;
    bool over;
    HoistError ending;    /* why, if the user did not end it. With code 0 it is no failure */
    HoistError bad_level; /* unless its code is 0: why the last save was not taken */
    Buffer desyncs;       /* reports, a line each */
} Match;

/* The plan and the journal must outlive the match. If it cannot start, it is over. */
void match_start(Match *match, MatchPlan *plan, Journal *journal, HoistTime now);

void match_update(Match *match, HoistTime now);

/* Frees the match, and prints on standard error what the user should know of how it went. Returns
 * the exit status. */
int match_finish(Match *match, const Usage *usage);

#endif
