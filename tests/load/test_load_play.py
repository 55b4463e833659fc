#!/usr/bin/python3
"""`hoist load` against a sound server."""
import html.parser
import json
import re
import resource
import subprocess
import unittest

from loading import HOIST, LoadTest, run, wait_for


class Page(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))


class Playing(LoadTest):
    def test_the_standard_load_plays_in_full_rooms_and_is_reported_in_every_form(self):
        server = self.serve()
        load = self.start(server, "--clients 40 --seconds 5 --html report.html")
        load.expect(r"^all 40 joined$")
        rooms = json.loads(run(HOIST, "rooms", "--json", server.address).stdout)
        self.assertEqual(sorted(room["players"] for room in rooms), [8, 16, 16])
        report = self.finish(load)
        self.assert_empties(server)

        self.assertIn("all 40 joined\n", load.err)
        self.assertRegex("".join(load.err), r"/5 s: 40 playing")
        self.assertRegex("".join(load.out), r"Server tick lateness( +[\d.,]+){5}\n")
        self.assertEqual([report[key] for key in ("clients_joined", "disconnects", "desyncs")],
                         [40, 0, 0])
        self.assertEqual(report["plan"]["verifiers"], 3)
        self.assertTrue(report["plan"]["encrypted"])
        self.assertGreaterEqual(report["seconds"], 5)
        for key in ("ticks_verified", "server_ticks", "riding_percent", "airborne_percent",
                    "snapshots_per_client_second", "button_changes_per_client_second"):
            self.assertGreater(report[key], 0, key)
        for key in ("corrections_per_1000_ticks", "late_inputs"):
            self.assertGreaterEqual(report[key], 0, key)
        self.assertLess(report["inputs_per_client_second"], 36)
        self.assert_traffic_is_what_the_server_counted(report, server)

        tags = Page((self.folder / "report.html").read_text()).tags
        figures = [json.loads(found["data-rows"]) for tag, found in tags if tag == "figure"]
        self.assertEqual({len(rows) for rows in figures}, {len(report["timeline"])})
        self.assertEqual(figures[0][-1][2], "40")
        links = [found[key] for _, found in tags for key in ("src", "href") if key in found]
        self.assertEqual(links, ["data:,"])

    def assert_traffic_is_what_the_server_counted(self, report, server):
        """The server's totals also hold the joins and leaves, which are under 12 kB a client."""
        for key, metric in (("down", "sent_bytes_total"), ("up", "received_bytes_total")):
            played = report[f"{key}_bytes_per_client_second"] * report["seconds"]
            counted = server.metric(metric) / report["clients_joined"]
            self.assertLess(played, counted * 1.2)
            self.assertGreater(played, (counted - 12000) / 2)

    def test_threads_and_churn_on_a_bad_link_follow_redirects_and_keep_the_rooms_full(self):
        server = self.serve("--workers", "2")
        load = self.start(server, "--clients 48 --room-size 2 --seconds 4 --threads 3 --churn 900 "
                                  "--latency 80 --jitter 10 --loss 2 --html report.html")
        load.expect(r"^all 48 joined$")
        for worker in range(2):
            wait_for(lambda: server.metric("joins_total", f'worker="{worker}"'))
        report = self.finish(load)
        self.assertGreater(report["leaves"], 0)
        self.assertGreater(report["rejoins"], 0)
        self.assertGreater(report["reconnects"], 0)
        self.assertGreaterEqual(report["round_trip_ms"]["p50"], 60)
        self.assertGreaterEqual(report["join_ms"]["p50"], 3 * 60)
        self.assertEqual(server.metric("joins_total"), 48 + report["rejoins"])
        self.assertGreaterEqual(server.metric("reconnects_total"), report["reconnects"])
        self.assert_empties(server)

    def test_verify_sets_the_share_and_input_rate_the_packets(self):
        server = self.serve()
        load = self.start(server, "--clients 8 --seconds 2 --verify 50 --input-rate 4 --plain")
        report = self.finish(load)
        self.assertEqual(report["plan"]["verifiers"], 4)
        self.assertGreater(report["ticks_verified"], 0)
        self.assertTrue(0 < report["inputs_per_client_second"] < 8, report)

    def test_each_bot_gets_a_token_of_its_own(self):
        key = self.file("key", "0123456789abcdef0123456789abcdef\n")
        server = self.serve("--token-key-file", key)
        load = self.start(server, "--clients 6 --seconds 1 --room-password shut",
                          "--token-key-file", key)
        self.assertEqual(self.finish(load)["clients_joined"], 6)

    def test_a_password_admits_the_bots_and_json_can_go_to_standard_output(self):
        server = self.serve(HOIST_PASSWORD="sesame")
        done = run(HOIST, "load", server.address, "--clients=3", "--seconds=1", "--json=-",
                   "--map=gauntlet", HOIST_PASSWORD="sesame")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["clients_joined"], 3)
        self.assertIn("Passed", done.stderr)

    def test_it_raises_its_descriptor_limit_and_says_when_it_cannot(self):
        server = self.serve()

        def limited(hard):
            return subprocess.run(
                [HOIST, "load", server.address, "--clients=40", "--seconds=1"], timeout=60,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, hard)),
                capture_output=True, encoding="utf-8")
        self.assertIn("all 40 joined", limited(256).stderr)
        refused = limited(48)
        self.assertEqual(refused.returncode, 1)
        self.assertTrue(re.search(r"need \d+ file descriptors.* 48", refused.stderr), refused)


if __name__ == "__main__":
    unittest.main()
