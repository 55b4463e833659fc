#!/usr/bin/python3
"""`hoist load` when the server, the generator or the command line is at fault."""
import signal
import socket
import time
import types
import unittest

from loading import FAULTY_SERVER, HOIST, LoadTest, run


class Failing(LoadTest):
    def test_a_desync_fails_the_run(self):
        load = self.start(self.serve(program=FAULTY_SERVER, FAULT="desync"),
                          "--clients 4 --seconds 2")
        report = self.finish(load, 1)
        self.assertGreater(report["desyncs"], 0)
        self.assertEqual((report["failed_joins"], report["disconnects"]), (0, 0))
        self.assertRegex("".join(load.err), r"desyncs?: Desync at tick \d+")

    def test_a_failed_join_fails_the_run_and_the_others_are_still_measured(self):
        load = self.start(self.serve("--max-clients", "5"), "--clients 8 --seconds 1")
        report = self.finish(load, 1)
        self.assertEqual((report["clients_joined"], report["failed_joins"]), (5, 3))
        self.assertIn("only 5 of 8 joined\n", load.err)
        self.assertIn("3 failed joins: ", load.output())
        self.assertGreaterEqual(report["seconds"], 1)

    def test_a_server_that_stops_fails_the_run_at_once(self):
        server = self.serve()
        load = self.start(server, "--clients 5 --seconds 3600")
        load.expect("all 5 joined")
        server.stop()
        self.assertEqual(self.finish(load, 1)["disconnects"], 5)

    def test_a_server_that_has_gone_silent_fails_the_run(self):
        server = self.serve()
        load = self.start(server, "--clients 3 --seconds 4")
        load.expect("all 3 joined")
        server.signal(signal.SIGSTOP)
        self.addCleanup(server.signal, signal.SIGCONT)
        self.assertEqual(self.finish(load, 1)["disconnects"], 3)

    def test_an_absent_server_ends_the_ramp_up(self):
        with socket.socket(type=socket.SOCK_DGRAM) as deaf:
            deaf.bind(("127.0.0.1", 0))
            server = types.SimpleNamespace(address="127.0.0.1:%d" % deaf.getsockname()[1])
            load = self.start(server, "--clients 900 --ramp-rate 1 --html report.html")
            report = self.finish(load, 1)
        self.assertEqual((report["clients_joined"], report["round_trip_ms"]["p50"]), (0, None))
        self.assertRegex(load.output(), f"failed joins?: No server answers at {server.address}")

    def test_ctrl_c_gives_a_report_so_far_and_the_bots_leave(self):
        server = self.serve()
        load = self.start(server, "--clients 20 --seconds 3600 --latency 20")
        load.expect("all 20 joined")
        load.process.send_signal(signal.SIGINT)
        report = self.finish(load, 1)
        self.assertTrue(report["interrupted"])
        self.assertIn("Interrupted: 20 of 20 joined, with 0 failed joins", load.output())
        self.assert_empties(server)

    def test_it_says_when_the_generator_was_the_bottleneck(self):
        load = self.start(self.serve(), "--clients 4 --seconds 3")
        load.expect("all 4 joined")
        load.process.send_signal(signal.SIGSTOP)
        time.sleep(0.8)
        load.process.send_signal(signal.SIGCONT)
        self.assertTrue(self.finish(load)["generator_was_bottleneck"])
        self.assertIn("The generator was the bottleneck", load.output())

    def test_bad_arguments_are_refused_before_any_bot_joins(self):
        server = self.serve()
        kept = self.file("kept.json", "precious")
        for status, text, *arguments in (
                (2, "--clients", "--clients=0"),
                (2, "--loss", "--loss=101"),
                (2, "the same file", "--html", kept),
                (2, "neither --plain", "--plain", "--token-key-file", kept),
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


if __name__ == "__main__":
    unittest.main()
