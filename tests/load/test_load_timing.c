/* What the load generator makes of a server's answers and of its silences, on a clock of the test's
 * own. */
#include <math.h>

#include "client/load/figures.h"
#include "client/load/server_stats.h"
#include "client/load/stopwatch.h"
#include "server/lobby/stats.h"
#include "tests/support/check.h"

enum { WORKERS = 2 };

static const HoistTime tick = SECOND / HOIST_TICK_RATE, snapshot_interval = 50 * MILLISECOND;

static double timing(const Tally *tally, Timing which, Rank rank)
{
    return figures_of(tally).timings[which][rank];
}

static double figure(const Tally *tally, Figure which)
{
    return figures_of(tally).values[which];
}

TEST(a_stall_adds_what_its_waits_would_one_by_one)
{
    Spread at_once = {0};
    Spread singly = {0};
    for (HoistTime wait = 7 * SECOND + 3; wait > 40; wait -= 17) {
        spread_add(&singly, wait, 1);
    }
    assert_int_equal(spread_add_stall(&at_once, 7 * SECOND + 3, 17, 40), spread_count(&singly));
    assert_memory_equal(&at_once, &singly, sizeof singly);
}

/* The workers' own metrics and the server's own encoder, and a reader that reads them. */
typedef struct Rig {
    WorkerSummary summaries[WORKERS];
    HoistTime now;
    StatsReader reader;
    Tally tally;
} Rig;

static void ask(Rig *rig)
{
    SharedState shared = {.settings.network.workers = WORKERS, .summaries = rig->summaries};
    Buffer answer = {0};
    stats_encode(&shared, rig->now, &answer);
    stats_reader_take(&rig->reader, bytes_of(&answer), &rig->tally);
    buffer_free(&answer);
}

/* The first so many workers run their ticks, half a millisecond late. */
static void run_ticks(Rig *rig, size_t workers, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        rig->now += tick;
        for (size_t worker = 0; worker < workers; worker++) {
            metric_set(&rig->summaries[worker].metrics.rooms, 1);
            metrics_count_lateness(&rig->summaries[worker].metrics, rig->now - 500, rig->now, 0);
        }
    }
    ask(rig);
}

static void assert_three_seconds_of_eight_were_frozen(const Tally *tally, Timing which)
{
    assert_in_range(timing(tally, which, RANK_90), 2100, 2500);
    assert_in_range(timing(tally, which, RANK_99), 2900, 3100);
    assert_in_range(timing(tally, which, RANK_MAX), 2900, 3100);
}

TEST(every_tick_of_a_freeze_is_late)
{
    Rig rig = {0};
    run_ticks(&rig, 1, 10);
    run_ticks(&rig, 1, 100);
    metrics_count_lateness(&rig.summaries[0].metrics, rig.now, rig.now + 3 * SECOND, 180);
    rig.now += 3 * SECOND;
    run_ticks(&rig, 1, 199);
    stats_reader_stop(&rig.reader, 0, &rig.tally);
    assert_three_seconds_of_eight_were_frozen(&rig.tally, TIMING_TICK_LATENESS);
    assert_true(timing(&rig.tally, TIMING_TICK_LATENESS, RANK_50) == 0.5);
    assert_true(figure(&rig.tally, FIGURE_SERVER_TICKS) == 300);
    assert_true(figure(&rig.tally, FIGURE_SKIPPED_TICKS) == 180);
    assert_true(figure(&rig.tally, FIGURE_ON_TIME) == 100.0 * 299 / 480);
    stats_reader_free(&rig.reader);
}

TEST(a_freeze_that_outlasts_the_play_counts_for_each_worker_and_only_once)
{
    Rig rig = {0};
    run_ticks(&rig, WORKERS, 10);
    run_ticks(&rig, WORKERS, 300);
    stats_reader_stop(&rig.reader, 3 * SECOND, &rig.tally);
    run_ticks(&rig, WORKERS, 1000);
    assert_three_seconds_of_eight_were_frozen(&rig.tally, TIMING_TICK_LATENESS);
    assert_in_range(figure(&rig.tally, FIGURE_ON_TIME), 62, 62);
    stats_reader_free(&rig.reader);
}

