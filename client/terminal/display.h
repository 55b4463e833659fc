/* What a terminal can show, as its environment tells. */
#ifndef CLIENT_TERMINAL_DISPLAY_H
#define CLIENT_TERMINAL_DISPLAY_H

#include <stdbool.h>

typedef enum ColorDepth { DEPTH_NONE, DEPTH_16, DEPTH_256, DEPTH_TRUE } ColorDepth;

typedef struct Display {
    ColorDepth depth;
    bool unicode; /* it takes UTF-8. Otherwise only ASCII is sent */
} Display;

Display display_detect(void);

/* Whether standard input and output are a terminal that can move its cursor. */
bool display_is_present(void);

#endif
