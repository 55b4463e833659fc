#!/usr/bin/python3
"""Recordings as a host meets them: who can see them, and what a gap in one looks like."""
import json
import os
import signal
import stat
import unittest

from hosting import HOIST, HOIST_SERVER, HostingTest, Program, run, wait_for

HAS_GAP = 3


def info(file):
    return json.loads(run(HOIST, "replay", "info", "--json", file).stdout)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


class Recordings(HostingTest):
    def recordings(self, count, folder="replays"):
        def find():
            files = sorted((self.folder / folder).glob("*.replay"))
            return len(files) >= count and files
        return wait_for(find)

    def test_only_the_servers_user_can_enter_the_folders_that_it_makes(self):
        self.addCleanup(os.umask, os.umask(0))
        self.join(self.serve("--record", "kept/replays"))
        file, = self.recordings(1, "kept/replays")
        self.assertEqual([mode(file.parent.parent), mode(file.parent), mode(file)],
                         [0o700, 0o700, 0o640])

    def test_a_folder_that_others_can_list_shows_no_private_room(self):
        (self.folder / "replays").mkdir()
        (self.folder / "replays").chmod(0o755)
        server = self.serve("--record", "replays")
        self.join(server, room="lobby")
        self.join(server, room="den", room_password="sesame")
        files = self.recordings(2)
        self.assertEqual([file.name.split("-")[3] for file in files], ["lobby", "private"])
        self.assertEqual([info(file)["room"] for file in files], ["lobby", "den"])
        self.assertEqual(mode(self.folder / "replays"), 0o755)

    def test_a_start_that_fails_makes_no_folder(self):
        result = self.start_in_vain("--record", "replays", "--key-file", self.file("key", "bad"))
        self.assertEqual(result.returncode, 1)
        self.assertFalse((self.folder / "replays").exists())

    def test_a_best_time_stays_out_of_the_recording_of_an_edited_map(self):
        level = self.file("level.map", "[grid]\nS..G\n####\n")
        server = self.serve("--map", level, "--record", "replays", "--reload-rooms")
        bot = Program([HOIST, "play", server.address, "--seconds", "600"], self.folder, {})
        self.addCleanup(bot.wait)
        self.addCleanup(bot.process.kill)
        wait_for(lambda: any(row["label"] for row in server.get("/players")), bot.output)
        level.write_text("[grid]\nS...\n####\n")
        server.signal(signal.SIGHUP)
        files = self.recordings(2)
        server.stop()
        self.assertEqual(sum(bool(info(file)["players"][0]["label"]) for file in files), 1)

    def test_a_room_that_opened_at_the_limit_is_recorded_once_there_is_room(self):
        (self.folder / "replays").mkdir()
        old = self.file("replays/old", "x" * 2**20)
        server = self.serve("--record", "replays", "--record-limit", "1")
        self.join(server, name="ann").play_on()
        wait_for(lambda: server.metric("recording_lost_ticks_total") > 0)
        old.unlink()
        file, = self.recordings(1)
        gaps = server.metric("recording_gaps_total")
        lost = server.metric("recording_lost_ticks_total")
        server.stop()

        self.assertEqual(gaps, 1)
        self.assertEqual(info(file)["gap_before"], {"cause": "limit", "ticks": lost})
        self.assertEqual([player["name"] for player in info(file)["players"]], ["ann"])
        for result in (run(HOIST, "replay", "verify", file.parent),
                       run(HOIST_SERVER, "--verify-replay", file)):
            self.assertEqual(result.returncode, HAS_GAP)
            self.assertIn(f"begins after a gap of {lost:.0f} ticks", result.stdout)


if __name__ == "__main__":
    unittest.main()
