"""Files for print shops, read back with pypdf and separated into plates by Ghostscript."""

import io
import re
import shutil
import subprocess
from functools import cache

import pdfplumber
import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops, ImageCms, ImageStat
from pypdf import PdfReader
from pypdf.generic import ContentStream, StreamObject

import aidcard
from aidcard.cli import main
from aidcard.impose.geometry import SheetBox
from aidcard.prepress.content import read_page
from aidcard.prepress.geometry import Matrix
from aidcard.resources import LAYOUTS
from helpers import MM, pdf_pages, picture, write
from typesetting import block_font, saved

ART = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 20" width="160" height="40">
<linearGradient id="a"><stop stop-color="#00f"/><stop offset="1" stop-color="#200"/></linearGradient>
<radialGradient id="b"><stop stop-color="red"/><stop offset="1" stop-color="red" stop-opacity="0"/></radialGradient>
<pattern id="c" width="4" height="4" patternUnits="userSpaceOnUse"><path d="M0 0h3v3z" fill="green"/></pattern>
<rect width="20" height="20" fill="url(#a)"/><circle cx="30" cy="10" r="10" fill="url(#b)"/>
<rect x="40" width="20" height="20" fill="url(#c)"/><rect x="50" y="5" width="20" height="9" fill="#c60" fill-opacity=".5"/>
<g opacity=".5"><path d="M65 0h15v20z" fill="purple"/></g><text x="2" y="14" font-size="7" fill="#fff">Art</text></svg>"""  # noqa: E501
GAME = """
    title: Plates
    theme: {cmyk: {primary: 100 60 0 20}, extra-fonts: [blocks.otf]}
    notes:
      plain: {title: Plain, text: "BODY and [MARKED]{highlight=yellow} 漢"}
      strong: {title: STRONG, colour: "#ff7000", text: Go.}
      art:
        text: |
          ![Art](art.svg)

          ![Glow](glow.png){height=5mm} ![Night](night.jpg){height=5mm} ![Inks](inks.jpg){height=5mm}
    cards:
      aid: {size: poker, front: [plain, strong, art], back: {blocks: [plain], landscape: true}}
      one: {size: poker, front: [plain]}
    books:
      rules: {size: 120x180mm, index: false, contents: false, rules: [{title: Play, text: Go.}]}
