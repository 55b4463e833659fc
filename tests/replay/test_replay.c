/* Reading, playing and verifying, on files that the tests put together. */
#include "shared/replay/blocks.h"
#include "shared/replay/playback.h"
#include "shared/replay/verify.h"
#include "tests/replay/practice.h"
#include "tests/replay/recorded.h"
#include "tests/support/check.h"

/* A recording in the making. */
typedef struct Take {
    Practice practice;
    Buffer sections, file;
    Replay *replay;
    HoistError error;
} Take;

static void drift(HoistStep *step, HoistBody *body)
{
    hoist_step_steer(step, body);
    body->vars[0] += hoist_world_tick(hoist_step_world(step)) >= 100;
}

static const HoistRules drifting = {sizeof(HoistRules), "drift", 2, drift};

static Take take_begin(const HoistRules *rules)
{
    Take take = {.practice = practice_begin(rules, 3)};
    practice_put_opening(&take.practice, &take.sections);
    return take;
}

static void play(Take *take, HoistTick ticks)
{
    practice_put_frames(&take->practice, &take->sections, ticks);
}

static void put_keyframe(Take *take)
{
    section_put_keyframe(&take->sections, take->practice.world);
}

static void end_block(Take *take)
{
    recorded_add_block(&take->file, &take->sections);
}

static Replay *open_first(Take *take, size_t size)
{
    replay_close(take->replay);
    return take->replay = recorded_open(&take->file, size, &take->error);
}

static Replay *open_take(Take *take)
{
    if (take->sections.size > 0) {
        end_block(take);
    }
    return open_first(take, take->file.size);
}

static int verify(Take *take, const HoistRules *rules)
{
    return open_take(take) ? replay_verify(take->replay, rules, &take->error) : take->error.code;
}

static void take_end(Take *take)
{
    replay_close(take->replay);
    buffer_free(&take->file);
    practice_end(&take->practice);
}

static void assert_refused(Take *take, int code, const char *words)
{
    assert_int_equal(verify(take, NULL), code);
    assert_contains(take->error.message, "test.replay: ");
    assert_contains(take->error.message, words);
    take_end(take);
}

TEST(seeking_gives_the_world_and_seats_that_playing_did)
{
    enum { TICKS = 500 };
    uint64_t hashes[TICKS + 1];
    Take take = take_begin(NULL);
    Random random = {7};

    for (int32_t tick = 0; tick <= TICKS; tick++) {
        play(&take, tick > 0);
        hashes[tick] = hoist_world_hash(take.practice.world);
        if (tick % 64 == 0) {
            put_keyframe(&take);
        }
        if (tick >= 50 && tick < 400 && tick % 10 == 0) {
            section_put_seat(&take.sections, &(Seat){2, "red", .score = tick / 10});
        } else if (tick == 400) {
            section_put_left(&take.sections, 2);
        }
    }
    assert_int_equal(verify(&take, NULL), HOIST_OK);
    Playback *playback = playback_create(take.replay, NULL, NULL);
    for (int i = 0; i < 400; i++) {
        HoistTick wanted = (HoistTick)random_between(&random, 0, TICKS + 20);
        assert_int_equal(playback_seek(playback, wanted, NULL), HOIST_OK);
        assert_int_equal(playback_step(playback, NULL), HOIST_OK);
        HoistTick tick = MIN(wanted + 1, TICKS);
        const Seat *seat = playback_seat(playback, 2);
        assert_int_equal(hoist_world_hash(playback_world(playback)), hashes[tick]);
        assert_int_equal(seat ? (HoistTick)seat->score : 0,
                         tick >= 50 && tick < 400 ? tick / 10 : 0);
    }
    assert_null(playback_seat(playback, -1));
    playback_destroy(playback);
    take_end(&take);
}

TEST(seeking_does_not_run_what_lies_before_the_keyframe)
{
    Take take = take_begin(NULL);
    practice_step(&take.practice);
    section_put_frame(&take.sections, (const uint8_t *)"\xc1", 1, take.practice.world);
    put_keyframe(&take);
    play(&take, 5);

    Playback *playback = playback_create(open_take(&take), NULL, NULL);
    assert_int_equal(playback_seek(playback, 4, NULL), HOIST_OK);
    playback_destroy(playback);
    assert_refused(&take, HOIST_ERROR_FORMAT, "the frame for tick 1 is malformed");
}

