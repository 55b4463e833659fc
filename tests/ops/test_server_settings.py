#!/usr/bin/python3
"""A real server's flags, environment variables and log."""
import datetime
import json
import re
import unittest

from hosting import SOURCE, HostingTest, server_flags, server_variables, variable_of


class Settings(HostingTest):
    def test_every_flag_is_also_a_variable(self):
        """A value that nothing can use draws the same complaint by either way."""
        nonsense = "/dev/null/nonsense"
        common = {"HOIST_CONTROL": "127.0.0.1:0",
                  "HOIST_MAP": SOURCE / "docs/examples/lifts.tmx"}
        for flag in server_flags():
            if flag == "--bind":
                continue  # it would be looked up
            with self.subTest(flag):
                by_flag = self.start_in_vain(f"{flag}={nonsense}", **common)
                by_variable = self.start_in_vain(**{**common, variable_of(flag): nonsense})
                self.assertIn(nonsense, by_flag.stderr)
                self.assertEqual(by_variable.returncode, by_flag.returncode)
                self.assertIn(nonsense, by_variable.stderr)

    def test_a_flag_wins_over_its_variable(self):
        server = self.serve("--room-size", "3", HOIST_ROOM_SIZE=5, HOIST_MAP="gauntlet")
        self.join(server)
        self.assertRegex(server.address, r"^127\.0\.0\.1:")
        self.assertEqual([(row["map"], row["seats"]) for row in server.get("/rooms")],
                         [("gauntlet", 3)])

    def test_units_and_capitals_are_taken_from_flags_and_variables(self):
        server = self.serve("--key-file", "NONE", "--log-level", "INFO", "--trust", "NONE",
                            "--hold-seconds", "30s", HOIST_LOG_FORMAT="JSON\r",
                            HOIST_DRAIN_SECONDS="2H", HOIST_RECORD_LIMIT="1GiB")
        player = self.join(server)
        server.admin("ban", "203.0.113.7", "--for", "2H")
        self.assertAlmostEqual(server.get("/bans")[0]["seconds_left"], 7200, delta=600)
        server.admin("drain")
        self.assertIn("within 7200 seconds", player.first("notice")["text"])
        server.expect('"level":"info"')
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_an_empty_variable_that_would_let_more_in_stops_the_start(self):
        for name in ("BIND", "FORBID_PLAIN", "TRUST", "MAX_PER_ADDRESS", "MAX_ATTEMPTS", "KEY_FILE",
                     "PASSWORD", "PASSWORD_FILE", "TOKEN_KEY", "TOKEN_KEY_FILE",
                     "CONTROL_TOKEN_FILE"):
            for value in ("", " \r"):
                # A server that wrongly took the empty address would stop at the missing map.
                result = self.start_in_vain("--map", "absent.map", **{f"HOIST_{name}": value})
                self.assertEqual((result.returncode, result.stdout), (2, ""), name)
                self.assertRegex(result.stderr, f"HOIST_{name}\\b.* is empty")

    def test_a_public_host_that_no_client_could_dial_stops_the_start(self):
        for host, fix in [
            ("play.example:7777", "--public-port"), ("udp://play.example", "no scheme"),
            ("2001:db8::1", "IPv6"), ("0.0.0.0", "clients dial"), ("play example", "letters"),
            ("a." * 127 + "a", "253"), ("a" * 64, "253"), ("7777", "IPv4"), ("a..b", "dots"),
            ("192.0.2.256", "IPv4"), ("bücher.example", "ASCII"), ('"play.example"', "letters"),
        ]:
            result = self.start_in_vain("--public-host", host)
            self.assertEqual((result.returncode, result.stdout), (2, ""), host)
            self.assertIn(fix, result.stderr)
        for host in ("192.0.2.1", "localhost", "game_1.eu-west.example.", "a." * 126 + "a"):
            self.serve("--public-host", host)

    def test_ports_that_would_pass_65535_stop_the_start(self):
        for flag in ("--port", "--public-port"):
            result = self.start_in_vain(flag, "65534", "--workers", "3")
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(f" {flag} may be 65533 at most", result.stderr)

    def test_the_manual_has_every_setting_and_no_other(self):
        manual = (SOURCE / "docs/hosting.md").read_text()
        options = manual.split("\n## Options\n")[1].split("\n## ")[0]
        self.assertEqual(set(re.findall(r"^\| `(--[\w-]+)", options, re.MULTILINE)),
                         set(server_flags()))
        self.assertLessEqual(set(re.findall(r"HOIST_\w+", manual)) - {"HOIST_AGONES"},
                             server_variables())


class Log(HostingTest):
    def log_of_a_visit(self, *arguments):
        server = self.serve(*arguments, TZ="EAST-9")
        self.join(server, name='"Zoë" %s\\').leave()
        server.request("GET", "/rooms", None, None)
        server.get("/rooms")
        server.stop()
        return server.err

    def test_the_json_form_is_one_object_to_a_line_in_utc(self):
        log = self.log_of_a_visit("--log-format=json", "--log-level=debug")
        lines = [json.loads(line) for line in log]
        self.assertEqual({line["level"] for line in lines}, {"debug", "info", "warn"})
        self.assertIn('"Zoë" %s\\', "".join(line["message"] for line in lines))
        for line in lines:
            time = datetime.datetime.strptime(line["time"], "%Y-%m-%dT%H:%M:%S.%f%z")
            self.assertLess(abs(time.timestamp() - datetime.datetime.now().timestamp()), 600)

    def test_the_level_leaves_out_what_is_below_it(self):
        self.assertEqual({line.split()[1] for line in self.log_of_a_visit()}, {"info", "warn"})
        self.assertEqual({line.split()[1] for line in self.log_of_a_visit("--log-level", "warn")},
                         {"warn"})


if __name__ == "__main__":
    unittest.main()
