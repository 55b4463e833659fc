/* `hoist replay play`: shows a recording, with pause, speed and seek. */
#ifndef CLIENT_TERMINAL_REPLAY_PLAY_H
#define CLIENT_TERMINAL_REPLAY_PLAY_H

/* argv[0] is the subcommand's name. Returns the exit status. */
int replay_play_run(int argc, char **argv);

#endif