TEST(seat_that_changes_hands_is_two_players_and_chat_keeps_its_speaker)
{
    Take take = take_begin(NULL);
    section_put_seat(&take.sections, &(Seat){0, "red"});
    play(&take, 10);
    section_put_text(&take.sections, &(Seat){0, "red"}, "first");
    section_put_seat(&take.sections, &(Seat){0, "red", -5, "5 s"});
    section_put_left(&take.sections, 0);
    play(&take, 10);
    section_put_seat(&take.sections, &(Seat){0, "blue"});
    section_put_text(&take.sections, &(Seat){9, "elsewhere"}, "second");
    section_put_text(&take.sections, NULL, "notice");
    play(&take, 10);

    const Replay *replay = open_take(&take);
    ReplayPlayer red = replay_player(replay, 0);
    ReplayPlayer blue = replay_player(replay, 1);
    ReplayLine lines[] = {replay_line(replay, 0), replay_line(replay, 1), replay_line(replay, 2)};
    assert_int_equal(replay_summary(replay)->players, 2);
    assert_true(red.joined == 0 && red.until == 10 && red.seat.score == -5);
    assert_true(blue.joined == 20 && blue.until == 30 && blue.seat.score == 0);
    assert_string_equal(lines[0].name, "red");
    assert_string_equal(lines[1].name, "elsewhere");
    assert_true(lines[2].seat == -1 && lines[2].tick == 20 && !lines[2].name[0]);
    assert_int_equal(replay_lines_until(replay, 9), 0);
    assert_int_equal(replay_lines_until(replay, 19), 1);
    assert_int_equal(replay_lines_until(replay, 20), 3);
    take_end(&take);
}

/* Blocks end at ticks 0, 20 and 40, and `ends` gets their offsets. */
static Take three_blocks(size_t ends[3])
{
    Take take = take_begin(NULL);
    for (size_t i = 0; i < 3; i++) {
        play(&take, i > 0 ? 20 : 0);
        if (i == 2) {
            section_put_bytes(&take.sections, SECTION_END, NULL, 0);
        }
        end_block(&take);
        ends[i] = take.file.size;
    }
    return take;
}

TEST(file_cut_anywhere_opens_up_to_its_last_whole_block)
{
    size_t ends[3];
    Take take = three_blocks(ends);
    for (size_t size = 8; size < ends[0]; size++) {
        assert_null(open_first(&take, size));
        assert_contains(take.error.message, "cut short");
    }
    for (size_t size = ends[0]; size <= ends[2]; size++) {
        assert_non_null(open_first(&take, size));
        const ReplaySummary *summary = replay_summary(take.replay);
        assert_int_equal(summary->last_tick, size == ends[2] ? 40 : size >= ends[1] ? 20 : 0);
        assert_int_equal(summary->closed, size == ends[2]);
        assert_int_equal(replay_verify(take.replay, NULL, NULL), HOIST_OK);
    }
    take_end(&take);
}

TEST(any_changed_byte_is_found_and_placed_and_what_comes_before_is_kept)
{
    size_t ends[3];
    Take take = three_blocks(ends);
    for (size_t at = 0; at < take.file.size; at++) {
        take.file.data[at] ^= 0x10;
        assert_int_not_equal(verify(&take, NULL), HOIST_OK);
        take.file.data[at] ^= 0x10;
        if (at >= ends[0]) {
            char place[40];
            bool in_last = at >= ends[1];
            snprintf(place, sizeof place, "damaged in bytes %zu to", ends[in_last]);
            assert_contains(take.error.message, place);
            assert_contains(take.error.message, in_last ? "up to tick 20" : "up to tick 0");
            assert_int_equal(replay_summary(take.replay)->last_tick, in_last ? 20 : 0);
        }
    }
    take_end(&take);
}

TEST(bytes_after_the_end_are_damage)
{
    size_t ends[3];
    Take take = three_blocks(ends);
    buffer_append(&take.file, "\n", 1);
    assert_refused(&take, HOIST_ERROR_FORMAT, "follows the end");
}

TEST(lost_frames_are_found)
{
    Take take = take_begin(NULL);
    play(&take, 10);
    practice_step(&take.practice);
    play(&take, 10);
    assert_int_equal(verify(&take, NULL), HOIST_ERROR_FORMAT);
    assert_contains(take.error.message, "at tick 11 the simulation has the hash");
    put_keyframe(&take);
    assert_refused(&take, HOIST_ERROR_FORMAT, "frames are missing");
}

TEST(game_verifies_with_its_own_rules_only)
{
    HoistRules older = drifting;
    Take take = take_begin(&drifting);
    older.version = 1;
    play(&take, 200);
    assert_int_equal(verify(&take, &drifting), HOIST_OK);
    assert_int_equal(verify(&take, &older), HOIST_ERROR_VERSION);
    assert_refused(&take, HOIST_ERROR_VERSION,
                   "the game 'drift' version 2, and this program has the rules of 'default'");
}

