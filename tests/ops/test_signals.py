#!/usr/bin/python3
"""How a real server drains, stops and reloads."""
import json
import os
import signal
import time
import unittest

from hosting import HOIST, HostingTest, run, wait_for


def level(width):
    return f"[grid]\n{'S'.ljust(width, '.')}\n{'#' * width}\n"


class Stopping(HostingTest):
    def drain(self, server):
        server.signal(signal.SIGTERM)
        wait_for(lambda: server.metric("draining"))

    def assert_recordings_are_closed(self, count):
        files = list((self.folder / "replays").iterdir())
        self.assertEqual(len(files), count)
        for file in files:
            self.assertEqual(run(HOIST, "replay", "verify", file).returncode, 0)
            info = json.loads(run(HOIST, "replay", "info", "--json", file).stdout)
            self.assertEqual(info["state"], "complete")

    def test_sigterm_ends_an_empty_server(self):
        server = self.serve()
        server.signal(signal.SIGTERM)
        self.assertEqual(server.wait(), 0)

    def test_sigterm_refuses_joins_and_lets_matches_go_on_until_they_empty(self):
        server = self.serve("--workers", "2", "--record", "replays")
        ann, bob = self.join(server, room="a"), self.join(server, room="b")
        self.drain(server)
        for settings in ({}, {"room": "a"}, {"room": "new"}):
            self.assertEqual(self.connect(server, **settings).outcome(), "draining")
        ann.leave()
        bob.play_on()
        bob.leave()
        self.assertEqual(server.wait(), 0)
        self.assert_recordings_are_closed(2)

    def test_a_drain_does_not_wait_for_a_held_seat(self):
        server = self.serve("--drain-seconds", "3600", "--hold-seconds", "600")
        self.join(server).crash()
        wait_for(lambda: server.metric("held_seats"))
        server.signal(signal.SIGTERM)
        self.assertEqual(server.wait(), 0)

    def test_a_drain_ends_at_its_deadline_and_tells_the_players(self):
        server = self.serve("--drain-seconds", "1", "--record", "replays")
        player = self.join(server)
        started = time.monotonic()
        server.signal(signal.SIGTERM)
        self.assertEqual(player.parting()[0], "shutdown")
        self.assertGreater(time.monotonic() - started, 0.9)
        self.assertEqual(server.wait(), 0)
        self.assert_recordings_are_closed(1)

    def assert_stops_at_once(self, stop):
        server = self.serve("--drain-seconds", "3600", "--workers", "2", "--record", "replays")
        clients = [self.join(server, room="a"), self.join(server, room="b"),
                   self.join(server, room="a", watch=1)]
        stop(server)
        for client in clients:
            reason, text = client.parting()
            self.assertEqual(reason, "shutdown")
            self.assertTrue(text)
        self.assertEqual(server.wait(), 0)
        self.assert_recordings_are_closed(2)

    def test_sigint_stops_at_once(self):
        self.assert_stops_at_once(lambda server: server.signal(signal.SIGINT))

    def test_a_second_sigterm_stops_at_once(self):
        def twice(server):
            self.drain(server)
            server.signal(signal.SIGTERM)
        self.assert_stops_at_once(twice)

    def test_a_log_that_nobody_reads_holds_up_neither_the_game_nor_the_exit(self):
        reading, writing = os.pipe()
        self.addCleanup(os.close, reading)
        os.set_blocking(writing, False)
        with self.assertRaises(BlockingIOError):
            while True:
                os.write(writing, b"\n" * 4096)
        os.set_blocking(writing, True)
        server = self.serve("--log-level", "debug", stderr=writing)
        os.close(writing)
        self.join(server).play_on()
        server.stop()


class Reloading(HostingTest):
    def width_in(self, server, room, map_name="first"):
        player = self.join(server, room=room, map=map_name)
        return player.first("entered")["width"]

    def serve_two_maps(self, *arguments):
        return self.serve("--map", self.file("first.map", level(10)),
                          "--map", self.file("second.map", level(10)), *arguments)

    def test_new_rooms_get_the_new_map_and_open_rooms_keep_theirs(self):
        server = self.serve_two_maps("--workers", "2")
        self.assertEqual(self.width_in(server, "old"), 10)
        self.file("first.map", level(20))
        server.signal(signal.SIGHUP)
        server.expect("info .*reloaded")
        self.assertEqual([self.width_in(server, room) for room in ("old", "a", "b")], [10, 20, 20])

    def test_one_broken_map_keeps_all_the_old_ones_until_it_is_mended(self):
        server = self.serve_two_maps()
        player = self.join(server, room="old")
        self.file("first.map", level(20))
        self.file("second.map", "[grid]\nS?\n##\n")
        server.signal(signal.SIGHUP)
        server.expect(r"error .*second\.map:2:2")
        self.assertEqual(self.width_in(server, "a", "first"), 10)
        self.assertEqual(self.width_in(server, "b", "second"), 10)
        player.play_on()

        self.file("second.map", level(30))
        server.signal(signal.SIGHUP)
        server.expect("info .*reloaded")
        self.assertEqual(self.width_in(server, "c", "first"), 20)
        self.assertEqual(self.width_in(server, "d", "second"), 30)

    def test_a_map_that_is_deleted_from_a_served_folder_is_logged(self):
        (self.folder / "maps").mkdir()
        self.file("maps/first.map", level(10))
        second = self.file("maps/second.map", level(10))
        server = self.serve("--map", "maps")
        second.unlink()
        server.signal(signal.SIGHUP)
        server.expect("warn .*map 'second' is no longer served")

    def test_a_map_that_has_gone_is_kept(self):
        server = self.serve_two_maps()
        (self.folder / "first.map").unlink()
        server.signal(signal.SIGHUP)
        server.expect(r"error .*first\.map")
        self.assertEqual(self.width_in(server, "a"), 10)


if __name__ == "__main__":
    unittest.main()
