#!/usr/bin/python3
"""A real server's key file and admission, and what its log never holds."""
import json
import time
import unittest

import jwt

from hosting import HOIST, TOKEN, HostingTest, run

PASSWORD = "password-b71e0d"
SIGNING_KEY = "signing-key-" + "5a" * 16


def token(key=SIGNING_KEY, algorithm="HS256", **claims):
    return jwt.encode({"sub": "user-7", "exp": int(time.time()) + 3600, **claims}, key, algorithm)


class KeyFile(HostingTest):
    def test_the_key_is_private_and_outlasts_the_server(self):
        first = self.serve(HOIST_UNTIL_STDIN_CLOSES="no")
        first.stop()
        self.assertEqual((self.folder / "hoist/server.key").stat().st_mode & 0o777, 0o600)
        again = self.serve("--key-file", "hoist/server.key")
        self.assertEqual(again.key, first.key)
        self.join(again, server_key=first.key)
        other = self.serve("--key-file", "other.key")
        self.assertEqual(self.connect(other, server_key=first.key).outcome(), "server_key")

    def test_a_server_that_cannot_keep_its_key_starts_only_if_told_to_keep_none(self):
        in_the_way = self.file("file", "")
        for cause, places in (("HOME", {"XDG_STATE_HOME": "", "HOME": ""}),
                              ("Not a directory", {"XDG_STATE_HOME": in_the_way})):
            result = self.start_in_vain(HOIST_UNTIL_STDIN_CLOSES="no", **places)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertRegex(result.stderr, f"--key-file none.*{cause}")
            self.serve("--key-file", "none", HOIST_UNTIL_STDIN_CLOSES="no", **places)

    def test_a_child_server_keeps_a_key_only_if_its_port_is_fixed(self):
        self.serve()
        self.assertEqual(list(self.folder.iterdir()), [])
        first = self.serve("--public-port", "7777")
        self.assertEqual(self.serve("--public-port", "7777").key, first.key)

    def test_a_key_file_that_others_can_read_stops_the_start(self):
        self.file("server.key", "ab" * 32).chmod(0o644)
        result = self.start_in_vain("--key-file", "server.key")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("chmod it to 0600", result.stderr)

    def test_a_damaged_key_file_in_the_default_place_stops_the_start_too(self):
        (self.folder / "hoist").mkdir()
        self.file("hoist/server.key", "ab").chmod(0o600)
        result = self.start_in_vain(HOIST_UNTIL_STDIN_CLOSES="no")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("not a key", result.stderr)


