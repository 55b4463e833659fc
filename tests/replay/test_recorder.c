/* The recorder, on real files. The disk's faults come from a pwrite of the test's own. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "record/queue.h"
#include "replay/practice.h"
#include "replay/recorded.h"
#include "support/check.h"
#include "support/process.h"
#include "support/scratch.h"

#define NO_CAP UINT64_MAX

/* Waits for something that the writing thread is about to do. */
#define await(condition)                                                                           \
    for (HoistTime limit = clock_now() + 60 * SECOND; !(condition); clock_sleep(SECOND / 100)) {   \
        assert_true(clock_now() < limit);                                                          \
    }

static atomic_long disk_space; /* bytes */
static atomic_bool disk_stuck;

ssize_t pwrite(int fd, const void *buf, size_t n, off_t offset)
{
    while (disk_stuck) {
        clock_sleep(MILLISECOND);
    }
    long size = MIN((long)n, disk_space);
    disk_space -= size;
    errno = ENOSPC;
    return size > 0 ? syscall(SYS_pwrite64, fd, buf, size, offset) : -1;
}

typedef struct Rig {
    const char *folder, *log_path;
    int log_descriptor;
    Log *log;
    Recorder *recorder;
    Practice practice;
    glob_t files; /* once it has stopped */
    Buffer logged;
} Rig;

static Rig rig_start(const char *name, uint64_t cap)
{
    Rig rig = {.folder = scratch_path(name), .log_path = scratch_text("log", "")};
    disk_space = LONG_MAX;
    rig.log_descriptor = open(rig.log_path, O_WRONLY);
    rig.log = log_open_on(rig.log_descriptor, LOG_LEVEL_INFO, false);
    rig.recorder = recorder_start(rig.folder, cap, rig.log, NULL);
    rig.practice = practice_begin(NULL, 4);
    assert_non_null(rig.recorder);
    return rig;
}

static bool has_logged(Rig *rig, const char *words)
{
    buffer_clear(&rig->logged);
    assert_int_equal(file_read(rig->log_path, 1 << 20, &rig->logged, NULL), HOIST_OK);
    return strstr(buffer_text(&rig->logged), words) != NULL;
}

static void rig_stop(Rig *rig, size_t expected_files)
{
    recorder_stop(rig->recorder);
    log_close(rig->log);
    close(rig->log_descriptor);
    rig->files = recorded_in(rig->folder);
    assert_int_equal(rig->files.gl_pathc, expected_files);
}

static void rig_free(Rig *rig)
{
    globfree(&rig->files);
    buffer_free(&rig->logged);
    practice_end(&rig->practice);
}

static void record_room(Rig *rig, const char *room, HoistTick ticks)
{
    Recording *recording = practice_record(&rig->practice, rig->recorder, room);
    practice_play(&rig->practice, recording, ticks);
    recording_close(recording);
}

static ReplaySummary verified(const Rig *rig, size_t index)
{
    Replay *replay = recorded_verified(rig->files.gl_pathv[index], NULL);
    ReplaySummary summary = *replay_summary(replay);
    replay_close(replay);
    return summary;
}

/* The last tick on disk of the folder's first recording, or -1. */
static int64_t ticks_on_disk(const Rig *rig)
{
    glob_t files = recorded_in(rig->folder);
    Replay *replay = files.gl_pathc > 0 ? replay_open(files.gl_pathv[0], NULL) : NULL;
    int64_t ticks = replay ? (int64_t)replay_summary(replay)->last_tick : -1;
    replay_close(replay);
    globfree(&files);
    return ticks;
}

TEST(everything_that_a_room_reports_comes_back)
{
    Rig rig = rig_start("new/nested/folder", NO_CAP);
    Recording *recording = practice_record(&rig.practice, rig.recorder, "final");
    recording_seat(recording, &(Seat){3, "r\303\251d"});
    practice_play(&rig.practice, recording, 700);
    recording_line(recording, &(Seat){3, "r\303\251d"}, "well played");
    recording_message(recording, "\0\1\2", 3);
    recording_seat(recording, &(Seat){3, "r\303\251d", -4125, "41.25 s", true, 12});
    recording_seat_left(recording, 3);
    practice_play(&rig.practice, recording, 601);
    recording_close(recording);
    rig_stop(&rig, 1);

    Replay *replay = recorded_verified(rig.files.gl_pathv[0], NULL);
    const ReplaySummary *summary = replay_summary(replay);
    ReplayPlayer player = replay_player(replay, 0);
    ReplayLine line = replay_line(replay, 0);
    ReplayMessage message = replay_message(replay, 0);
    assert_contains(rig.files.gl_pathv[0], "-0001-final-yard.replay");
    assert_string_equal(summary->header.room, "final");
    assert_true(summary->closed && summary->last_tick == 1301 && summary->keyframes == 3);
    assert_string_equal(player.seat.label, "41.25 s");
    assert_true(player.seat.score == -4125 && player.seat.away && player.seat.since == 12);
    assert_int_equal(player.until, 700);
    assert_string_equal(line.name, "r\303\251d");
    assert_string_equal(line.text, "well played");
    assert_true(message.tick == 700 && message.size == 3);
    assert_memory_equal(message.data, "\0\1\2", 3);
    assert_false(has_logged(&rig, "recording"));
    replay_close(replay);
    rig_free(&rig);
}

