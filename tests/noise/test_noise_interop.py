#!/usr/bin/python3
"""Proves the handshake and the packets against dissononce, an independent Noise library."""

import os
import subprocess
import unittest

from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

PROTOCOL = NoiseProtocolFactory().get_noise_protocol("Noise_NX_25519_ChaChaPoly_SHA256")
PEER = os.path.join(os.environ["BUILD_DIR"], "tests", "main_noise_peer")
SIZES = [0, 1, 15, 16, 17, 63, 64, 65, 300, 1200]


class Interop(unittest.TestCase):
    def setUp(self):
        self.peer = subprocess.Popen(PEER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.keys = PROTOCOL.dh.generate_keypair()
        self.handshake = PROTOCOL.create_handshakestate()

    def tearDown(self):
        self.peer.communicate(timeout=60)
        self.assertEqual(self.peer.returncode, 0)

    def hoist(self, verb, data=b"", channel=0):
        print(verb, channel, data.hex(), file=self.peer.stdin, flush=True)
        reply = self.peer.stdout.readline().strip()
        return None if reply == "refused" else bytes.fromhex(reply)

    def answer_hoist(self, prologue):
        self.handshake.initialize(PROTOCOL.pattern, False, prologue, s=self.keys)
        self.handshake.read_message(self.hoist("begin"), bytearray())
        second = bytearray()
        ciphers = self.handshake.write_message(b"", second)
        return self.hoist("finish", second), ciphers

    def exchange_packets(self, to_hoist, from_hoist):
        for channel, start in enumerate([0, 0, 0x01020304, 0xFFFFFFFF - len(SIZES)]):
            self.hoist("skip", start.to_bytes(4, "big"), channel)
            for counter, size in enumerate(SIZES, start):
                text, prefix = os.urandom(size), counter.to_bytes(4, "big")
                to_hoist.set_nonce(channel << 32 | counter)
                from_hoist.set_nonce(channel << 32 | counter)
                theirs = prefix + to_hoist.encrypt_with_ad(b"", text)
                self.assertEqual(self.hoist("open", theirs, channel), text)
                self.assertIsNone(self.hoist("open", theirs, channel))
                ours = self.hoist("seal", text, channel)
                self.assertEqual(ours[:4], prefix)
                self.assertEqual(from_hoist.decrypt_with_ad(b"", ours[4:]), text)

    def test_hoist_as_the_client(self):
        learned_key, (from_client, from_server) = self.answer_hoist(b"hoist 1")
        self.assertEqual(learned_key, self.keys.public.data)
        self.exchange_packets(from_server, from_client)

    def test_hoist_as_the_server(self):
        self.assertEqual(self.hoist("secret", self.keys.private.data), self.keys.public.data)
        self.handshake.initialize(PROTOCOL.pattern, True, b"hoist 1")
        first, payload = bytearray(), bytearray()
        self.handshake.write_message(b"", first)
        from_client, from_server = self.handshake.read_message(self.hoist("answer", first), payload)
        self.assertEqual(payload, b"")
        self.assertEqual(self.handshake.rs.data, self.keys.public.data)
        self.exchange_packets(from_client, from_server)

    def test_another_prologue_is_refused(self):
        self.assertIsNone(self.answer_hoist(b"hoist 2")[0])


if __name__ == "__main__":
    unittest.main()
