"""Make the manual's pictures and its gallery, and print the type sizes of the example games.

It needs Chromium, for the pictures of the browser.

python scripts/docs/pictures.py
"""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

import aidcard
from aidcard.model.theme import THEMES
from aidcard.resources import bundled_games

DOCS = Path(__file__).parents[2] / "docs"
PICTURES = DOCS / "pictures"
# For each heading: the game, theme, file, page and description of each picture.
SHOWN = {
    "Pictures and colour": [
        ("thornmark", None, "terrain-card", 1, "A terrain chart"),
        ("thornmark", None, "terrain-card", 2, "Counters with call-outs"),
        ("thornmark", None, "foldout", 2, "The inside of a foldout"),
        ("thornmark", None, "set-up-card", 1, "A set-up card"),
    ],
    "Themes": [("flying-colors", theme, "aid", 1, f"The {theme} theme") for theme in THEMES],
    "A rulebook": [
        ("drowned-road", None, "rules", page, what)
        for page, what in ((1, "A cover"), (3, "Rules with a figure"), (5, "A table across a page"))
    ],
    "Sequences and charts": [
        ("yellow-jack", None, "sequence", 1, "A sequence of play"),
        ("grand-fleet", None, "chart", 1, "A folded flow chart"),
        ("drowned-road", None, "solo", 1, "A solo opponent"),
    ],
    "Wide tables and displays": [
        ("flying-colors", None, "aid", 2, "Two tables of 46 columns"),
        ("yellow-jack", None, "display-3", 1, "A display for counters"),
        ("drowned-road", None, "board", 1, "A board and a turn record"),
    ],
}
# The game, the arguments of `impose`, the file, and its description.
SHEETS = [
    ("drowned-road", ["side", "--copies", "2"], "side.grid", "Small cards, with crop marks"),
    ("drowned-road", ["side", "--layout", "fold"], "side.fold", "A gutter fold"),
    ("drowned-road", ["--test-sheet"], "duplex_test", "The duplex test sheet"),
]


def picture(file: Path, page: int, name: str, what: str) -> str:
    image = pypdfium2.PdfDocument(file)[page - 1].render(scale=1.3).to_pil().quantize(128)
    image.save(PICTURES / f"{name}.png", optimize=True)
    return f'<img src="../pictures/{name}.png" height="330" alt="{what}" title="{what}">'


def tutorial_pictures(folder: Path) -> None:
    """Build the tutorial's game as it is after each step, and picture what the step adds."""
    followed = runpy.run_path(str(DOCS.parent / "tests" / "tutorial_steps.py"))["followed"]
    stages = [text for action, text in followed() if action["fragment"]]
    shown = {"table": (0, "card"), "sequence": (1, "card"), "rules": (4, "rules")}
    for name, (stage, file) in (shown | {"board": (5, "board"), "theme": (6, "aid")}).items():
        (game := folder / f"{name}.yaml").write_text(stages[stage], "utf-8")
        aidcard.build(game, folder, only="pdf")
        page = pypdfium2.PdfDocument(folder / name / f"{file}.pdf")[1 if file == "rules" else 0]
        image = page.render(scale=1.3 if page.get_width() > 300 else 2).to_pil()
        if name in ("table", "sequence", "rules"):
            image = without_empty_part(image)
        image.quantize(128).save(PICTURES / f"tutorial-{name}.png", optimize=True)


