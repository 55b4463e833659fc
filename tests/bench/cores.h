/* Keeps a server and its load on different cores, where there are two. */
#ifndef TESTS_BENCH_CORES_H
#define TESTS_BENCH_CORES_H

typedef struct Cores {
    int server, load;
} Cores;

/* The last two that this process may use. Call it before any cores_use. */
Cores cores_choose(void);

/* Pins the calling thread, and so the threads and processes that it goes on to start. */
void cores_use(int core);

#endif
