#!/usr/bin/python3
"""A short soak passes on the real server, and fails on each kind of faulty one."""
import unittest

from loading import BUILD, FAULTY_SERVER, Program

# ASan's quarantine of freed memory would read as growth.
SANITIZER = {"ASAN_OPTIONS": "quarantine_size_mb=0:thread_local_quarantine_size_kb=0"}


def start(*options, **variables):
    return Program([BUILD / "tests/main_soak", "--seconds=9", "--allowance=4096", *options], None,
                   {**SANITIZER, **variables})


class Soaking(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.soaks = {fault: start("--clients=2", "--loss=0", "--server", FAULTY_SERVER, FAULT=fault)
                     for fault in ("memory", "descriptors", "desync")}
        cls.soaks["none"] = start("--clients=48", "--churn=600")

    def output(self, fault, status):
        self.assertEqual(self.soaks[fault].wait(), status, self.soaks[fault].output())
        return self.soaks[fault].output()

    def test_the_server_stays_level_under_churn_and_loss(self):
        output = self.output("none", 0)
        self.assertIn("5% loss", output)
        self.assertRegex(output, r"Planned leaves +[1-9]")
        self.assertRegex(output, r"Server tick lateness +\d")
        self.assertRegex(output, r"KiB: level, from [1-9].*\nDescriptors: level, from [1-9]")

    def test_growing_memory_fails_it(self):
        self.assertRegex(self.output("memory", 1), r"KiB: GREW.*\nDescriptors: level")

    def test_growing_descriptors_fail_it(self):
        self.assertRegex(self.output("descriptors", 1), r"KiB: level.*\nDescriptors: GREW")

    def test_a_desync_fails_it(self):
        self.assertIn("x desync: Desync at tick", self.output("desync", 1))


if __name__ == "__main__":
    unittest.main()
