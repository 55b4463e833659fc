#!/usr/bin/python3
"""`hoist` and the client library remember servers' keys, and send no secret to a changed one."""
import unittest

from hosting import HOIST, HostingTest, Player, run

PASSWORD = "password-30c1f7"
OTHER_KEY = "ab" * 32


class KnownKeys(HostingTest):
    def setUp(self):
        super().setUp()
        self.known = self.folder / "hoist/known_keys"

    def remember(self, text):
        self.known.parent.mkdir(exist_ok=True)
        self.known.write_bytes(text.encode())

    def rooms(self, server, *arguments, **variables):
        return run(HOIST, "rooms", server.address, *arguments, **variables)

    def assert_lists(self, server, *arguments, **variables):
        result = self.rooms(server, *arguments, **variables)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_a_server_is_remembered_once_by_its_host_and_port(self):
        first, second = self.serve(), self.serve(HOIST_PASSWORD=PASSWORD)
        for _ in range(2):
            self.assert_lists(first)
            self.assert_lists(second, HOIST_PASSWORD=PASSWORD)
        self.assertEqual(self.known.read_text().splitlines(),
                         [f"{server.address} {server.key}" for server in (first, second)])

    def test_a_changed_key_gets_no_secret_until_its_line_is_deleted(self):
        server = self.serve(HOIST_PASSWORD=PASSWORD)
        self.remember(f"# mine\n{server.address} {OTHER_KEY}\n")
        for name in ("HOIST_PASSWORD", "HOIST_TOKEN", "HOIST_ROOM_PASSWORD"):
            result = self.rooms(server, **{name: "a wrong secret"})
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"changed to {server.key}", result.stderr)
            self.assertIn(f"deleting line 2 of {self.known}", result.stderr)
        self.assertEqual(server.metric("refusals_total", 'reason="(?:password|token)"'), 0)
        self.remember("# mine")
        self.assert_lists(server, HOIST_PASSWORD=PASSWORD)
        self.assertEqual(self.known.read_text(), f"# mine\n{server.address} {server.key}\n")

    def test_a_join_with_no_secret_is_never_stopped_and_replaces_no_key(self):
        server = self.serve()
        for text in (f"{server.address} {OTHER_KEY}\n", "damaged\n"):
            self.remember(text)
            self.assert_lists(server)
            self.assertEqual(self.known.read_text(), text)
        self.assert_lists(server, XDG_STATE_HOME="", HOME="")

    def test_no_secret_is_sent_where_the_key_cannot_be_read_or_kept(self):
        server = self.serve(HOIST_PASSWORD=PASSWORD)
        self.remember("\ndamaged\n")
        for arguments, places, words in (
                ([], {}, f"Line 2 of {self.known}"),
                ([], {"XDG_STATE_HOME": "", "HOME": ""}, "--server-key HEX or --known-keys FILE"),
                (["--known-keys", self.folder / "absent/keys"], {}, "cannot be kept in")):
            result = self.rooms(server, *arguments, HOIST_PASSWORD="wrong", **places)
            self.assertEqual(result.returncode, 1)
            self.assertIn(words, result.stderr)
        self.assertEqual(server.metric("refusals_total", 'reason="password"'), 0)

    def test_the_file_is_read_as_editors_save_it(self):
        server = self.serve()
        port = server.address.split(":")[1]
        server.address = f"localhost:{port}"
        for end in ("\r\n", "\r"):
            self.remember(f"\ufeff# mine{end} LocalHost.:{port}\t{OTHER_KEY.upper()} # old{end}")
            self.assertIn("deleting line 2 of", self.rooms(server, HOIST_PASSWORD=PASSWORD).stderr)

    def test_a_pinned_key_outranks_the_file_and_is_not_stored(self):
        server = self.serve(HOIST_PASSWORD=PASSWORD)
        self.remember(f"{server.address} {OTHER_KEY}\n")
        self.assert_lists(server, "--server-key", server.key, HOIST_PASSWORD=PASSWORD)
        self.assertNotIn(server.key, self.known.read_text())

    def test_a_private_match_stores_nothing(self):
        result = run(HOIST, "play", "--seconds", "1", "--room-password", "ours")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_only_the_port_that_was_dialled_is_remembered_through_a_redirect(self):
        server = self.serve("--workers", "2", HOIST_PASSWORD=PASSWORD)
        known = self.folder / "keys"
        for room in "abcd":
            self.join(server, room=room, password=PASSWORD, known_keys=known)
        self.assertGreater(server.metric("players", 'worker="1"'), 0)
        self.assertEqual(known.read_text(), f"{server.address} {server.key}\n")


class LibraryConfig(HostingTest):
    def refusal(self, **settings):
        player = Player("127.0.0.1:1", **settings)
        self.assertEqual(player.wait(), 1)
        return player.output()

    def test_a_secret_needs_a_key_or_a_file_of_them(self):
        for name in ("password", "token", "room_password"):
            for more in ({}, {"known_keys": ""}):
                self.assertRegex(self.refusal(**{name: "x"}, **more), "server_key .* known_keys")

    def test_an_empty_secret_is_refused(self):
        for name in ("password", "token", "room_password"):
            self.assertIn(f"{name}: the secret is empty",
                          self.refusal(**{name: " "}, server_key=OTHER_KEY))

    def test_a_secret_is_trimmed_as_the_server_trims_its_own(self):
        saved = PASSWORD + "\r\n"
        self.join(self.serve(HOIST_PASSWORD=saved), password=saved)


if __name__ == "__main__":
    unittest.main()
