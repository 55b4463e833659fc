#include "server/metrics/metrics.h"
#include "tests/support/check.h"

enum { WORKERS = 2 };

static const Metrics *of_worker(void *user, size_t worker)
{
    return worker < WORKERS ? (const Metrics *)user + worker : NULL;
}

TEST(a_duration_at_a_bound_counts_in_that_bucket)
{
    for (size_t i = 0; i < HISTOGRAM_BOUNDS; i++) {
        Histogram histogram = {0};
        histogram_add(&histogram, histogram_bounds[i]);
        histogram_add(&histogram, histogram_bounds[i] + 1);
        assert_int_equal(metric_get(&histogram.counts[i]), 1);
        assert_int_equal(metric_get(&histogram.counts[i + 1]), 1);
    }
}

TEST(histograms_are_cumulative_and_in_seconds)
{
    Metrics metrics[WORKERS] = {0};
    Buffer out = {0};
    metrics_count_lateness(&metrics[1], 0, -40, 0);
    metrics_count_lateness(&metrics[1], 0, 16667, 0);
    metrics_count_lateness(&metrics[1], 0, 16668, 0);
    metrics_count_lateness(&metrics[1], 0, 10 * SECOND, 0);
    metrics_render(&out, of_worker, metrics, false);

    const char *text = buffer_text(&out);
    assert_contains(text, "\nhoist_tick_lateness_seconds_bucket{worker=\"1\",le=\"0.000025\"} 1\n");
    assert_contains(text, "\nhoist_tick_lateness_seconds_bucket{worker=\"1\",le=\"0.016667\"} 2\n");
    assert_contains(text, "\nhoist_tick_lateness_seconds_bucket{worker=\"1\",le=\"1\"} 3\n");
    assert_contains(text, "\nhoist_tick_lateness_seconds_bucket{worker=\"1\",le=\"+Inf\"} 4\n");
    assert_contains(text, "\nhoist_tick_lateness_seconds_sum{worker=\"1\"} 10.033335\n");
    assert_contains(text, "\nhoist_tick_lateness_seconds_count{worker=\"1\"} 4\n");
    assert_contains(text, "\nhoist_tick_lateness_seconds_sum{worker=\"0\"} 0\n");
    buffer_free(&out);
}

TEST(every_tick_of_a_stall_is_in_the_lateness)
{
    Metrics metrics[WORKERS] = {0};
    Buffer out = {0};
    metrics_count_lateness(&metrics[0], 0, 3 * SECOND + 500, 180);
    for (int i = 0; i < 299; i++) {
        metrics_count_lateness(&metrics[0], 0, 500, 0);
    }
    metrics_render(&out, of_worker, metrics, false);

    const char *text = buffer_text(&out);
    assert_contains(text, "lateness_seconds_bucket{worker=\"0\",le=\"0.016667\"} 299\n");
    assert_contains(text, "lateness_seconds_bucket{worker=\"0\",le=\"1\"} 358\n");
    assert_contains(text, "lateness_seconds_bucket{worker=\"0\",le=\"2.5\"} 448\n");
    assert_contains(text, "lateness_seconds_bucket{worker=\"0\",le=\"5\"} 480\n");
    assert_contains(text, "lateness_seconds_count{worker=\"0\"} 480\n");
    assert_contains(text, "\nhoist_skipped_ticks_total{worker=\"0\"} 180\n");
    buffer_free(&out);
}

TEST(each_worker_and_each_reason_has_its_own_series)
{
    Metrics metrics[WORKERS] = {0};
    Buffer out = {0};
    metric_set(&metrics[0].players, 5);
    metric_add(&metrics[0].players, -2);
    metric_add(&metrics[1].bytes_out, INT64_C(1) << 40);
    metric_add(&metrics[1].refusals[HOIST_REASON_TOO_LARGE], 7);
    metrics_render(&out, of_worker, metrics, true);

    const char *text = buffer_text(&out);
    assert_contains(text, "# TYPE hoist_players gauge\nhoist_players{worker=\"0\"} 3\n"
                          "hoist_players{worker=\"1\"} 0\n");
    assert_contains(text, "\nhoist_sent_bytes_total{worker=\"1\"} 1099511627776\n");
    assert_contains(text, "\nhoist_refusals_total{worker=\"1\",reason=\"too_large\"} 7\n");
    assert_contains(text, "\nhoist_draining 1\n");
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_duration_at_a_bound_counts_in_that_bucket),
        cmocka_unit_test(histograms_are_cumulative_and_in_seconds),
        cmocka_unit_test(every_tick_of_a_stall_is_in_the_lateness),
        cmocka_unit_test(each_worker_and_each_reason_has_its_own_series),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
