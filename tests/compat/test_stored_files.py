#!/usr/bin/python3
"""The files in stored/ were written by releases, each beside what its release said that it holds.
If this fails, the change is wrong: never write them again."""
import json
import re
import unittest

from installation import HERE, STORED, hosting, output
from shapes import Shape, differences

MAP_FILES = hosting.BUILD / "tests/main_map_files"
SERVERS = {"default": hosting.HOIST_SERVER, "coins": hosting.BUILD / "examples/coins-server",
           "homing": hosting.BUILD / "tests/main_homing_server"}
RELEASES = re.findall(r"^(\d\S*) ", (HERE / "releases.txt").read_text(), re.MULTILINE)
HAS_TILED = re.search(r"HOIST_TILED:BOOL=ON", (hosting.BUILD / "CMakeCache.txt").read_text())


class StoredFiles(hosting.HostingTest):
    def for_each(self, pattern, check):
        """Every release must have stored a file that matches."""
        self.assertEqual(sorted(RELEASES), sorted(path.name for path in STORED.glob("[0-9]*")))
        for version in RELEASES:
            paths = sorted((STORED / version).glob(pattern))
            self.assertTrue(paths, f"{version} has no {pattern}")
            for path in paths:
                with self.subTest(f"{version}/{path.name}"):
                    check(path)

    def serve(self, **variables):
        return super().serve(HOIST_CONTROL="", HOIST_CONTROL_TOKEN="", **variables)

    def check_map_and_world(self, path):
        now = output(MAP_FILES, "describe", path, path.with_suffix(".world"))
        self.assertEqual(now.splitlines(), path.with_suffix(".txt").read_text().splitlines())

    def test_compiled_maps_and_worlds_hold_the_same_and_play_on_to_the_same_hash(self):
        self.for_each("*.hmap", self.check_map_and_world)

    def test_text_maps_compile_to_the_same(self):
        self.for_each("*.map", self.check_map_and_world)

    @unittest.skipUnless(HAS_TILED, "this build reads no Tiled maps")
    def test_tiled_maps_compile_to_the_same(self):
        self.for_each("*.tmx", self.check_map_and_world)

    def test_a_key_file_in_the_default_place_gives_the_same_public_key_and_is_left_alone(self):
        def check(path):
            state = self.folder / path.parent.name
            copy = state / "hoist/server.key"
            copy.parent.mkdir(parents=True)
            copy.write_bytes(path.read_bytes())
            copy.chmod(0o600)  # which git does not keep
            server = self.serve(XDG_STATE_HOME=state, HOIST_UNTIL_STDIN_CLOSES="no")
            self.assertEqual(server.key, path.with_suffix(".key.txt").read_text().strip())
            self.assertEqual(copy.read_bytes(), path.read_bytes())
        self.for_each("*.key", check)

    def test_recordings_hold_the_same_players_scores_chat_and_messages(self):
        def check(path):
            now = json.loads(output(hosting.HOIST, "replay", "info", "--json", path))
            then = json.loads(path.with_suffix(".json").read_text())
            self.assertEqual(differences(then, now), [])
        self.for_each("*.replay", check)

    def test_recordings_verify_to_their_last_tick(self):
        def check(path):
            info = json.loads(path.with_suffix(".json").read_text())
            self.assertIn(f"{info['ticks']} ticks",
                          output(SERVERS[info["game"]], "--verify-replay", path))
        self.for_each("*.replay", check)

    def test_a_program_that_read_a_stored_load_report_can_read_a_new_one(self):
        address = self.serve().address

        def report():
            """Whether the run passes is up to the machine. It needs only a row of the timeline."""
            result = hosting.run(hosting.HOIST, "load", address, "--clients", "1", "--seconds",
                                 "1.5", "--json", "-")
            value = json.loads(result.stdout)
            return value["timeline"] and value

        now = Shape().add_json("hoist load", hosting.wait_for(report))

        def check(path):
            then = Shape().add_json("hoist load", json.loads(path.read_text()))
            self.assertEqual(then.lost_in(now), [])
        self.for_each("load.json", check)


if __name__ == "__main__":
    unittest.main()
