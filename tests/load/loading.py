"""Runs `hoist load` against a server of the test's own."""
import json
import pathlib
import sys

sys.path.append(str(pathlib.Path(__file__).parent.parent / "ops"))
from hosting import BUILD, HOIST, HostingTest, Program, run, wait_for  # noqa: E402

__all__ = ["BUILD", "FAULTY_SERVER", "HOIST", "LoadTest", "Program", "run", "wait_for"]

FAULTY_SERVER = BUILD / "tests/main_faulty_server"


class LoadTest(HostingTest):
    def start(self, server, options, *more, **variables):
        command = [HOIST, "load", server.address, "--json", "report.json", *options.split(), *more]
        load = Program(command, self.folder, variables)
        self.addCleanup(load.wait)
        self.addCleanup(load.process.kill)
        return load

    def finish(self, load, status=0):
        """Returns the report."""
        self.assertEqual(load.wait(), status, load.output())
        self.assertNotIn("Sanitizer", load.output())
        report = json.loads((self.folder / "report.json").read_text())
        self.assertEqual(report["passed"], status == 0)
        return report

    def assert_empties(self, server):
        """Every bot said that it was going, so no seat was held and no room is left."""
        self.assertEqual(server.metric("held_seats"), 0)
        wait_for(lambda: server.metric("rooms") == 0)