def without_empty_part(image: Image.Image) -> Image.Image:
    """Cut off the white lower part of a page, with its footer."""
    above_footer = image.crop((0, 0, image.width, image.height * 9 // 10)).convert("L")
    box = ImageOps.invert(above_footer).getbbox()
    return image.crop((0, 0, image.width, box[3] + 20)) if box else image


def browser_pictures(folder: Path, card: Path) -> None:
    game = folder / "table.yaml"
    aidcard.build("flying-colors", card.parents[1], only="html", paper="letter")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with serving(folder, "serve", str(game)) as address:
            page = browser.new_page(viewport={"width": 1160, "height": 700})
            page.goto(address)
            page.locator("img").first.wait_for()
            game.write_text(game.read_text("utf-8").replace("5 or more", "6 or more"), "utf-8")
            page.get_by_text("has no row").first.wait_for()
            page.screenshot(path=PICTURES / "preview.png")
        example = shutil.copytree(bundled_games()["thornmark"].parent, folder / "example")
        with serving(folder, "edit", str(example), "--no-browser") as address:
            page = browser.new_page(viewport={"width": 1400, "height": 860})
            page.goto(f"{address}#view=terrain-card")
            page.get_by_text("of 2").wait_for(timeout=90_000)
            page.get_by_role("spinbutton").fill("2")
            page.keyboard.press("Enter")
            page.locator('[data-at="tables/melee/grid/rows/3/2:1"]').click()
            page.locator(".odds").wait_for()
            page.screenshot(path=PICTURES / "editor.png")
        page = browser.new_page(viewport={"width": 390, "height": 720})
        page.goto(card.with_name("index.html").as_uri() + "#tacking")
        page.locator("#tacking").get_by_text("Roll on this table").click()
        page.locator("#tacking").get_by_role("textbox").last.fill("4")
        page.screenshot(path=PICTURES / "web-phone.png")


@contextmanager
def serving(folder: Path, *arguments: str) -> Iterator[str]:
    call = [sys.executable, "-m", "aidcard", *arguments, "--port", "0"]
    # The example must not join the user's recent games.
    environment = os.environ | {"XDG_STATE_HOME": str(folder)}
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.stdout.readline().strip() if server.stdout else ""
        finally:
            server.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:

        @cache
        def built(game: str, theme: str | None, paper: str = "letter") -> dict[str, aidcard.Output]:
            out = Path(folder, f"{theme}-{paper}")
            made = aidcard.build(bundled_games()[game], out, paper=paper, theme=theme, only="pdf")
            return {output.path.stem: output for output in made.outputs if output.type_sizes}

        def page() -> Iterator[str]:
            yield "# Gallery\n\nThese pages are from the example games."
            for heading, pictures in SHOWN.items():
                yield f"\n## {heading}\n\n<p>"
                for game, theme, card, number, what in pictures:
                    name = "-".join(filter(None, (game, card, str(number), theme)))
                    yield picture(built(game, theme)[card].path, number, name, what)
                yield "</p>"
            yield "\n## Sheets for a home printer\n\n<p>"
            for game, more, name, what in SHEETS:
                call = [sys.executable, "-m", "aidcard", "impose", game, *more, "-o", folder]
                subprocess.run(call, check=True, capture_output=True)
                yield picture(Path(folder, game, f"{name}.pdf"), 1, name.replace(".", "-"), what)
            yield "</p>\n"

        for old in PICTURES.glob("*.png"):
            old.unlink()
        (DOCS / "guide" / "gallery.md").write_text("\n".join(page()), "utf-8")
        call = ["errata", "drowned-road", "--since", "First edition", "-o", folder]
        subprocess.run([sys.executable, "-m", "aidcard", *call], check=True, capture_output=True)
        for file, name in (("errata", "sheet"), ("aid-marked", "marked"), ("patches", "patches")):
            picture(Path(folder, "drowned-road", f"{file}.pdf"), 1, f"errata-{name}", "")
        tutorial_pictures(Path(folder))
        browser_pictures(Path(folder), built("flying-colors", None)["aid"].path)
        print("| Card | Letter, pt | A4, pt |\n|---|---|---|")
        for game in bundled_games():
            for card, letter in built(game, None).items():
                both = letter, built(game, None, "a4")[card]
                sizes = [", ".join(f"{s:g}" for s in dict.fromkeys(o.type_sizes)) for o in both]
                print(f"| {game} `{card}` | {sizes[0]} | {sizes[1]} |")


if __name__ == "__main__":
    main()