"""  # noqa: E501
DPI = 300
pytestmark = pytest.mark.xdist_group("shops")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shops")
    write(folder, ART, "art.svg")
    glow = Image.new("RGBA", (256, 256), "red")
    glow.putalpha(Image.radial_gradient("L"))
    glow.save(folder / "glow.png")
    Image.new("RGB", (90, 90), "#080010").save(folder / "night.jpg")
    Image.new("CMYK", (90, 90), (255, 200, 255, 255)).save(folder / "inks.jpg")
    (folder / "blocks.otf").write_bytes(saved(block_font("漢", cff=True).font))
    return write(folder, GAME)


@pytest.fixture(scope="module")
def made(game):
    @cache
    def build(shop):
        result = aidcard.build(game, game.parent / "out", shop=shop, crop_marks=shop == "pdf-x4")
        files = {output.path.name.replace(f".{shop}", ""): output.path for output in result.outputs}
        # The card `aid` is the first of the deck.
        return {name.replace("deck_63.5x88.9mm", "aid"): file for name, file in files.items()}

    return build


@cache
def plates(file, page):
    """A page in CMYK, as a press would print it, overprinting included."""
    if not shutil.which("gs"):
        pytest.skip("Ghostscript was not found")
    call = ["gs", "-q", "-dPDFSTOPONERROR", "-sDEVICE=tiff32nc", f"-r{DPI}", f"-sPageList={page}"]
    out = file.parent.parent / f"{file.stem}{page}.tif"
    done = subprocess.run(
        [*call, "-dUseBleedBox", "-o", out, file], capture_output=True, check=True
    )
    assert not done.stdout + done.stderr
    return Image.open(out).copy()


def inks_of(file, page, word):
    """The distinct inks in the box of a word, in percent."""
    with pdfplumber.open(file) as pdf:
        (box,) = pdf.pages[page - 1].search(word)
        edge = float(pdf.pages[page - 1].page_obj.attrs["BleedBox"][0])
    sides = box["x0"] + 1, box["top"] + 2, box["x1"] - 1, box["bottom"] - 2
    colours = plates(file, page).crop([(side - edge) * DPI / 72 for side in sides]).getcolors()
    return {tuple(round(ink / 2.55) for ink in inks) for _, inks in colours}


def every_object(file):
    reader = PdfReader(file)
    todo, seen = [reader.trailer], set()
    while todo:
        if id(obj := todo.pop().get_object()) not in seen:
            seen.add(id(obj))
            todo += obj.values() if isinstance(obj, dict) else obj if isinstance(obj, list) else ()
            yield obj


def entries(file, *keys):
    return [o[key] for o in every_object(file) if isinstance(o, dict) for key in keys if key in o]


# The shop, the page that has the front of the card, and the ink limit.
BOTH = pytest.mark.parametrize(
    ("shop", "page", "limit"), [("drivethrucards", 2, 240), ("pdf-x4", 1, 300)]
)


@BOTH
def test_body_text_is_on_the_black_plate_alone_and_overprints(shop, page, limit, made):
    file = made(shop)["aid.pdf"]
    assert inks_of(file, page, "BODY") == {(0, 0, 0, 0), (0, 0, 0, 100)}
    ground, text = sorted(inks_of(file, page, "MARKED"), key=lambda inks: inks[3])
    assert ground[2] > 20 and text == (*ground[:3], 100)


def test_black_does_not_overprint_where_that_would_pass_the_limit(made):
    found = inks_of(made("drivethrucards")["aid.pdf"], 2, "STRONG")
    ground, text = sorted(found, key=lambda inks: inks[3])
    assert sum(ground) > 140 and text == (0, 0, 0, 100)


@BOTH
def test_ink_is_within_the_limit(shop, page, limit, made):
    most = max(sum(inks) for _, inks in plates(made(shop)["aid.pdf"], page).getcolors(1 << 20))
    assert limit - 5 < most / 2.55 <= limit + 0.5


def test_the_ink_saver_theme_needs_only_the_black_plate(game):
    text = """
        title: Grey
        notes: {a: {colour: red, text: "![A](art.svg){height=9mm} ![B](glow.png){height=5mm}"}}
        cards: {c: {size: poker, front: [a]}}
    """
    file = write(game.parent, text, "grey.yaml")
    (output,) = aidcard.build(file, game.parent / "out", shop="pdf-x1a", theme="ink-saver").outputs
    assert plates(output.path, 1).getextrema() == ((0, 0), (0, 0), (0, 0), (0, 255))


@BOTH
def test_a_house_colour_is_exact_to_the_edge_of_the_bleed(shop, page, limit, made):
    inks = plates(made(shop)["aid.pdf"], page).getpixel((1, 1))
    assert [round(ink / 2.55) for ink in inks] == [100, 60, 0, 20]


@BOTH
def test_the_page_still_looks_the_same_and_text_stays_text(shop, page, limit, made, game):
    file = made(shop)["aid.pdf"]
    profile = entries(file, "/DestOutputProfile")[0].get_data()
    screen = ImageCms.createProfile("sRGB")
    printed = ImageCms.profileToProfile(
        plates(file, page), io.BytesIO(profile), screen, 1, "RGB", flags=ImageCms.Flags(0x2000)
    )
    wanted = Image.open(made("the-game-crafter")["aid.1.png"])
    small = (image.resize((33, 45), Image.Resampling.BOX) for image in (printed, wanted))
    # The house colour, above the art, is meant to differ.
    difference = ImageChops.difference(*small).convert("L").crop((0, 27, 33, 45))
    assert ImageStat.Stat(difference).mean[0] < 4 and difference.getextrema()[1] < 70
    assert all(word in pdf_pages(file)[page - 1] for word in ("BODY", "Art", "漢"))


@pytest.mark.parametrize(
    ("shop", "version", "name", "condition"),
    [
        ("drivethrucards", "1.4", "PDF/X-1a:2003", "CGATS TR 003"),
        ("pdf-x4", "1.6", "PDF/X-4", "FOGRA39"),
    ],
)
def test_pdf_x_names_its_standard_and_its_press(shop, version, name, condition, made):
    reader = PdfReader(file := made(shop)["aid.pdf"])
    info, xmp = reader.trailer["/Info"], reader.root_object["/Metadata"].get_data().decode()
    assert reader.pdf_header == f"%PDF-{version}" and len(reader.trailer["/ID"]) == 2
    assert (info["/GTS_PDFXVersion"], info["/Title"]) == (name, "Plates")
    assert b"/Trapped /False" in file.read_bytes()
    date = reader.metadata.creation_date.isoformat()
    assert reader.metadata.modification_date.isoformat() == date
    said = dict(re.findall(r"<\w+:(\w+)>([^<]+)<", xmp))
    assert {said[f"{event}Date"] for event in ("Create", "Modify", "Metadata")} == {date}
    assert (said["GTS_PDFXVersion"], said["Trapped"]) == (name, "False")
    assert {"DocumentID", "VersionID", "RenditionClass"} <= said.keys()
    assert reader.xmp_metadata.dc_title == {"x-default": "Plates"}
    (intent,) = reader.root_object["/OutputIntents"]
    assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", condition)
    profile = intent["/DestOutputProfile"]
    assert (profile["/N"], profile.get_data()[8], profile.get_data()[12:20]) == (4, 2, b"prtrCMYK")


@BOTH
def test_pdf_x_has_no_rgb_and_nothing_that_a_press_cannot_print(shop, page, limit, made):
    file = made(shop)["aid.pdf"]
    spaces = {space for space in entries(file, "/ColorSpace", "/CS") if isinstance(space, str)}
    assert "/DeviceCMYK" in spaces and spaces <= {"/DeviceCMYK", "/DeviceGray"}
    drawn = [o for o in every_object(file) if isinstance(o, StreamObject) and "/Resources" in o]
    streams = [ContentStream(stream, None) for stream in drawn + entries(file, "/Contents")]
    used = {(name, str(operands[:1])) for s in streams for operands, name in s.operations}
    assert drawn and not {name for name, _ in used} & {b"rg", b"RG", b"BI"}
    assert {space for name, space in used if name in (b"cs", b"CS")} <= {"['/Pattern']", "['/All']"}
    assert not entries(file, "/Encrypt", "/Annots", "/A", "/AA", "/OpenAction", "/Names", "/TR")
    assert not entries(file, "/Interpolate", "/BM", "/OPI", "/HT")
    assert set(entries(file, "/Filter")) == {"/FlateDecode"}
    fonts = entries(file, "/FontDescriptor")
    kinds = {font["/FontFile3"]["/Subtype"] for font in fonts if "/FontFile2" not in font}
    assert kinds == {"/CIDFontType0C"}


def test_only_x4_has_transparency(made):
    flat, live = made("drivethrucards")["aid.pdf"], made("pdf-x4")["aid.pdf"]
    assert not entries(flat, "/SMask", "/Group") and set(entries(flat, "/ca", "/CA")) == {1}
    assert entries(live, "/SMask") and 0.5 in entries(live, "/ca")
    assert all(page["/Group"]["/CS"] == "/DeviceCMYK" for page in PdfReader(live).pages)
    assert b"/ObjStm" not in flat.read_bytes() and b"\nxref\n" in flat.read_bytes()


def test_boxes_nest_and_crop_marks_lie_outside_the_bleed(made):
    page = PdfReader(file := made("pdf-x4")["aid.pdf"]).pages[0]
    assert (page.trimbox.width, page.trimbox.height) == pytest.approx((180, 252))
    assert page.bleedbox.width - 180 == pytest.approx(6 * MM) and "/ArtBox" not in page
    assert 0 < page.bleedbox.left < page.trimbox.left
    with pdfplumber.open(file) as pdf:
        marks = [line for line in pdf.pages[0].lines if line["linewidth"] == 0.25][-8:]
    left, bottom, right, top = page.bleedbox
    for mark in marks:
        assert mark["x1"] < left or mark["x0"] > right or mark["y1"] < bottom or mark["y0"] > top
    upright = sorted(mark["x0"] for mark in marks if not mark["width"])
    assert upright == pytest.approx([page.trimbox.left] * 2 + [page.trimbox.right] * 2, abs=0.01)


def test_drivethrucards_gets_one_deck_with_backs_first_on_upright_pages(made):
    files = made("drivethrucards")
    assert [file.name for file in files.values()] == ["deck_63.5x88.9mm.drivethrucards.pdf"]
    seen = [("BODY" in text, "STRONG" in text) for text in pdf_pages(files["aid.pdf"])]
    assert seen == [(True, False), (True, True), (False, False), (True, False)]
    sizes = {tuple(p.mediabox) for file in files.values() for p in PdfReader(file).pages}
    assert sizes == {(0, 0, 2.75 * 72, 3.75 * 72)}


def test_drivethrurpg_gets_an_interior_and_a_cover(made):
    files = made("drivethrurpg")
    assert set(files) == {"rules.pdf", "rules.cover.pdf"}
    pages = PdfReader(files["rules.pdf"]).pages
    assert [page.trimbox.left for page in pages] == [0, 9, 0, 9]
    assert [page.mediabox.width for page in pages] == pytest.approx([120 * MM + 9] * 4, abs=0.01)
    assert picture(files["rules.pdf"], 3, 20).getextrema() == ((255, 255),) * 3
    with pdfplumber.open(files["rules.pdf"]) as pdf:
        assert max(char["bottom"] for char in pdf.pages[1].chars) <= 9 + 180 * MM - 36
    (cover,) = PdfReader(files["rules.cover.pdf"]).pages
    assert cover.trimbox.width / MM == pytest.approx(2 * 120 + 2 * 0.1, abs=0.001)


@pytest.mark.parametrize(
    ("shop", "pixels"), [("the-game-crafter", (825, 1125)), ("makeplayingcards", (822, 1122))]
)
def test_a_shop_that_takes_pictures_gets_its_exact_size(shop, pixels, made):
    for name in ("aid.1.png", "aid.2.png", "one.1.png"):
        image = Image.open(made(shop)[name])
        assert (image.size, image.mode, round(image.info["dpi"][0])) == (pixels, "RGB", 300)
    assert image.getpixel((0, 0)) == image.getpixel((pixels[0] - 1, 0)) == (0x1D, 0x3A, 0x5F)


def test_the_preflight_says_what_would_print_badly_and_writes_nothing(tmp_path):
    Image.new("RGB", (80, 80), "red").save(tmp_path / "small.png")
    css = ".panel { border-width: 0.1pt } .name { font-size: 5pt } .sheet { margin-left: -2mm }"
    write(tmp_path, css, "layouts/styles/extra.css")
    text = """
        theme: {cmyk: {accent: 100 100 100 0}}
        notes: {a: {title: Tiny, text: "![Red](small.png){height=10mm}"}}
        cards: {aid: {size: poker, front: [a]}}
    """
    found = aidcard.check(
        write(tmp_path, text.replace("Tiny,", "Tiny, colour: navy,")), shop="drivethrucards"
    )
    said = {finding.code: (finding.line, f"{finding.message}; {finding.hint}") for finding in found}
    wanted = {
        "ink-limit": (1, "300% ink, and the shop allows 240%"),
        "shop-resolution": (2, "`small.png` has 203 dpi on page 1 of the card `aid`"),
        "hairline": (3, "only 0.10 pt"),
        "small-reversed-type": (3, "pale text of 5.0 pt"),
        "outside-safe-area": (3, "is 1.5 mm from the edge"),
    }
    for code, (line, words) in wanted.items():
        assert said[code][0] == line and words in said[code][1]
    assert "119 × 119 pixels" in said["shop-resolution"][1]
    assert not list(tmp_path.rglob("*.pdf"))


def test_a_clean_card_passes_and_the_wrong_shop_is_an_error(tmp_path):
    file = write(tmp_path, "notes: {a: Go.}")
    assert aidcard.check(file, shop="makeplayingcards") == ()
    assert [finding.code for finding in aidcard.check(file, shop="drivethrurpg")] == ["wrong-shop"]


def test_a_shops_own_profile_and_a_private_card(tmp_path):
    text = "notes: {a: Go.}\ncards: {aid: {size: poker, front: [a], private: true}}"
    file, own = write(tmp_path, text), LAYOUTS / "shops/profiles/SWOP-TR003-240.icc"
    (output,) = aidcard.build(file, tmp_path / "out", shop="pdf-x1a", profile=own).outputs
    assert entries(output.path, "/DestOutputProfile")[0].get_data() == own.read_bytes()
    assert entries(output.path, "/OutputConditionIdentifier") == ["Custom"]
    assert output.path in aidcard.build(file, tmp_path / "out", only="pdf", public=True).removed


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--crop-marks", "need a shop"),
        ("--shop drivethrucards --crop-marks", "takes no crop marks"),
        ("--shop drivethrucards --bleed 5mm", "fixed bleed"),
        ("--shop pdf-x4 --only html", "does not print web pages"),
        ("--shop makeplayingcards --profile srgb.icc", "converts the colours itself"),
        ("--shop pdf-x4 --profile srgb.icc", "not the ICC profile of a CMYK press"),
        ("--shop pdf-x4 --profile cut.icc", "not the ICC profile of a CMYK press"),
        ("--shop pdf-x4 --profile lost.icc", "is not a file"),
        ("--shop pdf-x1a --profile new.icc", "version 4 profile"),
    ],
)
def test_a_wrong_order_is_refused(options, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    good = (LAYOUTS / "shops/profiles/SWOP-TR003-240.icc").read_bytes()
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for name, data in {"srgb": srgb, "cut": good[:999], "new": good[:8] + b"\4" + good[9:]}.items():
        (tmp_path / f"{name}.icc").write_bytes(data)
    result = CliRunner().invoke(main, ["build", "flying-colors", *options.split()])
    assert result.exit_code == 2 and words in " ".join(result.stderr.split())


@pytest.mark.parametrize(
    ("border", "hole"),
    [
        ("border-width: 1pt 2pt 3pt 4pt", (4, 3, 2, 1)),
        ("border-width: 1pt 0 3pt", (0, 3, 0, 1)),
        ("border-width: 0 2pt 0 1pt", (1, 0, 2, 0)),
        ("border-width: 1pt; border-radius: 3pt", (1, 1, 1, 1)),
    ],
)
def test_a_border_is_read_with_its_thickness_and_its_inside(tmp_path, border, hole):
    write(tmp_path, f".panel {{ border: solid #f00; {border} }}", "layouts/styles/extra.css")
    result = aidcard.build(write(tmp_path, "notes: {a: Go.}"), tmp_path / "out", only="pdf")
    (file,) = (output.path for output in result.outputs if output.path.suffix == ".pdf")
    page = read_page(PdfReader(file).pages[0], Matrix(), SheetBox(0, 0, 900, 900))
    (paint,) = (each for each in page.paints if each.fill and each.fill.colour == (1, 0, 0))
    gaps = [abs(outer - inner) for outer, inner in zip(paint.box, paint.hole, strict=True)]
    assert gaps == pytest.approx(hole, abs=0.02) and paint.thickness == pytest.approx(1, abs=0.02)
