#include "tests/load/measured_server.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

#include "shared/base/file.h"
#include "tests/support/check.h"

void measured_start(MeasuredServer *server, const char *program, const char *const *options)
{
    serving_start(&server->process, program, options, server->address);
}

void measured_drain(MeasuredServer *server)
{
    Process *process = &server->process;
    do {
        buffer_clear(&process->out);
        buffer_clear(&process->err);
    } while (process_pump(process, 0) && process->out.size + process->err.size > 0);
}

int measured_stop(MeasuredServer *server)
{
    Process *process = &server->process;
    if (process->pid <= 0) {
        return 0;
    }
    int status = process_stop(process, SIGINT);
    if (status != 0) {
        fputs(buffer_text(&process->err), stderr);
    }
    process_free(process);
    return status;
}

HoistTime measured_cpu_time(const MeasuredServer *server)
{
    clockid_t clock;
    struct timespec time = {0};
    if (clock_getcpuclockid(server->process.pid, &clock) == 0) {
        clock_gettime(clock, &time);
    }
    return time.tv_sec * SECOND + time.tv_nsec / 1000;
}

static long status_field(const MeasuredServer *server, const char *label)
{
    char path[64];
    Buffer status = {0};
    snprintf(path, sizeof path, "/proc/%d/status", server->process.pid);
    file_read(path, 1 << 20, &status, NULL);
    const char *line = strstr(buffer_text(&status), label);
    long value = line ? strtol(line + strlen(label), NULL, 10) : 0;
    buffer_free(&status);
    return value;
}

long measured_resident_kib(const MeasuredServer *server)
{
    return status_field(server, "VmRSS:");
}

long measured_peak_resident_kib(const MeasuredServer *server)
{
    return status_field(server, "VmHWM:");
}

long measured_descriptors(const MeasuredServer *server)
{
    char path[64];
    long count = 0;
    snprintf(path, sizeof path, "/proc/%d/fd", server->process.pid);
    DIR *folder = opendir(path);
    if (!folder) {
        return 0;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}
