#!/usr/bin/python3
"""`hoist map show --svg` over a Tiled map's own images."""
import base64
import json
import os
import re
import unittest

from svg_drawing import SVG, DrawingCase, of_class

HREF = "{http://www.w3.org/1999/xlink}href"
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29

ATLAS = """<tileset name="atlas" tilewidth="16" tileheight="16" margin="1" spacing="2">
<image source="atlas.png" width="36" height="36"/></tileset>"""


def png(name):
    """Only the start of an image is looked at."""
    return b"\x89PNG\r\n\x1a\n" + name.encode()


def tiles(gids, attributes=""):
    return (f'<layer name="art" width="{len(gids)}" height="1" {attributes}>'
            f'<data encoding="csv">{",".join(map(str, gids))}</data></layer>')


class Images(DrawingCase):
    def setUp(self):
        super().setUp()
        self.write("sets/atlas.tsx", ATLAS)
        self.write("sets/atlas.png", png("atlas"))

    def level(self, body, attributes=""):
        return self.write("levels/a.tmx", f"""
            <map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16"
             {attributes}><tileset firstgid="1" source="../sets/atlas.tsx"/>{body}
            <objectgroup name="floor"><object class="solid" y="80" width="128" height="16"/>
            <object name="spawn" x="8" y="80"/></objectgroup></map>""".strip())

    def sprites(self, level, *options):
        """For each: the image's bytes, the part of it, and the matrix that places that."""
        art = of_class(self.draw(level, *options), "art")
        by_id = {"#" + item.get("id"): item for item in self.root.iterfind(".//*[@id]")}
        found = []
        for use in art[0].findall(SVG + "use") if art else []:
            part = by_id[use.get(HREF)]
            image = by_id[part[0].get(HREF)] if len(part) else part
            matrix = use.get("transform") or f"1 0 0 1 {use.get('x')} {use.get('y')}"
            found.append((base64.b64decode(image.get(HREF).split(";base64,")[1]),
                          part.get("viewBox"), " ".join(re.findall(r"-?[\d.]+", matrix))))
        return found

    def test_tiles_are_cut_from_an_atlas_that_is_embedded_once(self):
        self.assertEqual(self.sprites(self.level(tiles([1, 0, 2, 4, 1]))), [
            (png("atlas"), "1 1 16 16", "1 0 0 1 0 0"),
            (png("atlas"), "19 1 16 16", "1 0 0 1 32 0"),
            (png("atlas"), "19 19 16 16", "1 0 0 1 48 0"),
            (png("atlas"), "1 1 16 16", "1 0 0 1 64 0")])
        self.assertEqual(self.text.count("base64"), 1)
        self.assertNotIn(str(self.folder), self.text)
        self.assertEqual(self.sprites(self.level(tiles([1])), "--no-images"), [])

    def test_flips_turn_a_tile_within_its_cell(self):
        flips = [FLIP_X, FLIP_Y, FLIP_DIAGONAL, FLIP_DIAGONAL | FLIP_X]
        sprites = self.sprites(self.level(tiles([1 | flip for flip in flips])))
        self.assertEqual([matrix for _, _, matrix in sprites],
                         ["-1 0 0 1 16 0", "1 0 0 -1 16 16", "0 1 1 0 32 0", "0 1 -1 0 64 0"])

    def test_tile_objects_from_a_collection_are_scaled_turned_and_sorted(self):
        self.write("levels/tree.png", png("tree"))
        self.assertEqual(self.sprites(self.level("""
            <tileset firstgid="9" name="things"><tile id="0" x="2" y="3" width="10" height="20">
            <image source="tree.png" width="30" height="30"/></tile></tileset>
            <objectgroup name="art"><object gid="9" x="5" y="70" width="20" height="40"/>
            <object gid="9" x="50" y="30" rotation="90"/>
            <object gid="9" x="9" y="9" visible="0"/></objectgroup>""")), [
            (png("tree"), "2 3 10 20", "0 1 -1 0 70 30"),
            (png("tree"), "2 3 10 20", "2 0 0 2 5 30")])

    def test_image_layers_repeat_and_groups_pass_on_their_offset_and_opacity(self):
        self.write("levels/sky.png", png("sky"))
        sprites = self.sprites(self.level(f"""
            <group offsetx="10" opacity="0.5"><imagelayer offsety="4" opacity="0.5" repeatx="1">
            <image source="sky.png" width="100" height="50"/></imagelayer></group>
            <group visible="0">{tiles([1])}</group>"""))
        self.assertEqual([matrix for _, _, matrix in sprites],
                         ["1 0 0 1 -90 4", "1 0 0 1 10 4", "1 0 0 1 110 4"])
        self.assertEqual(self.text.count('opacity="0.25"'), 3)

    def test_an_infinite_map_moves_its_images_with_its_origin(self):
        sprites = self.sprites(self.level("""<layer name="art"><data encoding="csv">
            <chunk x="-3" y="-2" width="2" height="1">1,1</chunk></data></layer>""",
                                          'infinite="1"'))
        self.assertEqual([matrix for _, _, matrix in sprites], ["1 0 0 1 0 0", "1 0 0 1 16 0"])

    def test_json_maps_have_their_images_too(self):
        self.write("sets/sky.png", png("sky"))
        level = self.write("sets/a.tmj", json.dumps({
            "orientation": "orthogonal", "width": 1, "height": 2, "tilewidth": 16, "tileheight": 16,
            "tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "atlas.png",
                          "imagewidth": 32, "imageheight": 32}],
            "layers": [{"type": "imagelayer", "image": "sky.png", "offsetx": 3},
                       {"type": "tilelayer", "name": "solid", "data": [0, 3], "visible": True}]}))
        self.assertEqual(self.sprites(level), [(png("sky"), None, "1 0 0 1 3 0"),
                                               (png("atlas"), "0 16 16 16", "1 0 0 1 0 16")])

    def test_only_image_files_get_into_the_drawing(self):
        self.write("levels/notes.png", "private words")
        self.write("levels/drawing.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
        os.mkfifo(self.folder / "levels/pipe.png")
        names = ["notes.png", "drawing.svg", "pipe.png", "gone.png", "a.tmx", "."]
        layers = "".join(f'<imagelayer><image source="{name}"/></imagelayer>' for name in names)
        self.assertEqual(len(self.sprites(self.level(layers + tiles([1])))), 1)
        self.assertEqual(self.text.count("<image"), 1)
        self.assertRegex(self.errors, "left out 6 of the map's 7 images.*notes.png: it is no PNG")

    def test_a_fault_in_how_a_map_is_drawn_does_not_stop_it(self):
        self.write("sets/atlas.tsx", ATLAS.replace('"36"', '"wide"').replace('"2"', '"-16"'))
        self.assertEqual(self.sprites(self.level(tiles([1], 'opacity="much"'))), [])


if __name__ == "__main__":
    unittest.main()
