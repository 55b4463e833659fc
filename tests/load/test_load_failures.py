#!/usr/bin/python3
"""`hoist load` when the server, the generator or the command line is at fault."""
import signal
import socket
import time
import types
import unittest

from loading import (FAULTY_SERVER, HOIST, LoadTest, check_not_starved, kinds_of,
                     repeated_if_starved, run, wait_for)


class Failing(LoadTest):
    def test_a_desync_fails_the_run(self):
        server = self.serve(program=FAULTY_SERVER, FAULT="desync")
        load = self.play(server, "--clients 4")
        wait_for(lambda: server.metric("desyncs_total") > 1)
        report = self.interrupt(load)
        self.assertGreater(report["desyncs"], 0)
        self.assertIn("desyncs", kinds_of(report))
        self.assertRegex("".join(load.err), r"desyncs?: Desync at tick \d+")

    @repeated_if_starved
    def test_a_failed_join_fails_the_run_and_the_others_are_still_measured(self):
        load = self.start(self.serve("--max-clients", "5"), "--clients 8 --seconds 1")
        report = self.finish(load, 1)
        check_not_starved(load.output())
        self.assertEqual((report["clients_joined"], report["failed_joins"]), (5, 3))
        self.assertIn("only 5 of 8 joined\n", load.err)
        self.assertIn("3 failed joins: ", load.output())
        self.assertGreaterEqual(report["seconds"], 1)

    def test_a_server_that_stops_fails_the_run_at_once(self):
        server = self.serve()
        load = self.play(server, "--clients 5")
        server.stop()
        report = self.finish(load, 1)
        self.assertEqual((report["verdict"], report["clients_playing"]), ("failed", 0))
        self.assertGreaterEqual(report["disconnects"], 5)

    def test_late_ticks_fail_the_run(self):
        server = self.serve(program=FAULTY_SERVER, FAULT="slow")
        load = self.start(server, "--clients 1 --seconds 2 --html report.html", lateness=())
        report = self.finish(load, 1)
        self.assertLess(report["ticks_on_time_percent"], 50)
        self.assertEqual(report["verdict"], "failed")
        for text in (load.output(), (self.folder / "report.html").read_text()):
            self.assertRegex(text, r"ticks_on_time_percent was [\d.]+, and must be at least 99")

    def test_each_threshold_is_judged_and_one_that_was_not_measured_fails(self):
        load = self.start(self.serve(), "--clients 2 --seconds 1 --threshold clients_joined==2 "
                                        "--threshold seconds<500ms --threshold reconnect_ms.max>=0")
        report = self.finish(load, 1)
        self.assertEqual([threshold["met"] for threshold in report["thresholds"][1:]],
                         [True, False, False])
        self.assertIn("reconnect_ms.max was not measured", load.output())

    def freeze(self, server, seconds=1.2):
        server.signal(signal.SIGSTOP)
        self.addCleanup(server.signal, signal.SIGCONT)
        time.sleep(seconds)

    def assert_shows_the_freeze(self, report):
        """The freeze is over a fiftieth of any run that the test has the patience for."""
        self.assertLess(report["ticks_on_time_percent"], 99)
        for key in ("tick_lateness_ms", "round_trip_ms", "snapshot_gap_ms"):
            self.assertGreater(report[key]["p99"], 500, key)
            self.assertLess(report[key]["max"], 2000 * report["timeline"][-1]["time"], key)

    def test_a_freeze_shows_in_every_timing_and_in_the_servers_metrics(self):
        server = self.serve()
        load = self.play(server, "--clients 2")
        self.freeze(server)
        server.signal(signal.SIGCONT)
        report = self.interrupt(load)
        self.assert_shows_the_freeze(report)
        buckets = [server.metric("tick_lateness_seconds_bucket", f'le="{bound}"')
                   for bound in ("0.2", ".Inf")]
        self.assertGreater(buckets[1] - buckets[0], 30)

    @repeated_if_starved
    def test_a_stall_of_the_server_breaks_none_of_64_connections(self):
        server = self.serve()
        load = self.play(server, "--clients 64 --verify 0")
        self.freeze(server, seconds=1.5)
        server.signal(signal.SIGCONT)
        ticks = server.metric("ticks_total")
        past_silence = ticks + 12 * 60
        wait_for(lambda: server.metric("ticks_total") > past_silence)
        self.assertEqual(server.metric("refusals_total", 'reason="silent"'), 0)
        self.assert_no_failures(load, self.interrupt(load))

    def test_a_freeze_that_outlasts_the_run_shows_too_and_fails_it(self):
        server = self.serve()
        load = self.play(server, "--clients 3")
        self.freeze(server)
        report = self.interrupt(load)
        self.assert_shows_the_freeze(report)
        self.assertGreaterEqual(report["disconnects"], 3)

    def test_an_absent_server_ends_the_ramp_up(self):
        with socket.socket(type=socket.SOCK_DGRAM) as deaf:
            deaf.bind(("127.0.0.1", 0))
            server = types.SimpleNamespace(address="127.0.0.1:%d" % deaf.getsockname()[1])
            load = self.start(server, "--clients 900 --ramp-rate 1 --html report.html")
            report = self.finish(load, 1)
        self.assertEqual((report["clients_joined"], report["round_trip_ms"]["p50"]), (0, None))
        self.assertRegex(load.output(), f"failed joins?: No server answers at {server.address}")

    @repeated_if_starved
    def test_ctrl_c_gives_a_report_so_far_and_the_bots_leave(self):
        server = self.serve()
        load = self.play(server, "--clients 20 --latency 20")
        report = self.interrupt(load)
        self.assert_no_failures(load, report)
        self.assertEqual((report["interrupted"], report["verdict"]), (True, "interrupted"))
        self.assertIn("Interrupted: 20 of 20 joined, with 0 failed joins", load.output())
        self.assert_empties(server)

    @repeated_if_starved
    def test_a_generator_that_cannot_keep_up_proves_nothing(self):
        load = self.start(self.serve(), "--clients 4 --seconds 2")
        while load.process.poll() is None:
            load.process.send_signal(signal.SIGSTOP)
            time.sleep(0.2)
            load.process.send_signal(signal.SIGCONT)
            time.sleep(0.1)
        report = self.finish(load, 3)
        self.assertEqual((report["verdict"], kinds_of(report)), ("inconclusive", ["generator"]))
        self.assertTrue(report["generator_was_bottleneck"])
        self.assertRegex(load.output(), "Inconclusive: .*\n  The generator was the bottleneck")

    @repeated_if_starved
    def test_a_server_with_other_rules_passes_only_if_no_hashes_were_asked_for(self):
        server = self.serve(program=FAULTY_SERVER, FAULT="rules")
        report = self.finish(self.start(server, "--clients 2 --seconds 1 --verify 100"), 3)
        self.assertIn("unverified", kinds_of(report))
        load = self.start(server, "--clients 2 --seconds 1")
        self.finish_sound(load)
        self.assertRegex(load.output(), "(?s)all were thin clients.*no check for desyncs")

    def test_bad_arguments_are_refused_before_any_bot_joins(self):
        server = self.serve()
        kept = self.file("kept.json", "precious")
        for status, text, *arguments in (
                (2, "--clients", "--clients=0"),
                (2, "--loss", "--loss=101"),
                (2, "did you mean desyncs?", "--threshold=desync<1"),
                (2, "the same file", "--html", kept),
                (2, "neither --plain", "--plain", "--token-key-file", self.file("key", "k" * 32)),
                (2, "at least 32 bytes", "--token-key-file", self.file("short", "k" * 31 + "\n")),
                (1, "the secret is empty", "--token-key-file", self.file("blank", "\n")),
                (2, "map's name", "--map", "a\x1bb"),
                (1, "cannot write", "--html", self.folder / "no/report.html"),
                (1, "Is a directory", "--html", self.folder),
                (1, "absent", "--token-key-file", self.folder / "absent")):
            with self.subTest(arguments):
                done = run(HOIST, "load", server.address, "--json", kept, *arguments)
                self.assertEqual((done.returncode, done.stdout), (status, ""))
                self.assertIn(text, done.stderr)
        self.assertEqual(kept.read_text(), "precious")
        self.assertEqual(server.metric("joins_total"), 0)

    def test_a_short_or_empty_key_in_the_environment_is_refused_by_its_name(self):
        server = self.serve()
        for key, text in (("k" * 31, "a token key needs at least 32"), ("", "the secret is empty")):
            with self.subTest(key):
                done = run(HOIST, "load", server.address, "--seconds=1", HOIST_TOKEN_KEY=key)
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn("HOIST_TOKEN_KEY: " + text, done.stderr)


if __name__ == "__main__":
    unittest.main()
