#!/usr/bin/python3
"""`hoist map check` on a folder and with --suggest, and the meanings file in each program."""
import json
import pathlib
import signal
import sys
import unittest

sys.path.append(str(pathlib.Path(__file__).parent.parent / "ops"))
import hosting  # noqa: E402


def level(objects, ground="Ground"):
    return f"""<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">
        <objectgroup name="{ground}"><object y="80" width="128" height="16"/></objectgroup>
        <objectgroup name="nodes"><object name="player" x="8" y="80"/>{objects}</objectgroup>
        </map>"""


def door(name, **properties):
    listed = "".join(f'<property name="{key}" value="{value}"/>'
                     for key, value in properties.items())
    return f"""<object name="{name}" type="door" x="96" y="64" width="16" height="16">
        <properties>{listed}</properties></object>"""


class MapCheck(hosting.HostingTest):
    def setUp(self):
        super().setUp()
        (self.folder / "game").mkdir()

    def hoist(self, *arguments, status=0):
        result = hosting.run(hosting.HOIST, *arguments, cwd=self.folder)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result

    def check(self, *arguments, status=0):
        return self.hoist("map", "check", *arguments, status=status)

    def serve_game(self, **variables):
        self.serve("--map", "game", HOIST_CONTROL="", **variables)

    def link_two_levels(self):
        self.file("game/a.tmx", level(door("east", level="b", to="west")))
        self.file("game/b.tmx", level(door("west")))

    def test_a_folder_fails_with_every_fault_and_the_server_with_the_first(self):
        self.file("game/a.tmx", level(door("one", to="nowhere") + door("two", to="c attic")))
        self.file("game/b.tmx", "<map")
        self.file("game/c.map", "[grid]\nS\n#\n")
        result = self.check("game", status=1)
        errors = result.stderr.splitlines()
        self.assertEqual([error.split(":")[0] for error in errors],
                         ["game/b.tmx", "game/a.tmx", "game/a.tmx"])
        self.assertIn("2 of 3 maps opened", result.stdout)
        self.assertIn(errors[0], self.start_in_vain("--map", "game").stderr)
        report = json.loads(self.check("game", "--json", status=1).stdout)
        self.assertEqual(report["errors"], errors)
        self.assertEqual([item["opens"] for item in report["maps"]], [True, False, True])

    def test_the_suggested_file_mends_the_doors_and_then_the_server_starts(self):
        self.link_two_levels()
        self.check("game", status=1)
        self.assertNotEqual(self.start_in_vain("--map", "game").returncode, 0)
        self.file("game/hoist-meanings.ini", self.check("game", "--suggest").stdout)
        self.assertIn("A server starts on the folder", self.check("game").stdout)
        self.serve_game()

    def test_the_server_takes_the_file_from_its_environment(self):
        self.link_two_levels()
        self.serve_game(HOIST_MEANINGS=self.file("m.ini", "[rename]\nlevel = to\n"))

    def test_the_server_reads_the_file_again_with_the_maps(self):
        self.file("game/a.tmx", level(""))
        server = self.serve("--map", "game", HOIST_CONTROL="")
        self.file("game/hoist-meanings.ini", "[hazrd]\n")
        server.process.send_signal(signal.SIGHUP)
        hosting.wait_for(lambda: "unknown section 'hazrd'" in server.output(), server.output)
        self.file("game/hoist-meanings.ini", "[hazard]\nclass = bat\n")
        server.process.send_signal(signal.SIGHUP)
        hosting.wait_for(lambda: "the class 'bat'" in server.output(), server.output)

    def test_the_suggested_file_opens_a_map_with_nothing_solid(self):
        self.file("a.tmx", level("", ground="soil; [x]"))
        self.check("a.tmx", status=1)
        self.file("m.ini", self.check("a.tmx", "--suggest").stdout)
        self.assertIn("ready to play", self.check("a.tmx", "--meanings", "m.ini").stdout)
        self.hoist("map", "show", "a.tmx", "--meanings", "m.ini")
        self.hoist("sim", "a.tmx", "--ticks", "1", "--meanings", "m.ini")

    def test_one_maps_ground_is_not_made_solid_in_every_map(self):
        self.file("game/a.tmx", level("", ground="soil"))
        self.file("game/b.tmx", level(""))
        self.assertIn("\n; layer = soil", self.check("game", "--suggest").stdout)

    def test_a_rule_is_a_warning_only_if_it_matches_in_no_map_of_the_folder(self):
        self.file("game/a.tmx", level(""))
        self.file("game/b.tmx", level('<object type="bat"/>'))
        self.file("game/hoist-meanings.ini", "[ignore]\nclass = bat, cat\n")
        for source in ("game", "game/a.tmx"):
            output = self.check(source).stdout
            self.assertEqual(output.count("matches nothing"), 1, output)
            self.assertIn("the class 'cat'", output)

    def test_a_file_that_is_named_must_be_sound_even_for_a_text_map(self):
        self.file("m.ini", "[solids]\n")
        result = self.check("meadow", "--meanings", "m.ini", status=1)
        self.assertIn("m.ini:1:2: unknown section 'solids'", result.stderr)

    def test_a_map_that_cannot_be_finished_is_never_ready_to_play(self):
        for grid in ("S.\n.#\n", "###\nS#G\n###\n", "###\nS^G\n###\n"):
            self.file("game/a.map", "[grid]\n" + grid)
            for source in ("game", "game/a.map"):
                output = self.check(source).stdout
                self.assertNotIn("ready to play", output)
                self.assertIn("opens, but a spawn kills or a goal is walled in", output)
            self.assertFalse(json.loads(self.check("game/a.map", "--json").stdout)["playable"])
        self.file("game/a.map", "[grid]\nSG\n##\n")
        self.assertIn("ready to play", self.check("game").stdout)
        self.assertTrue(json.loads(self.check("game", "--json").stdout)["maps"][0]["playable"])


if __name__ == "__main__":
    unittest.main()
