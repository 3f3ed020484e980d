"""Pictures in a line of text."""

import io
from random import Random

import pdfplumber
import pytest
from PIL import Image as pillow

from aidcard.document.inline import plain
from aidcard.loader.pictures import images
from aidcard.loader.pictures.images import Images
from helpers import built, faults, panel_of, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="9" height="9"/></svg>'


@pytest.fixture
def game(tmp_path):
    write(tmp_path, SVG.format('viewBox="0 0 9 9"'), "coin.svg")
    write(tmp_path, SVG.format('viewBox="0 0 36 9"'), "ship.svg")
    icons = "theme: {icons: {coin: coin.svg, ship: ship.svg}}\n"
    return lambda text: write(tmp_path, icons + text)


@pytest.mark.parametrize(
    ("size", "aspect"),
    [
        ('viewBox="-1,-1, 30.5,61"', 0.5),
        ("width='20mm' height='10mm' viewBox='0 0 1 1'", 2),
        ('width="100%" height="100%" viewBox="0 0 3e1 10"', 3),
        ('stroke-width="4" height="2"', 1),
        ('viewBox="0 0 5 0"', 1),
    ],
)
def test_the_shape_of_an_svg(size, aspect, tmp_path):
    (tmp_path / "a.svg").write_text(SVG.format(size))
    assert Images().of_file(tmp_path / "a.svg").aspect == pytest.approx(aspect)


@pytest.mark.parametrize(("orientation", "aspect"), [(1, 4), (6, 0.25)])
def test_the_shape_of_a_photograph(orientation, aspect, tmp_path):
    data, exif = io.BytesIO(), pillow.Exif()
    exif[0x0112] = orientation
    pillow.new("RGB", (8, 2)).save(data, "JPEG", exif=exif)
    (tmp_path / "a.jpg").write_bytes(data.getvalue())
    assert Images().of_file(tmp_path / "a.jpg").aspect == aspect


def test_a_column_has_room_for_a_wide_icon(game):
    file = game(
        'tables: {t: {grid: [[A, B, C], [x, "[[ship]]", Words that take all the rest of it]]}}\n'
        "cards: {c: {size: poker, min-type: 10, max-type: 10, front: [t]}}"
    )
    assert faults(file, layout=True) == []


def test_an_icon_alone_stays_as_tall_as_a_line_and_an_image_does_not(game):
    panel = panel_of(game('notes: {n: "[[coin]]\\n\\n![](coin.svg)"}'), "n")
    assert [section.entries[0].body[0].figure for section in panel.lead] == [False, True]


def test_a_number_stays_with_the_icon_that_it_counts(game):
    (section,) = panel_of(game('notes: {n: "Pay 2 [[coin]] or a [[ship]] now"}'), "n").lead
    texts = [ink.text for ink in section.entries[0].body[0].words if not ink.image]
    assert texts == ["Pay 2\xa0", " or a ", " now"]


@pytest.mark.parametrize(
    "text", ["[[coin]] Money\\n\\n[[ship]] Cog", "- [[coin]] Money\\n- [[ship]] Cog"]
)
def test_lines_that_start_with_icons_are_a_legend(game, text):
    (legend,) = panel_of(game(f'notes: {{n: "{text}"}}'), "n").lead
    assert [plain(entry.body[0].words) for entry in legend.entries] == ["Money", "Cog"]
    assert all(entry.key[0].image for entry in legend.entries) and legend.hang > 4 * 1.1


def test_one_sentence_that_starts_with_an_icon_is_no_legend(game):
    lead = panel_of(game('notes: {n: "[[coin]] counts twice.\\n\\nSo does wood."}'), "n").lead
    assert [section.role for section in lead] == ["text", "text"]


def noise(file, side):
    pillow.frombytes("RGB", (2 * side, side), Random(1).randbytes(6 * side * side)).save(file)


@pytest.mark.parametrize(
    ("more", "pixels"), [("", 256), ("![](a.png){height=20mm}", 473), ("\\n\\n![](a.png)", 600)]
)
def test_a_file_is_reduced_once_for_its_largest_use(tmp_path, more, pixels):
    noise(tmp_path / "a.png", 600)
    text = f'theme: {{icons: {{a: a.png}}}}\nnotes: {{n: "[[a]] is this: {more}"}}'
    with pdfplumber.open(built(tmp_path, text, only="pdf") / "card.pdf") as pdf:
        (height,) = {each["srcsize"][1] for each in pdf.pages[0].images}
    assert height == pytest.approx(pixels, abs=1)


@pytest.mark.parametrize("shown", ["[[a]]", "![](a.png)"])
def test_an_image_is_stored_once_however_often_it_is_shown(tmp_path, shown):
    noise(tmp_path / "a.png", 200)
    notes = ", ".join(f"n{n}: '{f'{shown} ' * 20}'" for n in range(3))
    cards = "cards: {aid: {front: [n0, n1], back: [n2]}}"
    out = built(tmp_path, f"theme: {{icons: {{a: a.png}}}}\nnotes: {{{notes}}}\n{cards}")
    with pdfplumber.open(out / "aid.pdf") as pdf:
        streams = [each["stream"].objid for page in pdf.pages for each in page.images]
    assert len(streams) == 60 and len(set(streams)) == 1
    for page in ("aid.html", "index.html"):
        assert (out / page).read_text("utf-8").count("data:image/png") == 1


def test_a_photograph_is_decoded_once_and_only_its_copy_counts(tmp_path, monkeypatch):
    def files(**options):
        text = "books: {b: {rules: [{text: Go., figure: {image: a.jpg, width: 10mm}}]}}"
        return {file.name: file.read_bytes() for file in built(tmp_path, text, **options).iterdir()}

    noise(tmp_path / "a.jpg", 1500)
    monkeypatch.setattr(images, "ALL_BYTES", (tmp_path / "a.jpg").stat().st_size // 4)
    monkeypatch.setenv("AIDCARD_CACHE", str(tmp_path / "cache"))
    uncached = files(cache=False)
    assert not (tmp_path / "cache").exists()
    assert files() == uncached
    monkeypatch.setattr(images, "_decode", None)
    assert files() == uncached
