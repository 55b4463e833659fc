#!/usr/bin/python3
"""Where `hoist load` writes its reports, and what it leaves alone."""
import ctypes
import json
import os
import resource
import stat
import subprocess
import unittest

from loading import HOIST, LoadTest, run

KEY = "0123456789abcdef0123456789abcdef\n"


def heed_modes():
    """Gives up root's right to write anywhere. Other users have none to give up."""
    drop_capability, override_modes = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_modes, 0, 0, 0)


class Writing(LoadTest):
    def setUp(self):
        super().setUp()
        self.server = self.serve()
        self.out = self.folder / "out"
        self.out.mkdir()

    def load(self, *arguments, **settings):
        """The server refuses the map, which gives a report at once."""
        done = subprocess.run(
            [HOIST, "load", self.server.address, "--clients=1", "--map=absent", *arguments],
            **{"cwd": self.out, "timeout": 60, "encoding": "utf-8", "stdout": subprocess.PIPE,
               "stderr": subprocess.PIPE, **settings})
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertNotIn("Sanitizer", done.stderr or "")
        return done

    def assert_report(self, text):
        self.assertEqual(json.loads(text)["failed_joins"], 1)

    def assert_refused(self, *arguments):
        with self.subTest(arguments):
            done = run(HOIST, "load", self.server.address, *arguments, cwd=self.out)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn("name the same file", done.stderr)

    def test_no_output_may_be_an_input_by_any_name(self):
        key = self.file("out/k", KEY)
        (self.out / "soft").symlink_to("k")
        (self.out / "here").symlink_to(".")
        os.link(key, self.out / "hard")
        for name in ("k", "./k", key, "../out/k", "soft", "hard", "here/k"):
            self.assert_refused("--token-key-file", "k", "--json", name)
        for option in ("--token-key-file", "--password-file", "--room-password-file",
                       "--token-file"):
            self.assert_refused(option, "soft", "--html", "k")
        self.assertEqual(key.read_text(), KEY)
        self.assertEqual(self.server.metric("joins_total"), 0)

    def test_two_outputs_may_not_be_one_file_even_before_it_exists(self):
        (self.out / "dangling").symlink_to("r")
        (self.out / "here").symlink_to(".")
        for name in ("r", "./r", self.out / "r", "dangling", "here/r"):
            self.assert_refused("--json", "r", "--html", name)
        for name in ("-", "/dev/stdout"):
            self.assert_refused("--json", "-", "--html", name)
        self.assertEqual(sorted(os.listdir(self.out)), ["dangling", "here"])
        self.assertNotIn("cannot", self.load("--json=/dev/null", "--html=/dev/null").stderr)

    def test_a_failed_write_leaves_the_earlier_report(self):
        earlier = self.file("out/r", "the earlier report")
        done = self.load("--json=r", "--html=new", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (512, 512)))
        self.assertIn("cannot write r: File too large", done.stderr)
        self.assertEqual(earlier.read_text(), "the earlier report")
        self.assertEqual(os.listdir(self.out), ["r"])

    def test_links_and_modes_stay_as_they_were(self):
        earlier = self.file("earlier", "x" * 100000)
        earlier.chmod(0o660)
        (self.out / "json").symlink_to("../earlier")
        (self.out / "html").symlink_to("../new")
        self.load("--json=json", "--html=html", umask=0o027)
        self.assert_report(earlier.read_text())
        self.assertIn("<html", (self.folder / "new").read_text())
        self.assertEqual([stat.S_IMODE(os.stat(self.out / name).st_mode)
                          for name in ("json", "html")], [0o660, 0o640])
        self.assertEqual([path.is_symlink() for path in self.out.iterdir()], [True, True])

    def test_standard_output_by_any_name_holds_only_the_report(self):
        for name in ("-", "/dev/stdout"):
            done = self.load("--json", name)
            self.assert_report(done.stdout)
            self.assertIn("Failed: ", done.stderr)

    def test_a_file_that_is_open_for_appending_keeps_what_it_had(self):
        for stream in ("stdout", "stderr", None):
            log = self.file("log", "before\n")
            with log.open("a") as file:
                self.load("--json", f"/dev/{stream}" if stream else f"/dev/fd/{file.fileno()}",
                          **({stream: file} if stream else {"pass_fds": [file.fileno()]}))
            self.assertRegex(log.read_text(), r'(?s)^before\n.*"failed_joins": 1')

    def test_a_named_pipe_gets_the_report(self):
        os.mkfifo(self.out / "pipe")
        with open(os.open(self.out / "pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
            self.load("--json=pipe")
            self.assert_report(pipe.read())
        self.assertTrue((self.out / "pipe").is_fifo())

    def test_a_file_in_a_closed_folder_is_written_in_place(self):
        earlier = self.file("out/r", "x" * 100000)
        self.out.chmod(0o555)
        self.load("--json=r", preexec_fn=heed_modes)
        self.assert_report(earlier.read_text())


if __name__ == "__main__":
    unittest.main()