TEST(a_frozen_worker_counts_while_another_answers)
{
    Rig rig = {0};
    run_ticks(&rig, WORKERS, 10);
    run_ticks(&rig, WORKERS, 300);
    run_ticks(&rig, 1, 180);
    stats_reader_stop(&rig.reader, 0, &rig.tally);
    assert_in_range(timing(&rig.tally, TIMING_TICK_LATENESS, RANK_MAX), 2900, 3100);
    assert_in_range(figure(&rig.tally, FIGURE_ON_TIME), 81, 81);
    stats_reader_free(&rig.reader);
}

TEST(a_worker_whose_rooms_have_closed_owes_no_ticks)
{
    Rig rig = {0};
    run_ticks(&rig, WORKERS, 10);
    metric_set(&rig.summaries[1].metrics.rooms, 0);
    run_ticks(&rig, 1, 180);
    stats_reader_stop(&rig.reader, 0, &rig.tally);
    assert_true(figure(&rig.tally, FIGURE_ON_TIME) == 100);
    stats_reader_free(&rig.reader);
}

/* Ticks that were up to 1 ms late, up to a tick, and more; then skipped ticks and late inputs. */
static void answer_with(Rig *rig, const int64_t totals[5], size_t cut)
{
    Buffer bytes = {0};
    pack_array(&bytes, 7);
    pack_array(&bytes, 2);
    pack_int(&bytes, 1000);
    pack_int(&bytes, 16667);
    pack_array(&bytes, 3);
    for (size_t i = 0; i < 5; i++) {
        pack_int(&bytes, totals[i]);
    }
    pack_array(&bytes, 3); /* the skipped ticks were all over a tick late */
    pack_int(&bytes, 0);
    pack_int(&bytes, 0);
    pack_int(&bytes, totals[3]);
    pack_int(&bytes, SECOND);
    pack_array(&bytes, 0);
    stats_reader_take(&rig->reader, (Bytes){bytes.data, bytes.size - cut}, &rig->tally);
    buffer_free(&bytes);
}

TEST(only_what_is_new_in_the_servers_totals_counts)
{
    Rig rig = {0};
    assert_true(isnan(figure(&rig.tally, FIGURE_SKIPPED_TICKS)));
    answer_with(&rig, (int64_t[]){5000, 500, 50, 5, 7}, 0);
    answer_with(&rig, (int64_t[]){5080, 510, 52, 13, 10}, 0);
    answer_with(&rig, (int64_t[]){5040, 505, 51, 13, 10}, 0);
    answer_with(&rig, (int64_t[]){9999, 999, 99, 99, 99}, 1);
    answer_with(&rig, (int64_t[]){9999, 999, 99, 99, -1}, 0);
    assert_true(figure(&rig.tally, FIGURE_SERVER_TICKS) == 92);
    assert_true(figure(&rig.tally, FIGURE_ON_TIME) == 90);
    assert_true(figure(&rig.tally, FIGURE_LATE_INPUTS) == 3);
    assert_true(timing(&rig.tally, TIMING_TICK_LATENESS, RANK_50) == 1);
    assert_true(timing(&rig.tally, TIMING_TICK_LATENESS, RANK_90) == 17);
    stats_reader_free(&rig.reader);
}

typedef struct Link {
    HoistTime round_trip;
    int input_ticks;
    int cut_from, cut_until; /* in ticks */
    bool only_uplink;        /* snapshots still come while it is cut */
    bool takes_no_more;      /* afterwards it hears packets, and acknowledges no ticks */
} Link;

static bool is_cut(Link link, int at)
{
    return at >= link.cut_from && at < link.cut_until;
}

/* Eight seconds of a client's traffic, with a snapshot on every third tick. */
static void play(Link link, Tally *tally)
{
    Answers answers = {.round_trip = link.round_trip};
    Stopwatch watch = stopwatch_start(answers, snapshot_interval, link.input_ticks * tick, SECOND);
    HoistTime now = 0;
    for (int at = 1; at <= 8 * HOIST_TICK_RATE; at++) {
        now = SECOND + at * SECOND / HOIST_TICK_RATE;
        int sent = at - (int)(link.round_trip / tick) - 1;
        if (sent > 0 && sent % link.input_ticks == 0 && !is_cut(link, at)) {
            answers.heard++;
            answers.acknowledged += !link.takes_no_more || at < link.cut_from;
        }
        answers.snapshots += at % 3 == 0 && (link.only_uplink || !is_cut(link, at));
        stopwatch_hear(&watch, answers, now, tally);
        if (at % link.input_ticks == 0) {
            stopwatch_sent(&watch, now);
        }
    }
    stopwatch_stop(&watch, now, tally);
    stopwatch_stop(&watch, now + 60 * SECOND, tally);
}