TEST(rules_changed_under_one_version_show_the_tick_and_the_field)
{
    HoistRules changed = drifting;
    HoistTick first = 0;
    Take take = take_begin(&drifting);
    char words[40];
    changed.steer = NULL;
    while (!first) {
        play(&take, 1);
        bool drifted = hoist_world_body(take.practice.world, 0)->vars[0] != 0;
        first = drifted ? hoist_world_tick(take.practice.world) : 0;
    }
    play(&take, 200 - first);
    put_keyframe(&take);
    assert_int_equal(verify(&take, &changed), HOIST_ERROR_FORMAT);
    snprintf(words, sizeof words, "at tick %u the simulation", first);
    assert_contains(take.error.message, words);
    assert_contains(take.error.message, "keyframe at tick 200");
    assert_contains(take.error.message, "var");
    take_end(&take);
}

TEST(keyframe_of_another_world_is_found)
{
    Take take = take_begin(NULL);
    Practice other = practice_begin(NULL, 2);
    play(&take, 5);
    practice_play(&other, NULL, 5);
    section_put_keyframe(&take.sections, other.world);
    practice_end(&other);
    assert_refused(&take, HOIST_ERROR_FORMAT, "keyframe at tick 5");
}

TEST(later_physics_is_named_and_can_still_be_summed_up)
{
    Take take = {.practice = practice_begin(NULL, 1)};
    ReplayHeader header = {99, 1, "default", .release = "9.0.0"};
    section_put_header(&take.sections, &header);
    section_put_bytes(&take.sections, SECTION_MAP, "new", 3);
    section_put_keyframe(&take.sections, take.practice.world);
    play(&take, 7);
    assert_int_equal(replay_summary(open_take(&take))->last_tick, 7);
    assert_refused(&take, HOIST_ERROR_VERSION, "Hoist 9.0.0 recorded this with physics version 99");
}

TEST(later_format_is_named)
{
    Take take = take_begin(NULL);
    end_block(&take);
    take.file.data[8] = 2;
    assert_refused(&take, HOIST_ERROR_VERSION, "in format 2");
}

TEST(unknown_sections_and_fields_are_skipped)
{
    Take take = take_begin(NULL);
    play(&take, 3);
    section_put_bytes(&take.sections, (SectionTag)15, "slopes", 6);
    section_put_bytes(&take.sections, SECTION_TEXT, "\x01\x00\x02hi and more", 14);
    play(&take, 3);
    assert_int_equal(verify(&take, NULL), HOIST_OK);
    ReplayLine line = replay_line(take.replay, 0);
    assert_string_equal(line.text, "hi");
    take_end(&take);
}

TEST(seat_out_of_range_is_damage)
{
    Take take = take_begin(NULL);
    section_put_seat(&take.sections, &(Seat){HOIST_MAX_SEATS, "red"});
    assert_refused(&take, HOIST_ERROR_FORMAT, "a section is malformed");
}

TEST(frames_without_an_opening_are_refused)
{
    Take take = {.practice = practice_begin(NULL, 1)};
    play(&take, 3);
    assert_refused(&take, HOIST_ERROR_FORMAT, "the opening is incomplete");
}

TEST(other_files_are_called_what_they_are)
{
    const char *const cases[][2] = {
        {"[map]\nname = First steps\n", "not a Hoist recording"},
        {"\x1f\x8b\x08", "compressed"},
        {"\x89HOIST\n\x01...", "copied as text"},
        {"\xef\xbf\xbdHOIST\r\n\x01...", "copied as text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Take take = {0};
        buffer_append(&take.file, cases[i][0], strlen(cases[i][0]));
        assert_refused(&take, HOIST_ERROR_FORMAT, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_gives_the_world_and_seats_that_playing_did),
        cmocka_unit_test(seeking_does_not_run_what_lies_before_the_keyframe),
        cmocka_unit_test(seat_that_changes_hands_is_two_players_and_chat_keeps_its_speaker),
        cmocka_unit_test(file_cut_anywhere_opens_up_to_its_last_whole_block),
        cmocka_unit_test(any_changed_byte_is_found_and_placed_and_what_comes_before_is_kept),
        cmocka_unit_test(bytes_after_the_end_are_damage),
        cmocka_unit_test(lost_frames_are_found),
        cmocka_unit_test(game_verifies_with_its_own_rules_only),
        cmocka_unit_test(rules_changed_under_one_version_show_the_tick_and_the_field),
        cmocka_unit_test(keyframe_of_another_world_is_found),
        cmocka_unit_test(later_physics_is_named_and_can_still_be_summed_up),
        cmocka_unit_test(later_format_is_named),
        cmocka_unit_test(unknown_sections_and_fields_are_skipped),
        cmocka_unit_test(seat_out_of_range_is_damage),
        cmocka_unit_test(frames_without_an_opening_are_refused),
        cmocka_unit_test(other_files_are_called_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
