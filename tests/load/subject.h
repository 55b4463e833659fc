/* A server process under load, on loopback, and what the kernel says that it uses. */
#ifndef TESTS_LOAD_SUBJECT_H
#define TESTS_LOAD_SUBJECT_H

#include "tests/support/serving.h"

typedef struct Subject {
    Process process;
    char address[SERVING_ADDRESS_SIZE];
} Subject;

/* `options` is ended by NULL, or is NULL. It returns once the server listens. */
void subject_start(Subject *subject, const char *program, const char *const *options);

/* Discards what it has logged, so that its pipes never fill. */
void subject_drain(Subject *subject);

/* Stops it with SIGINT, frees it, and returns its exit status. */
int subject_stop(Subject *subject);

/* Of all its threads, since it started. */
HoistTime subject_cpu_time(const Subject *subject);

/* These are 0 once it has died. */
long subject_resident_kib(const Subject *subject);
long subject_peak_resident_kib(const Subject *subject);
long subject_descriptors(const Subject *subject);

#endif
