"""Pack the bundled icons, and the digits that are drawn on dice.

    python scripts/packaging/pack_icons.py icons.json

`icons.json` is from the npm package @iconify-json/game-icons. Each icon is one outline in a square
of 512, and only that outline is kept.
"""

import json
import re
import sys
import zipfile
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont

LAYOUTS = Path(__file__).parents[2] / "layouts"
DIGITS = "zero one two three four five six seven eight nine"


def pack_icons(source: Path) -> None:
    icons = json.loads(source.read_text("utf-8"))["icons"]
    with zipfile.ZipFile(LAYOUTS / "icons" / "game-icons.zip", "w") as archive:
        for name, icon in sorted(icons.items()):
            outline = re.fullmatch(r'<path fill="currentColor" d="([^"]*)"/>', icon["body"])
            if not icon.get("hidden") and icon.keys() == {"body"}:
                archive.writestr(zipfile.ZipInfo(name), outline[1], zipfile.ZIP_DEFLATED, 9)


def pack_digits() -> None:
    font = TTFont(LAYOUTS / "fonts" / "FiraSansCondensed-SemiBold.ttf")
    glyphs, outlines = font.getGlyphSet(), []
    # These are the figures of equal width.
    for name in (f"{digit}.tf" for digit in DIGITS.split()):
        glyphs[name].draw(pen := SVGPathPen(glyphs))
        outlines.append(pen.getCommands())
    digits = {"width": glyphs["zero.tf"].width, "height": font["glyf"]["one.tf"].yMax}
    text = json.dumps(digits | {"outlines": outlines}, indent=2)
    (LAYOUTS / "icons" / "digits.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    pack_icons(Path(sys.argv[1]))
    pack_digits()
