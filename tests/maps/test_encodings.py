#!/usr/bin/python3
"""Maps are UTF-8, or XML in the encoding that it declares. Anything else is refused, and the
commands that the docs give turn it into the map that 0.1.0 compiled from it."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE, BUILD = Path(os.environ["SOURCE_DIR"]), Path(os.environ["BUILD_DIR"])
STORED = SOURCE / "tests/compat/stored/0.1.0"
LEVEL = SOURCE / "tests/tiled/level"
tiled = unittest.skipUnless("HOIST_TILED:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(),
                            "this build reads no Tiled maps")

# How a file was saved (Python's codec, and a byte order mark), and the command that converts it.
CONVERSIONS = [("utf-16-le", "\ufeff", "iconv -f UTF-16 -t UTF-8"),
               ("utf-16-be", "\ufeff", "iconv -f UTF-16 -t UTF-8"),
               ("utf-16-le", "", "iconv -f UTF-16LE -t UTF-8"),
               ("utf-16-be", "", "iconv -f UTF-16BE -t UTF-8"),
               ("cp1252", "", "iconv -f WINDOWS-1252 -t UTF-8")]
DECLARE_UTF8 = """sed '1s/encoding=[^ ?]*/encoding="UTF-8"/'"""
ADVICE = "save the file as UTF-8"


def text_of(path):
    return path.read_text("utf-8")


def declaring(encoding, xml):
    assert 'encoding="UTF-8"' in xml
    return xml.replace('encoding="UTF-8"', f'encoding="{encoding}"', 1)


class Encodings(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        for name in ("level.tmx", "tiles.tsx", "coin.tx"):
            shutil.copy(STORED / name, self.folder)

    def save(self, name, data):
        (self.folder / name).write_bytes(data)
        return name

    def compile(self, name):
        command = [BUILD / "tests/main_map_files", "write", name, "out.hmap", "out.world"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def compiled(self, name):
        result = self.compile(name)
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.folder / "out.hmap").read_bytes()

    def assert_as_stored(self, name):
        self.assertEqual(self.compiled(name), (STORED / name).with_suffix(".hmap").read_bytes())

    def assert_refused(self, name, message):
        result = self.compile(name)
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(result.stderr, f"{message}.*{ADVICE}")

    def convert(self, name, *commands):
        for command in commands:
            self.assertIn(command, text_of(SOURCE / "docs/maps.md"))
            self.save(name, subprocess.run(command, shell=True, check=True, capture_output=True,
                                           input=(self.folder / name).read_bytes()).stdout)

    def test_a_title_in_windows_1251_is_refused_with_its_line(self):
        self.save("a.map", "[map]\nname = Пещера\n[grid]\nS\n#\n".encode("cp1251"))
        self.assert_refused("a.map", "a.map:2:8: this is not UTF-8")

    def test_a_row_of_the_grid_is_checked_too(self):
        self.save("a.map", b"[grid]\nS\n#\xdb\n")
        self.assert_refused("a.map", "a.map:3:2: this is not UTF-8")

    def test_a_comment_may_hold_any_bytes(self):
        comment = b";" + bytes(byte for byte in range(256) if byte not in b"\r\n") + b"\n"
        text = (STORED / "every_key.map").read_bytes().replace(b"tile = 16", b"tile=16" + comment)
        self.assert_as_stored(self.save("every_key.map", comment + text))

    def test_iconv_turns_a_refused_text_map_into_the_stored_one(self):
        for codec, mark, command in CONVERSIONS:
            with self.subTest(codec=codec, mark=mark):
                text = mark + text_of(STORED / "every_key.map")
                name = self.save("every_key.map", text.encode(codec))
                self.assert_refused(name, r"every_key.map:\d+:\d+: ")
                self.convert(name, command)
                self.assert_as_stored(name)

    def test_iconv_can_drop_the_bytes_that_windows_1252_lacks(self):
        text = text_of(STORED / "every_key.map").encode("cp1252")
        name = self.save("every_key.map", b"; \x81\x8d\x8f\x90\x9d\n" + text)
        self.convert(name, "iconv -c -f WINDOWS-1252 -t UTF-8")
        self.assert_as_stored(name)

    @tiled
    def test_xml_is_decoded_as_it_declares(self):
        forms = [("ISO-8859-1", "latin-1", ""), ("ISO-8859-1", "utf-8", "\ufeff"),
                 ("UTF-16", "utf-16-le", "\ufeff"), ("UTF-16", "utf-16-be", "\ufeff"),
                 ("UTF-16LE", "utf-16-le", ""), ("UTF-16BE", "utf-16-be", "")]
        for encoding, codec, mark in forms:
            with self.subTest(encoding=encoding, codec=codec):
                for name in ("level.tmx", "tiles.tsx", "coin.tx"):
                    xml = mark + declaring(encoding, text_of(STORED / name))
                    self.save(name, xml.encode(codec))
                self.assert_as_stored("level.tmx")

    @tiled
    def test_iconv_turns_refused_xml_into_the_stored_map(self):
        for codec, mark, command in CONVERSIONS:
            for declared in ("UTF-8", "windows-1252"):
                with self.subTest(codec=codec, mark=mark, declared=declared):
                    xml = mark + declaring(declared, text_of(STORED / "level.tmx"))
                    name = self.save("level.tmx", xml.encode(codec))
                    line = 5 if (codec, declared) == ("cp1252", "UTF-8") else 1
                    self.assert_refused(name, f"level.tmx:{line}:")
                    self.convert(name, command, DECLARE_UTF8)
                    self.assert_as_stored(name)

    @tiled
    def test_iconv_turns_refused_json_into_the_same_map(self):
        original = LEVEL / "saved/embedded.tmj"
        text = text_of(original).replace("\\u00e9", "é")
        for codec, mark, command in CONVERSIONS:
            with self.subTest(codec=codec, mark=mark):
                name = self.save("level.tmj", (mark + text).encode(codec))
                self.assert_refused(name, r"level.tmj:\d+:\d+: ")
                self.convert(name, command)
                self.assertEqual(self.compiled(name), self.compiled(original))

    @tiled
    def test_a_tileset_or_template_is_refused_by_its_own_name_and_line(self):
        for name in ("tiles.tsx", "coin.tx"):
            for data, line in ((b'<?xml version="1.0"?>\n\n<a name="\xe9t\xe9"/>', 3),
                               (b'{\n"name": "\xe9"}', 2)):
                with self.subTest(name=name, data=data):
                    self.save(name, data)
                    self.assert_refused("level.tmx", rf"{name}:{line}:\d+: this is not UTF-8")
            shutil.copy(STORED / name, self.folder)


if __name__ == "__main__":
    unittest.main()
