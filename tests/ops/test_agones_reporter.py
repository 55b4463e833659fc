#!/usr/bin/python3
"""What the Agones reporter sends, round by round, on a clock that the test sets."""
import os
import subprocess
import unittest

from sidecar import COUNTERS, Sidecar


class Reporter(unittest.TestCase):
    def setUp(self):
        self.sidecar = Sidecar()
        self.addCleanup(self.sidecar.close)
        self.sidecar.start()
        # A proxy that refuses connections, for the reporter to ignore.
        proxy = Sidecar()
        self.addCleanup(proxy.close)
        self.process = subprocess.Popen(
            [os.environ["BUILD_DIR"] + "/tests/main_agones_rounds",
             f"http://127.0.0.1:{self.sidecar.port}"], text=True,
            env={**os.environ, "http_proxy": f"http://127.0.0.1:{proxy.port}", "no_proxy": ""},
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.facts = dict(seconds=1000, healthy=1, draining=0, players=0, opened=0, closed=0)
        self.drains = 0
        self.log = None

    def finish(self):
        if self.log is None:
            self.log = self.process.communicate()[1]
        return self.log

    def tearDown(self):
        self.finish()
        self.assertEqual(self.process.returncode, 0, self.log)
        for change in self.sidecar.sent(COUNTERS + "rooms"):
            self.assertNotIn("count", change)
            self.assertLess(int(change.get("countDiff", -1)), 0)

    def round(self, after=1, **changes):
        self.facts.update(changes, seconds=self.facts["seconds"] + after)
        print(*self.facts.values(), file=self.process.stdin, flush=True)
        self.drains = int(self.process.stdout.readline())

    def assert_rooms(self, count):
        self.assertEqual(self.sidecar.count("rooms"), count)

    def test_ready_is_said_once_and_health_in_every_round(self):
        for _ in range(3):
            self.round(after=10)
        self.assertEqual(self.sidecar.writes, [("/ready", {})] + [("/health", {})] * 3)
        self.assertEqual(self.finish(), "")

    def test_a_stuck_server_sends_no_health(self):
        self.round(healthy=0)
        self.assertEqual(self.sidecar.sent("/health"), [])

    def test_a_late_sidecar_is_told_everything(self):
        self.sidecar.stop()
        self.round()
        self.round(players=3)
        self.sidecar.start()
        self.round()
        self.assertEqual((self.sidecar.state, self.sidecar.count("players")), ("Ready", 3))
        self.assertEqual(self.finish(), "")

    def test_a_restart_does_not_undo_an_allocation_or_lose_a_closing(self):
        self.round()
        self.sidecar.allocate()
        self.sidecar.allocate()
        self.round(opened=2, players=4)
        self.sidecar.stop()
        self.round(closed=1, players=2)
        self.round()
        self.sidecar.start()
        self.round(after=10)
        self.assertEqual((self.sidecar.state, self.sidecar.count("players")), ("Allocated", 2))
        self.assert_rooms(1)
        self.assertEqual(self.finish().count("waiting for the sidecar"), 1)

    def test_a_server_that_is_already_allocated_does_not_say_ready(self):
        self.sidecar.allocate()
        self.round()
        self.assertEqual(self.sidecar.sent("/ready"), [])

    def test_a_ready_that_died_with_the_sidecar_is_said_again(self):
        self.sidecar.forgetful = True
        self.round()
        self.round()
        self.assertEqual(len(self.sidecar.sent("/ready")), 1)
        self.sidecar.forgetful = False
        self.round(after=5)
        self.assertEqual(self.sidecar.state, "Ready")

    def test_a_ready_whose_answer_was_lost_is_not_said_again(self):
        self.sidecar.cut_off = "/ready"
        self.round()
        self.round()
        self.round(after=10)
        self.assertEqual((self.sidecar.state, len(self.sidecar.sent("/ready"))), ("Ready", 1))

    def test_a_ready_that_was_lost_with_its_answer_is_said_again(self):
        self.sidecar.cut_off, self.sidecar.forgetful = "/ready", True
        self.round()
        self.sidecar.cut_off, self.sidecar.forgetful = None, False
        self.round(after=5)
        self.assertEqual(self.sidecar.state, "Ready")

    def test_counts_that_died_with_the_sidecar_are_mended(self):
        self.sidecar.allocate()
        self.round(opened=1, players=5)
        self.sidecar.forgetful = True
        self.round(closed=1, players=0)
        self.sidecar.forgetful = False
        self.round()
        self.assertEqual(self.sidecar.count("players"), 0)
        self.round(after=60)
        self.assert_rooms(0)

    def test_players_past_the_capacity_report_a_full_server(self):
        self.round(players=150)
        self.round()
        self.assertEqual(self.sidecar.sent(COUNTERS + "players"), [{"count": "100"}])

    def test_a_closing_leaves_a_new_allocation_standing(self):
        self.sidecar.allocate()
        self.round(opened=1)
        self.sidecar.allocate()
        self.round(closed=1)
        self.round()
        self.assert_rooms(1)

    def test_a_room_that_came_and_went_between_rounds_is_given_back(self):
        self.sidecar.allocate()
        self.round()
        self.round(opened=1, closed=1)
        self.assert_rooms(0)

    def test_a_room_that_was_never_allocated_lowers_nothing(self):
        self.sidecar.allocate()
        self.round(opened=2)
        self.round(closed=1)
        self.assert_rooms(1)
        self.sidecar.allocate()
        self.round()
        self.assert_rooms(2)

    def test_an_allocation_that_nobody_takes_up_lapses_after_a_minute(self):
        self.sidecar.allocate()
        self.round()
        self.sidecar.allocate()
        self.round(after=59)
        self.assert_rooms(2)
        self.round()
        self.assert_rooms(1)
        self.round()
        self.round(after=59)
        self.assert_rooms(1)
        self.round()
        self.assert_rooms(0)

    def test_a_steady_stream_of_allocations_never_lapses(self):
        self.sidecar.allocate()
        self.round()
        for opened in range(1, 6):
            self.sidecar.allocate()
            self.round(after=40, opened=opened)
            self.assert_rooms(opened + 1)

    def test_a_server_that_has_been_idle_for_a_minute_is_ready_again(self):
        self.round()
        self.sidecar.allocate()
        self.round(opened=1)
        self.round(after=600)
        self.round(closed=1)
        self.round(after=59)
        self.assertEqual(self.sidecar.state, "Allocated")
        self.round()
        self.assertEqual(self.sidecar.state, "Ready")

    def test_a_draining_server_offers_no_rooms_and_is_never_ready_again(self):
        self.sidecar.allocate()
        self.round(opened=1, draining=1)
        self.round(closed=1)
        self.round(after=600)
        self.assertEqual(self.sidecar.sent(COUNTERS + "rooms"), [{"capacity": "0"}])
        self.assertEqual(self.sidecar.state, "Allocated")

    def test_a_server_that_is_being_deleted_drains_once(self):
        self.round()
        self.assertEqual(self.drains, 0)
        self.sidecar.deleted = True
        self.round()
        self.round()
        self.assertEqual(self.drains, 1)

    def test_a_server_in_the_shutdown_state_drains(self):
        self.sidecar.state = "Shutdown"
        self.round()
        self.assertEqual((self.drains, self.sidecar.sent("/ready")), (1, []))

    def test_a_fleet_without_counters_works_with_one_warning_for_each(self):
        self.sidecar.counters = {}
        for count in range(3):
            self.round(players=count, opened=count, closed=count)
        self.assertEqual((self.sidecar.state, len(self.sidecar.sent("/health"))), ("Ready", 3))
        self.assertEqual(self.finish().count("counter not found"), 2)


if __name__ == "__main__":
    unittest.main()