class Admission(HostingTest):
    def outcome(self, server, **settings):
        return self.connect(server, **settings).outcome()

    def test_a_password_guards_playing_and_watching(self):
        server = self.serve("--password-file", self.file("password", PASSWORD + "\n"))
        self.join(server, password=PASSWORD, room="a")
        self.join(server, password=PASSWORD, room="a", watch=1)
        for settings in ({}, {"password": PASSWORD[:-1]}, {"password": PASSWORD + "x"},
                         {"room": "a", "watch": 1}):
            self.assertEqual(self.outcome(server, **settings), "password", settings)
        self.assertEqual(self.outcome(server, plain=1), "plain")
        self.assertEqual(server.metric("refusals_total", 'reason="password"'), 4)

    def test_a_server_with_no_key_for_tokens_refuses_one(self):
        for variables in ({}, {"HOIST_PASSWORD": PASSWORD}):
            reason, text = self.connect(self.serve(**variables), token=token()).parting()
            self.assertEqual(reason, "token")
            self.assertIn("no key for join tokens", text)

    def test_an_empty_secret_file_stops_the_start(self):
        for flag in ("--password-file", "--token-key-file", "--control-token-file"):
            result = self.start_in_vain(flag, self.file("empty", "\n"), "--control", "127.0.0.1:0")
            self.assertEqual((result.returncode, result.stdout), (1, ""), flag)
            self.assertIn("empty: the secret is empty", result.stderr)

    def test_a_token_says_who_the_player_is_and_where_they_go(self):
        server = self.serve("--workers", "2", HOIST_TOKEN_KEY=SIGNING_KEY)
        self.join(server, name="impostor", token=token(name="Zoë", room="final"))
        self.join(server, name="bob", room="any", token=token(sub="user-8"))
        self.assertCountEqual(
            [(row["identity"], row["name"], row["room"]) for row in server.get("/players")],
            [("user-7", "Zoë", "final"), ("user-8", "bob", "any")])

    def test_an_account_has_one_seat_over_all_workers(self):
        server = self.serve("--workers", "2", HOIST_TOKEN_KEY=SIGNING_KEY)
        earlier, workers = self.join(server, token=token(room="start")), set()
        for room in "abcdef":
            later = self.join(server, token=token(room=room))
            self.assertEqual(earlier.parting()[0], "replaced")
            self.assertEqual([row["room"] for row in server.get("/players")], [room])
            workers |= {row["worker"] for row in server.get("/rooms") if row["name"] == room}
            earlier = later
        self.assertEqual(workers, {0, 1})

    def test_the_host_sees_which_rooms_are_those_of_tokens(self):
        server = self.serve(HOIST_TOKEN_KEY=SIGNING_KEY, HOIST_PASSWORD=PASSWORD)
        self.join(server, token=token(room="final"))
        self.join(server, password=PASSWORD, room="final")
        self.assertCountEqual([(row["token_room"], row["private"], row["players"])
                               for row in server.get("/rooms")],
                              [(True, True, 1), (False, False, 1)])

    def test_a_token_for_one_room_opens_no_other(self):
        server = self.serve(HOIST_TOKEN_KEY=SIGNING_KEY)
        self.join(server, room="other", token=token(sub="user-8"))
        for settings in ({}, {"watch": 1}):
            player = self.connect(server, room="other", token=token(room="final"), **settings)
            self.assertEqual(player.parting(), ("token", "The join token is for another room."))

    def test_a_bad_token_is_refused_with_its_fault(self):
        server = self.serve("--token-key-file", self.file("key", SIGNING_KEY))
        for settings, fault in [
            ({}, "token"), ({"token": token(exp=int(time.time()) - 1)}, "has expired"),
            ({"token": token(key="x" * 32)}, "not signed"), ({"token": token(sub=None)}, "(sub)"),
            ({"token": token(key=None, algorithm="none")}, "HS256"),
        ]:
            reason, text = self.connect(server, **settings).parting()
            self.assertEqual(reason, "token")
            self.assertIn(fault, text)

    def test_a_signing_key_under_32_bytes_stops_the_start(self):
        for result in (self.start_in_vain(HOIST_TOKEN_KEY="k"),
                       self.start_in_vain("--token-key-file", self.file("key", "k" * 31 + "\n"))):
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn("at least 32 bytes", result.stderr)

    def test_the_server_and_hoist_read_one_variable_alike(self):
        saved = "\ufeff" + PASSWORD + "\r\n"
        server = self.serve(HOIST_PASSWORD=saved)
        result = run(HOIST, "rooms", server.address, "--server-key", server.key,
                     HOIST_PASSWORD=saved)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_hoist_refuses_an_empty_secret_and_names_it(self):
        server = self.serve()
        for name in ("HOIST_PASSWORD", "HOIST_TOKEN", "HOIST_ROOM_PASSWORD"):
            result = run(HOIST, "rooms", server.address, **{name: ""})
            self.assertEqual(result.returncode, 2, name)
            self.assertIn(f"{name}: the secret is empty", result.stderr)
        for result in (server.admin("rooms", HOIST_CONTROL_TOKEN_FILE=""),
                       server.admin("rooms", "--control-token-file", "")):
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, "(FILE|file) is empty")

    def test_no_secret_reaches_the_log_the_control_port_or_a_recording(self):
        server = self.serve("--log-level", "debug", "--log-format=json", "--record", "replays",
                            "--key-file", "server.key", HOIST_PASSWORD=PASSWORD,
                            HOIST_TOKEN_KEY=SIGNING_KEY)
        good, forged = token(), token(key="x" * 32)
        self.join(server, password=PASSWORD, token=good, room="a", room_password="room-secret-1")
        for settings in ({"password": "near-miss-2"}, {"token": forged},
                         {"password": PASSWORD, "token": token(sub="user-8"), "room": "a",
                          "room_password": "room-miss-3"}):
            self.assertNotEqual(self.outcome(server, **settings), "entered")
        server.request("GET", "/rooms", None, "Bearer control-miss-4")
        server.request("GET", f"/{TOKEN}?token={TOKEN}")
        seen = [server.request("GET", path).text for path in ("/rooms", "/players", "/metrics")]
        server.stop()
        recording, = (self.folder / "replays").iterdir()
        seen += [server.output(), recording.read_text("latin-1")]

        self.assertIn("debug", {json.loads(line)["level"] for line in server.err})
        for secret in (PASSWORD, SIGNING_KEY, TOKEN, *good.split(".")[1:], forged.split(".")[2],
                       (self.folder / "server.key").read_text().strip(), "room-secret-1",
                       "near-miss-2", "room-miss-3", "control-miss-4"):
            self.assertNotIn(secret, "".join(seen))


if __name__ == "__main__":
    unittest.main()
