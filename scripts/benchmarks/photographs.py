"""Build the illustrated example with many photographs added, twice, and print time and memory.

python scripts/benchmarks/photographs.py [COUNT]
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image
from timing import aidcard

from aidcard.resources import GAMES

GAME, PIXELS, PRINTED_HEIGHT = "thornmark", (4000, 3000), "30mm"


def photograph() -> bytes:
    """Return a JPEG of about 5 MB, with broad shapes, finer detail and grain."""
    chance, picture = Random(1), Image.new("RGB", PIXELS)
    for step, strength in ((100, 1), (12, 0.25), (1, 0.1)):
        size = PIXELS[0] // step, PIXELS[1] // step
        noise = Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1]))
        picture = Image.blend(picture, noise.resize(PIXELS, Image.Resampling.BICUBIC), strength)
    picture.save(data := io.BytesIO(), "jpeg", quality=94)
    return data.getvalue()


def add_photographs(game: Path, count: int) -> None:
    data, lines = photograph(), ["books:", "  album:", "    rules:"]
    # The first quantisation values differ, so that no two files have the same pixels.
    at = data.index(b"\xff\xdb") + 5
    for n in range(count):
        own = bytes([data[at] + n % 16, data[at + 1] + n // 16])
        (game / f"photo-{n}.jpg").write_bytes(data[:at] + own + data[at + 2 :])
        lines.append(f"      - 'See ![View {n}](photo-{n}.jpg){{height={PRINTED_HEIGHT}}} here.'")
    (game / "album.yaml").write_text("\n".join(lines), "utf-8")
    text = (game / "game.yaml").read_text("utf-8")
    (game / "game.yaml").write_text(text.replace("include: [", "include: [album.yaml, "), "utf-8")
    print(f"{count} photographs of {len(data) / 1e6:.1f} MB")


def main(count: str = "200") -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        add_photographs(Path(shutil.copytree(GAMES / GAME, folder / "game")), int(count))
        for name in ("First build", "Second build"):
            cost = aidcard(folder, "build", "game")
            print(f"{name}: {cost.wall:.1f} s, {cost.megabytes:.0f} MB")
        written = sum(file.stat().st_size for file in (folder / "build/game").iterdir())
        print(f"Its files have {written / 1e6:.0f} MB")


if __name__ == "__main__":
    main(*sys.argv[1:])
