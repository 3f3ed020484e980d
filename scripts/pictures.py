"""Rebuild the pictures in `docs/pictures/`, and print the table of type sizes in `docs/layout.md`.

python scripts/pictures.py
"""

import tempfile
import time
from pathlib import Path

import pypdfium2

import aidcard
from aidcard.resources import bundled_games

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
# Game, card and page.
SHOWN = [
    ("flying-colors", "aid", 1),
    ("flying-colors", "aid", 2),
    ("grand-fleet", "chart", 1),
    ("yellow-jack", "sequence", 1),
    ("yellow-jack", "display-3", 1),
]


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        print("| Card | Letter, pt | A4, pt | Whole game on Letter, s |\n|---|---|---|---|")
        for game, file in bundled_games().items():
            a4 = aidcard.build(file, folder, paper="a4", only="pdf")
            start = time.perf_counter()
            letter = aidcard.build(file, folder, only="pdf")
            seconds = f"{time.perf_counter() - start:.0f}"
            for one, other in zip(letter.outputs, a4.outputs, strict=True):
                sizes = [", ".join(f"{size:g}" for size in o.type_sizes) for o in (one, other)]
                print(f"| {game} `{one.path.stem}` | {sizes[0]} | {sizes[1]} | {seconds} |")
                seconds = ""
        for game, card, number in SHOWN:
            page = pypdfium2.PdfDocument(Path(folder, game, f"{card}.pdf"))[number - 1]
            picture = page.render(scale=1.5).to_pil().quantize(96)
            picture.save(PICTURES / f"{game}-{card}-{number}.png", optimize=True)


if __name__ == "__main__":
    main()
