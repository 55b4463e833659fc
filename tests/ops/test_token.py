#!/usr/bin/python3
"""Join tokens, as an independent implementation (PyJWT) makes them."""
import base64
import hashlib
import hmac
import os
import string
import subprocess
import tempfile
import unittest

import jwt

KEY = b"0123456789abcdef0123456789abcdef"
NOW = 1_800_000_000


def token(key=KEY, algorithm="HS256", headers=None, without=(), **claims):
    claims = {"sub": "player-7", "exp": NOW + 60, **claims}
    kept = {name: value for name, value in claims.items() if name not in without}
    return jwt.encode(kept, key, algorithm=algorithm, headers=headers)


def signed(header, payload):
    """A token with a true signature over what no library would write."""
    def encode(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=")
    body = encode(header) + b"." + encode(payload)
    return (body + b"." + encode(hmac.digest(KEY, body, hashlib.sha256))).decode()


def verify(*tokens, key=KEY):
    with tempfile.NamedTemporaryFile() as file:
        file.write(key)
        file.flush()
        output = subprocess.run(
            [os.environ["BUILD_DIR"] + "/tests/main_token", file.name, str(NOW)], check=True,
            input="".join(f"{each}\n" for each in tokens), stdout=subprocess.PIPE,
            encoding="utf-8").stdout
    answers = output.split("\n")[:-1]
    assert len(answers) == len(tokens)
    return answers


class Tokens(unittest.TestCase):
    def assert_accepted(self, *tokens):
        self.assertEqual(verify(*tokens), ["player-7\t\t"] * len(tokens))

    def assert_refused(self, fault, *tokens):
        for each, answer in zip(tokens, verify(*tokens)):
            self.assertRegex(answer, f"^refused: The join token .*{fault}.*\\.$", each)

    def test_the_claims_are_read(self):
        self.assertEqual(verify(token(sub="p" * 64, name="Zoë", room="r" * 64)),
                         ["p" * 64 + "\tZoë\t" + "r" * 64])

    def test_a_whole_number_is_an_identifier_in_decimal(self):
        self.assertEqual(verify(token(sub=7, room=0), token(sub=2 ** 53 - 1, room=-3)),
                         ["7\t\t0", "9007199254740991\t\t-3"])
        self.assert_refused("player .* as text", token(sub=2 ** 53 + 1), token(sub=1.5))

    def test_what_backends_add_is_ignored(self):
        self.assert_accepted(
            token(iat=NOW, iss="backend", jti="1", extra={"a": [10 ** 30]}), token(room=None),
            token(headers={"kid": "2"}), token(exp=NOW + 0.5),
            token(exp=253402300799))

    def test_keys_of_any_length_agree_with_the_library(self):
        for size in (32, 63, 64, 65, 200):
            key = (string.printable[:94] * 3)[:size].encode()
            self.assertEqual(verify(token(key), key=key), ["player-7\t\t"])

    def test_a_backend_may_sign_with_the_key_as_its_file_holds_it(self):
        for lines in ([KEY], [KEY, KEY[::-1], b"end"]):
            saved = [mark + end.join(lines) + last for mark in (b"", b"\xef\xbb\xbf")
                     for end in (b"\n", b"\r\n") for last in (b"", end)]
            for key in saved:
                self.assertEqual(verify(*map(token, saved), key=key), ["player-7\t\t"] * 8)
        self.assert_refused("not signed", token(KEY + b"x"), token(KEY[:-1] + b"\n"), token(b"\n"))

    def test_a_key_that_the_backend_decoded_is_named_as_a_cause(self):
        self.assert_refused("not decoded", token(bytes.fromhex(KEY.decode())))

    def test_times_in_milliseconds_are_refused_as_such(self):
        self.assert_refused("exp.* milliseconds", token(exp=NOW * 1000), token(exp=10 ** 30),
                            token(exp=(NOW - 60) * 1000))
        self.assert_refused("nbf.* milliseconds", token(nbf=NOW * 1000))

    def test_an_expiry_that_is_a_length_of_time_is_named_as_such(self):
        self.assert_refused("length of time", token(exp=300), token(exp=86400 * 365))

    def test_what_was_copied_along_with_a_token_is_named(self):
        self.assert_refused("white space or quotes", "Bearer " + token(), f'"{token()}"',
                            token() + "\r")

    def test_it_expires_at_the_stated_second(self):
        self.assert_accepted(token(exp=NOW + 1))
        self.assert_refused("has expired", token(exp=NOW), token(exp=0), token(exp=-1))

    def test_an_expiry_is_required(self):
        self.assert_refused("expiry", token(without=["exp"]), token(exp=None), token(exp=True),
                            token(exp=str(NOW + 60)))

    def test_the_start_allows_for_a_fast_clock(self):
        self.assert_accepted(token(nbf=NOW - 5), token(nbf=NOW + 10))
        self.assert_refused("not valid yet", token(nbf=NOW + 11))
        self.assert_refused("nbf.* not a number", token(nbf="now"))

    def test_an_audience_must_be_hoist(self):
        self.assert_accepted(token(aud="hoist"), token(aud=["shop", "hoist"]))
        self.assert_refused("another service", token(aud="shop"), token(aud=[]), token(aud=1))

    def test_identifiers_are_never_cut_or_mended(self):
        self.assert_refused("player", token(without=["sub"]), token(sub=""), token(sub=True),
                            token(sub="p" * 65), token(sub="a\nb"))
        self.assert_refused("room", token(room=""), token(room="r" * 65), token(room=["a"]),
                            token(room="\x1b[2J"))

    def test_a_name_is_cut_to_fit_and_made_plain(self):
        self.assertEqual(verify(token(name="é" * 20), token(name="a\x1bb")),
                         ["player-7\t" + "é" * 16 + "\t", "player-7\ta?b\t"])
        self.assert_refused("name", token(name=7))

    def test_only_hs256_with_this_key_is_accepted(self):
        self.assert_refused("not signed", token(key=b"x" * 32), token(key=None, algorithm="none"),
                            token(algorithm="HS384"), token(algorithm="HS512"), token() + "=",
                            token()[:-1], token() + ".more")
        payload = b'{"sub":"a","exp":2e9}'
        self.assert_refused("HS256", signed(b'{"alg":"none"}', payload), signed(b"{}", payload),
                            signed(b'{"alg":"hs256"}', payload), token(headers={"crit": ["b"]}))

    def test_no_changed_character_goes_unnoticed(self):
        good = token()
        changed = [good[:at] + ("B" if good[at] == "A" else "A") + good[at + 1:]
                   for at in range(len(good))]
        respelt = [good[:-1] + last for last in string.ascii_letters + string.digits + "-_"
                   if last != good[-1]]
        self.assert_refused("", *changed, *respelt)

    def test_malformed_tokens_are_refused(self):
        header = b'{"alg":"HS256"}'
        self.assert_refused("missing", "")
        self.assert_refused(
            "malformed", "word", "a.b", token(filler="x" * 4000), signed(header, b"[]"),
            signed(header, b"{"), signed(b"", b"{}"), signed(header, b"[" * 2500),
            signed(header, b'{"sub":"a","sub":"b","exp":2e9}'), token(sub="a\0b"))


if __name__ == "__main__":
    unittest.main()
