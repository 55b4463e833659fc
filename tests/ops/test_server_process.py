#!/usr/bin/python3
"""The server as a process: its crashes, its standard streams and its limit of open files."""
import os
import pathlib
import re
import signal
import subprocess
import unittest

from hosting import (BUILD, CONFINED, HOIST, HOIST_SERVER, PATIENCE, TOKEN, HostingTest, Player,
                     Program, Server, environment, run, wait_for)
from sidecar import Sidecar

GAME = BUILD / "tests/main_crashing_game"
EXIT_HANDLED = 42
FAULTS = [signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP,
          signal.SIGSYS, signal.SIGABRT]
CLOSINGS = {"<&-": [0], ">&-": [1], "2>&-": [2], "<&- >&- 2>&-": [0, 1, 2]}


def signals_in(status, field):
    mask = int(re.search(rf"^{field}:\s*(\w+)", status.read_text(), re.MULTILINE)[1], 16)
    return {number for number in signal.Signals if mask >> (number - 1) & 1}


def open_files(process):
    """What each descriptor leads to."""
    files = {}
    for link in pathlib.Path(f"/proc/{process.pid}/fd").iterdir():
        try:
            files[int(link.name)] = os.readlink(link)
        except FileNotFoundError:
            pass  # it has closed since
    return files


class Crashes(HostingTest):
    def test_a_fault_in_a_games_rules_reaches_its_handler(self):
        for number in FAULTS:
            with self.subTest(number.name):
                server = Server([GAME], self.folder, {"SIGNAL": int(number)}, subprocess.PIPE)
                self.addCleanup(server.process.kill)
                player = Player(server.address)
                self.addCleanup(player.leave)
                wait_for(lambda: server.process.poll() is not None or player.events("entered"))
                self.assertEqual(server.process.poll(), EXIT_HANDLED)
                server.wait()

    def test_every_thread_takes_its_own_faults_and_leaves_other_signals_to_the_program(self):
        sidecar = Sidecar()
        self.addCleanup(sidecar.close)
        sidecar.start()
        server = self.serve("--record", "replays", AGONES_SDK_HTTP_PORT=sidecar.port)
        self.join(server)
        pid = str(server.process.pid)
        threads = [task for task in pathlib.Path("/proc", pid, "task").iterdir()
                   if task.name != pid]
        self.assertGreaterEqual(len(threads), 5)  # worker, log, recorder, control and Agones
        for thread in threads:
            blocked = signals_in(thread / "status", "SigBlk")
            self.assertEqual(blocked & set(FAULTS), set())
            self.assertLessEqual({signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ}, blocked)


class ClosedStreams(HostingTest):
    def start(self, closing, *command, **variables):
        program = Program(["sh", "-c", f'exec "$@" {closing}', "sh", *command], self.folder,
                          {"XDG_STATE_HOME": self.folder, **variables})
        self.addCleanup(program.wait)
        self.addCleanup(program.process.kill)
        return program

    def check(self, *command, stop=signal.SIGINT, status=0, **variables):
        """With no stream to say so, a program shows that it has started by having a socket."""
        for closing, descriptors in CLOSINGS.items():
            with self.subTest(closing):
                program = self.start(closing, *command, **variables)
                wait_for(lambda: any(file.startswith("socket:")
                                     for file in open_files(program.process).values()))
                files = open_files(program.process)
                self.assertEqual({files.get(number) for number in descriptors}, {"/dev/null"})
                program.process.send_signal(stop)
                self.assertEqual(program.wait(), status, program.output())

    def check_server(self, program, **variables):
        self.check(program, "--bind", "127.0.0.1", "--port", "0", "--key-file", "none", **variables)

    def test_hoist_server(self):
        self.check_server(HOIST_SERVER)

    def test_a_games_main(self):
        self.check_server(GAME)

    def test_a_server_inside_a_program(self):
        self.check_server(GAME, EMBEDDED=1)

    def test_hoist(self):
        self.check(HOIST, "play", self.serve().address, "--seconds", "600",
                   stop=signal.SIGTERM, status=-signal.SIGTERM)

    def test_hoist_fails_if_its_output_is_lost(self):
        program = self.start(">&-", HOIST, "--version")
        self.assertEqual(program.wait(), 1)
        self.assertIn("cannot write the output", program.output())


class FewDescriptors(HostingTest):
    @staticmethod
    def limited(limit, *command):
        return ["sh", "-c", f'ulimit {limit} && exec "$@"', "sh", *command]

    def least_limit(self, *command, **variables):
        """Checks that each limit from 4 up is named as the cause, until one is enough."""
        for limit in range(4, 100):
            program = Program(self.limited(f"-n {limit}", *command), self.folder,
                              {"XDG_STATE_HOME": self.folder, **variables})
            self.addCleanup(program.process.kill)
            if program.expect(r"^listening on|ulimit -n")[0] == "listening on":
                program.process.send_signal(signal.SIGINT)
                self.assertEqual(program.wait(), 0, program.output())
                return limit
            self.assertEqual((program.wait(), len(program.err)), (1, 1), program.output())
            advised = int(re.search(r"needs (\d+)", program.output())[1])
            self.assertGreater(advised, limit)
        self.fail("no limit was enough")

    def test_the_least_limit_that_starts_a_server_is_enough_for_all_that_it_does(self):
        for workers in ("1", "3"):
            command = (HOIST_SERVER, "--workers", workers, "--record", "replays" + workers,
                       "--key-file", "key", "--control", "localhost:0")
            limit = self.least_limit(*command, **CONFINED, HOIST_CONTROL_TOKEN=TOKEN)
            program, *arguments = self.limited(f"-n {limit}", *command)
            server = self.serve(*arguments, program=program)
            self.join(server).play_on()
            self.assertEqual(server.metric("players"), 1)
            server.signal(signal.SIGHUP)
            server.expect("reloaded")
            server.stop()
            self.assertNotRegex(server.output(), " error |cannot (?!keep its tick)")
            recording, = (self.folder / ("replays" + workers)).iterdir()
            self.assertEqual(run(HOIST, "replay", "verify", recording).returncode, 0)

    def test_a_server_inside_a_program_names_the_cause_too(self):
        self.least_limit(GAME, "--bind", "localhost", "--port", "0", "--key-file", "none",
                         EMBEDDED=1)

    def test_the_limit_that_it_asks_for_is_enough(self):
        command = HOIST_SERVER, "--workers", "8"
        refused = subprocess.run(self.limited("-n 8", *command), env=environment(CONFINED),
                                 capture_output=True, input="", text=True, timeout=PATIENCE)
        needed = re.search(r"needs (\d+)", refused.stderr)[1]
        program, *arguments = self.limited(f"-n {needed}", *command)
        self.serve(*arguments, program=program, HOIST_CONTROL="")


if __name__ == "__main__":
    unittest.main()
