/* The screen that playing, watching and replays share: a status line, the view with the journal and
 * panels over it, and a line of keys. */
#ifndef CLIENT_TERMINAL_SCREEN_H
#define CLIENT_TERMINAL_SCREEN_H

#include "client/terminal/hud.h"
#include "client/terminal/journal.h"
#include "client/terminal/keys.h"
#include "client/terminal/view.h"

typedef enum Panel { PANEL_NONE, PANEL_SCORES, PANEL_HELP } Panel;

/* All zeros is ready. */
typedef struct Screen {
    View view;
    Journal journal;
    Panel panel;
    bool quit;
} Screen;

/* What one frame shows. */
typedef struct ScreenContent {
    const HoistScene *scene; /* or NULL */
    int focus;
    StatusLine status;
    const KeyHint *keys; /* the bottom line */
    const KeyHint *help; /* the panel, which adds the screen's own keys */
    bool history;        /* the journal shows all that it has room for */
    HoistTime time;      /* on the journal's clock */
    Banner banner;       /* unless its title is NULL */
} ScreenContent;

void screen_draw(Screen *screen, Canvas *canvas, const ScreenContent *content);

/* Acts on the keys that mean the same on every screen: panels, zoom and quit. */
void screen_key(Screen *screen, const Key *key);

void screen_free(Screen *screen);

#endif
