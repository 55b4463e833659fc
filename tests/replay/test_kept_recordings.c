/* The recordings in recordings/ came from a real server, and every later Hoist must verify them.
 * If this fails, the change is wrong: never record them again. */
#include "replay/playback.h"
#include "replay/recorded.h"
#include "support/check.h"

static glob_t kept(void)
{
    glob_t files = recorded_in(SOURCE_DIR "/tests/replay/recordings");
    assert_true(files.gl_pathc > 0);
    return files;
}

TEST(every_kept_recording_verifies_to_its_end)
{
    glob_t files = kept();
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Replay *replay = recorded_verified(files.gl_pathv[i], NULL);
        assert_true(replay_summary(replay)->closed);
        replay_close(replay);
    }
    globfree(&files);
}

/* That is what makes it worth keeping. */
TEST(first_one_has_riding_crumbling_deaths_scores_and_chat)
{
    glob_t files = kept();
    Replay *replay = recorded_verified(files.gl_pathv[0], NULL);
    Playback *playback = playback_create(replay, NULL, NULL);
    const HoistWorld *world = playback_world(playback);
    bool rode = false, crumbled = false, died = false, scored = false;

    while (hoist_world_tick(world) < replay_summary(replay)->last_tick) {
        assert_int_equal(playback_step(playback, NULL), HOIST_OK);
        const HoistBody *body;
        for (size_t i = 0; (body = hoist_world_body_at(world, i)); i++) {
            const Seat *seat = playback_seat(playback, body->id);
            rode |= body->support == HOIST_SUPPORT_PLATFORM;
            died |= body->deaths > 0;
            scored |= seat && seat->label[0];
        }
        crumbled |= !hoist_world_platform(world, 1, &(HoistBox){0});
    }
    assert_true(rode && crumbled && died && scored);
    assert_int_equal(replay_summary(replay)->players, 3);
    ReplayLine line = replay_line(replay, 0);
    assert_string_equal(line.name, "red");
    assert_string_equal(line.text, "mind the bridge");
    playback_destroy(playback);
    replay_close(replay);
    globfree(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kept_recording_verifies_to_its_end),
        cmocka_unit_test(first_one_has_riding_crumbling_deaths_scores_and_chat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
