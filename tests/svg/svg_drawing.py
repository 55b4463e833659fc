"""Runs `hoist map show --svg`, and reads the drawing with an XML parser."""
import os
import pathlib
import subprocess
import tempfile
import unittest
from xml.etree import ElementTree

HOIST = pathlib.Path(os.environ["BUILD_DIR"], "bin/hoist")
SVG = "{http://www.w3.org/2000/svg}"


class DrawingCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def show(self, *arguments, status=0):
        result = subprocess.run([HOIST, "map", "show", *arguments], capture_output=True, text=True,
                                timeout=300)
        self.assertEqual(result.returncode, status, result.stderr)
        self.errors = result.stderr
        return result.stdout

    def draw(self, level, *options):
        """Returns the element that holds the map."""
        self.text = self.show(level, "--svg", "-", *options)
        self.root = ElementTree.fromstring(self.text)
        return self.root.find(f"{SVG}g[@id='map']")


def of_class(element, name):
    return element.findall(f".//*[@class='{name}']")