TEST(a_steady_link_shows_no_stall_at_any_rate_or_distance)
{
    for (int input_ticks = 1; input_ticks <= 30; input_ticks++) {
        for (HoistTime milliseconds = 10; milliseconds <= 1000; milliseconds += 110) {
            Tally tally = {0};
            play((Link){milliseconds * MILLISECOND, input_ticks}, &tally);
            assert_int_equal(timing(&tally, TIMING_ROUND_TRIP, RANK_MAX), milliseconds);
            assert_int_equal(timing(&tally, TIMING_SNAPSHOT_GAP, RANK_MAX), 50);
        }
    }
}

TEST(a_freeze_weighs_as_long_as_it_lasted_also_at_the_start_or_the_end)
{
    const int freezes[][2] = {{120, 300}, {0, 180}, {301, 9999}};
    for (size_t i = 0; i < COUNT_OF(freezes); i++) {
        Tally tally = {0};
        play((Link){10 * MILLISECOND, 2, freezes[i][0], freezes[i][1]}, &tally);
        assert_three_seconds_of_eight_were_frozen(&tally, TIMING_ROUND_TRIP);
        assert_three_seconds_of_eight_were_frozen(&tally, TIMING_SNAPSHOT_GAP);
        assert_true(timing(&tally, TIMING_ROUND_TRIP, RANK_50) == 10);
        assert_true(timing(&tally, TIMING_SNAPSHOT_GAP, RANK_50) == 50);
    }
}

TEST(packets_that_go_unanswered_count_although_snapshots_come)
{
    Tally tally = {0};
    play((Link){10 * MILLISECOND, 2, 120, 300, .only_uplink = true}, &tally);
    assert_three_seconds_of_eight_were_frozen(&tally, TIMING_ROUND_TRIP);
    assert_true(timing(&tally, TIMING_SNAPSHOT_GAP, RANK_MAX) == 50);
}

TEST(answers_that_acknowledge_no_ticks_keep_their_weight)
{
    Tally tally = {0};
    play((Link){10 * MILLISECOND, 2, 60, 240, .takes_no_more = true}, &tally);
    assert_three_seconds_of_eight_were_frozen(&tally, TIMING_ROUND_TRIP);
    assert_true(timing(&tally, TIMING_ROUND_TRIP, RANK_50) == 10);
}

TEST(an_answer_that_beats_the_estimate_leaves_no_packet_waiting)
{
    Tally tally = {0};
    Answers answers = {.round_trip = 170 * MILLISECOND};
    Stopwatch watch = stopwatch_start(answers, snapshot_interval, SECOND / 2, SECOND);
    for (HoistTime now = SECOND; now < 3 * SECOND; now += SECOND / 2) {
        stopwatch_sent(&watch, now);
        answers.snapshots = answers.acknowledged = ++answers.heard;
        stopwatch_hear(&watch, answers, now + 160 * MILLISECOND, &tally);
    }
    assert_true(timing(&tally, TIMING_ROUND_TRIP, RANK_MAX) == 170);
}

TEST(a_freeze_adds_to_the_round_trip_of_a_distant_server)
{
    Tally tally = {0};
    play((Link){300 * MILLISECOND, 2, 120, 138}, &tally);
    assert_in_range(timing(&tally, TIMING_ROUND_TRIP, RANK_MAX), 530, 650);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stall_adds_what_its_waits_would_one_by_one),
        cmocka_unit_test(every_tick_of_a_freeze_is_late),
        cmocka_unit_test(a_freeze_that_outlasts_the_play_counts_for_each_worker_and_only_once),
        cmocka_unit_test(a_frozen_worker_counts_while_another_answers),
        cmocka_unit_test(a_worker_whose_rooms_have_closed_owes_no_ticks),
        cmocka_unit_test(only_what_is_new_in_the_servers_totals_counts),
        cmocka_unit_test(a_steady_link_shows_no_stall_at_any_rate_or_distance),
        cmocka_unit_test(a_freeze_weighs_as_long_as_it_lasted_also_at_the_start_or_the_end),
        cmocka_unit_test(packets_that_go_unanswered_count_although_snapshots_come),
        cmocka_unit_test(answers_that_acknowledge_no_ticks_keep_their_weight),
        cmocka_unit_test(an_answer_that_beats_the_estimate_leaves_no_packet_waiting),
        cmocka_unit_test(a_freeze_adds_to_the_round_trip_of_a_distant_server),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