TEST(open_recording_is_on_disk_but_for_half_a_second)
{
    Rig rig = rig_start("live", NO_CAP);
    Recording *recording = practice_record(&rig.practice, rig.recorder, "live");
    practice_play(&rig.practice, recording, 119);
    await(ticks_on_disk(&rig) >= 119 - HOIST_TICK_RATE / 2);
    recording_close(recording);
    rig_stop(&rig, 1);
    rig_free(&rig);
}

TEST(no_name_leads_out_of_the_folder)
{
    const char *const names[] = {"../x", "..", "/x",  "a/b",         "..\\x",
                                 "",     "%n", "-rf", "\xe9\x83\xa8"};
    Rig rig = rig_start("outer/inner", NO_CAP);
    glob_t beside;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        recording_close(recording_open(rig.recorder, names[i], names[i],
                                       rig.practice.map_bytes.data, rig.practice.map_bytes.size,
                                       NULL, rig.practice.world));
    }
    rig_stop(&rig, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ReplaySummary summary = verified(&rig, i);
        assert_string_equal(summary.header.room, names[i]);
    }
    assert_int_equal(glob(scratch_path("outer/*"), 0, NULL, &beside), 0);
    assert_int_equal(beside.gl_pathc, 1);
    globfree(&beside);
    rig_free(&rig);
}

TEST(two_servers_in_one_folder_overwrite_nothing)
{
    Rig rig = rig_start("shared", NO_CAP);
    Recorder *other = recorder_start(rig.folder, NO_CAP, NULL, NULL);
    for (int i = 0; i < 10; i++) {
        recording_close(practice_record(&rig.practice, other, "same"));
        record_room(&rig, "same", 1);
    }
    recorder_stop(other);
    rig_stop(&rig, 20);
    for (size_t i = 0; i < 20; i++) {
        assert_true(verified(&rig, i).closed);
    }
    rig_free(&rig);
}

TEST(folder_that_cannot_be_made_is_an_error_at_the_start)
{
    HoistError error;
    assert_null(recorder_start(scratch_text("file", "x"), NO_CAP, NULL, &error));
    assert_contains(error.message, "/file': Not a directory");
    assert_null(recorder_start("", NO_CAP, NULL, &error));
    assert_contains(error.message, "cannot record into ''");
}

TEST(cap_counts_old_files_and_recording_resumes_once_they_go)
{
    static const char old[6000];
    scratch_folder("capped");
    const char *old_path = scratch_write("capped/old.bin", old, sizeof old);
    Rig rig = rig_start("capped", 10000);

    record_room(&rig, "first", 1000);
    await(has_logged(&rig, "error recording stopped until there is room"));
    assert_contains(buffer_text(&rig.logged), "reached the limit");
    assert_in_range(recorded_total(rig.folder), 3000, 4000);
    assert_null(practice_record(&rig.practice, rig.recorder, "second"));

    assert_int_equal(unlink(old_path), 0);
    await(has_logged(&rig, "new rooms are recorded"));
    record_room(&rig, "third", 60);
    rig_stop(&rig, 2);
    assert_false(verified(&rig, 0).closed);
    assert_true(verified(&rig, 1).closed && verified(&rig, 1).first_tick == 1000);
    rig_free(&rig);
}

TEST(files_deleted_in_time_keep_the_cap_from_being_reached)
{
    static const char old[99000];
    scratch_folder("pruned");
    const char *old_path = scratch_write("pruned/old.bin", old, sizeof old);
    Rig rig = rig_start("pruned", 100000);
    assert_int_equal(unlink(old_path), 0);
    record_room(&rig, "room", 1000);
    rig_stop(&rig, 1);
    assert_true(verified(&rig, 0).closed);
    rig_free(&rig);
}

TEST(full_disk_stops_the_recording_at_a_whole_block)
{
    Rig rig = rig_start("full", NO_CAP);
    disk_space = 3000;
    record_room(&rig, "room", 1000);
    record_room(&rig, "late", 100);
    rig_stop(&rig, 1);
    assert_true(has_logged(&rig, "No space left on device"));
    assert_in_range(verified(&rig, 0).file_size, 2500, 2999);
    assert_in_range(verified(&rig, 0).last_tick, 30, 999);
    rig_free(&rig);
}

