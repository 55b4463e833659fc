#!/usr/bin/env python3
"""Has Tiled save level.tmx in every encoding and syntax, into saved/. Run it after changing the
level; the tests read only what it wrote. It needs Tiled and the zstd command."""
import base64
import gzip
import os
import re
import struct
import subprocess
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def packed(compress, name):
    def encode(ids):
        data = base64.b64encode(compress(struct.pack(f"<{len(ids)}I", *ids))).decode()
        return f'<data encoding="base64" compression="{name}">{data}</data>'
    return encode


ENCODINGS = {
    "csv": lambda ids: f'<data encoding="csv">{",".join(map(str, ids))}</data>',
    "elements": lambda ids: "<data>" + "".join(f'<tile gid="{i}"/>' for i in ids) + "</data>",
    "base64": packed(bytes, ""),
    "gzip": packed(gzip.compress, "gzip"),
    "zlib": packed(zlib.compress, "zlib"),
    "zstd": packed(zstd, "zstd"),
}


def tiled(*arguments):
    subprocess.run(["tiled", *arguments], cwd=HERE, check=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})


def save(name, text, *options):
    """Tiled keeps the encoding that it finds, so it is given the level in that encoding."""
    source = HERE / "source.tmx"
    source.write_text(text, encoding="utf-8")
    tiled(*options, "--export-map", "tmx", source.name, f"saved/{name}.tmx")
    if "elements" not in name:  # JSON has nothing like them
        tiled(*options, "--minimize", "--export-map", "json", source.name, f"saved/{name}.tmj")
    source.unlink()


def main():
    level = (HERE / "level.tmx").read_text(encoding="utf-8")
    (HERE / "saved").mkdir(exist_ok=True)
    for name, encode in ENCODINGS.items():
        text = re.sub(r'<data encoding="csv">([^<]*)</data>',
                      lambda match: encode([int(i) for i in match[1].split(",")]), level)
        save(name, text)
        if name in ("csv", "elements", "zlib"):
            save(f"infinite-{name}", text.replace('infinite="0"', 'infinite="1"'))
    save("embedded", level, "--embed-tilesets", "--detach-templates")
    tiled("--export-tileset", "json", "tiles.tsx", "tiles.tsj")
    save("json-parts", level.replace("tiles.tsx", "tiles.tsj").replace("coin.tx", "coin.tj"))


if __name__ == "__main__":
    main()