TEST(deleted_file_stops_its_own_room_only)
{
    Rig rig = rig_start("deleted", NO_CAP);
    Recording *recording = practice_record(&rig.practice, rig.recorder, "gone");
    await(ticks_on_disk(&rig) == 0);
    glob_t files = recorded_in(rig.folder);
    assert_true(unlink(files.gl_pathv[0]) == 0 && rmdir(rig.folder) == 0);
    globfree(&files);
    practice_play(&rig.practice, recording, 100);
    recording_close(recording);
    record_room(&rig, "next", 100);
    rig_stop(&rig, 1);
    assert_true(has_logged(&rig, "error recording stopped for room 'gone' on yard"));
    assert_true(verified(&rig, 0).closed);
    rig_free(&rig);
}

TEST(stuck_disk_stops_the_recording_and_never_the_room)
{
    static const uint8_t message[HOIST_MAX_MESSAGE];
    Rig rig = rig_start("stuck", 1 << 20);
    disk_stuck = true;
    Recording *recording = practice_record(&rig.practice, rig.recorder, "room");
    practice_play(&rig.practice, recording, 60);
    for (size_t sent = 0; sent <= CHUNK_QUEUE_LIMIT; sent += sizeof message) {
        recording_message(recording, message, sizeof message);
    }
    practice_play(&rig.practice, recording, 60);
    recording_close(recording);
    await(has_logged(&rig, "room 'room' on yard: the disk does not keep up"));
    assert_null(practice_record(&rig.practice, rig.recorder, "late"));
    disk_stuck = false;
    rig_stop(&rig, 1);
    assert_int_equal(verified(&rig, 0).last_tick, 60);
    rig_free(&rig);
}

enum { WORKERS = 4, ROOMS_PER_WORKER = 300 };

typedef struct Worker {
    pthread_t thread;
    Recorder *recorder;
    Practice practice;
} Worker;

static void *record_many_rooms(void *argument)
{
    Worker *worker = argument;
    Practice *practice = &worker->practice;
    Recording *recordings[ROOMS_PER_WORKER];
    for (size_t i = 0; i < ROOMS_PER_WORKER; i++) {
        recordings[i] = practice_record(practice, worker->recorder, "room");
    }
    for (int tick = 0; tick < 100; tick++) {
        practice_step(practice);
        for (size_t i = 0; i < ROOMS_PER_WORKER; i++) {
            recording_frame(recordings[i], practice->encoded.data, practice->encoded.size,
                            practice->world);
        }
    }
    for (size_t i = 0; i < ROOMS_PER_WORKER; i++) {
        recording_close(recordings[i]);
    }
    return NULL;
}

TEST(threads_record_more_rooms_at_once_than_there_are_descriptors)
{
    Rig rig = rig_start("many", NO_CAP);
    Worker workers[WORKERS];
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){128, before.rlim_max}), 0);

    for (size_t i = 0; i < WORKERS; i++) {
        workers[i] =
            (Worker){.recorder = rig.recorder, .practice = practice_begin(NULL, (uint16_t)(i + 1))};
        assert_int_equal(pthread_create(&workers[i].thread, NULL, record_many_rooms, &workers[i]),
                         0);
    }
    for (size_t i = 0; i < WORKERS; i++) {
        pthread_join(workers[i].thread, NULL);
        practice_end(&workers[i].practice);
    }
    rig_stop(&rig, WORKERS * ROOMS_PER_WORKER);
    setrlimit(RLIMIT_NOFILE, &before);
    for (size_t i = 0; i < rig.files.gl_pathc; i++) {
        ReplaySummary summary = verified(&rig, i);
        assert_true(summary.closed && summary.last_tick == 100);
    }
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_that_a_room_reports_comes_back),
        cmocka_unit_test(open_recording_is_on_disk_but_for_half_a_second),
        cmocka_unit_test(no_name_leads_out_of_the_folder),
        cmocka_unit_test(two_servers_in_one_folder_overwrite_nothing),
        cmocka_unit_test(folder_that_cannot_be_made_is_an_error_at_the_start),
        cmocka_unit_test(cap_counts_old_files_and_recording_resumes_once_they_go),
        cmocka_unit_test(files_deleted_in_time_keep_the_cap_from_being_reached),
        cmocka_unit_test(full_disk_stops_the_recording_at_a_whole_block),
        cmocka_unit_test(deleted_file_stops_its_own_room_only),
        cmocka_unit_test(stuck_disk_stops_the_recording_and_never_the_room),
        cmocka_unit_test(threads_record_more_rooms_at_once_than_there_are_descriptors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
