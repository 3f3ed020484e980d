import io
import json
import zipfile
from dataclasses import replace
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pdfplumber
import pytest
from PIL import Image, ImageChops, ImageStat

from aidcard.builder.options import BuildOptions
from aidcard.exporters.bundle import ExportBundle
from aidcard.exporters.pictures import export_png, picture
from aidcard.exporters.tts import export_tts
from aidcard.exporters.vassal import export_vassal
from aidcard.layout.drawing import Rect
from aidcard.project.games import load_and_check
from aidcard.runtime.progress import unheard
from aidcard.tasks.export_pages import print_pages
from helpers import write

pytestmark = pytest.mark.xdist_group("export-pictures")
BLOCKS = ["play", "gunnery", "weather", "damage", "rally", "victory", "attack", "record", "fleet"]


def printed(game):
    checked = load_and_check(game, None)
    context = checked.context
    prints, _, too_large = print_pages(checked, BuildOptions(), True, unheard)
    assert not too_large
    return context, prints


@pytest.fixture(scope="module")
def made(harbour):
    return printed(harbour)


def words_in(clip):
    with pdfplumber.open(io.BytesIO(clip.pdf)) as pdf:
        rect = clip.rect
        inside = pdf.pages[clip.page].within_bbox((rect.x, rect.y, rect.right, rect.bottom))
        return "".join(char["text"] for char in inside.chars)


def test_each_face_and_panel_at_the_width_asked(made):
    files = export_png(made[1], 333).files
    assert list(files) == [f"{n}.png" for n in ("aid.front", "aid.back", "chart.1", *BLOCKS)]
    images = {name: Image.open(io.BytesIO(data)) for name, data in files.items()}
    assert {(image.width, image.mode) for image in images.values()} == {(333, "RGB")}
    assert images["aid.front.png"].height == round(333 * 210 / 148)


def test_a_panel_is_whole_and_alone(made):
    words = {clip.name: words_in(clip) for clip in made[1].panels}
    # The card cuts the one short, and only names the other's shared modifiers.
    assert "Freeze" in words["play"] and "flare" in words["gunnery"]
    assert "Rallies" in words["rally"]
    assert not any(title in words["rally"] for title in ("Damage", "Victory", "Harbour"))


def test_a_picture_shows_its_own_rectangle(made):
    clip = replace(next(each for each in made[1].panels if each.name == "rally"), caption=None)
    ours, rect = picture(ExportBundle(), clip, round(clip.rect.width * 4)), clip.rect
    with pdfplumber.open(io.BytesIO(clip.pdf)) as pdf:
        page = pdf.pages[clip.page].to_image(resolution=288, antialias=True).original
    theirs = page.convert("RGB").resize(
        ours.size, box=[4 * n for n in (rect.x, rect.y, rect.right, rect.bottom)]
    )
    assert max(ImageStat.Stat(ImageChops.difference(ours, theirs).reduce(4)).mean) < 8
    assert min(ImageStat.Stat(ours).stddev) > 30


def test_a_panel_names_its_game_and_revision_under_it(made):
    clip = made[1].panels[0]
    assert words_in(clip.caption) == "Harbour & <Mole> · Revision 1.10"
    image = picture(ExportBundle(), clip, round(clip.rect.width * 4))
    strip = image.crop((0, round(clip.rect.height * 4), image.width, image.height))
    caption = picture(ExportBundle(), clip.caption, image.width)
    assert max(ImageStat.Stat(ImageChops.difference(strip, caption)).mean) < 1
    assert min(ImageStat.Stat(strip).stddev) > 10


def test_a_picture_too_large_is_narrowed_and_named(made):
    bundle, clip = ExportBundle(), replace(made[1].faces[0], rect=Rect(0, 0, 1, 400))
    assert picture(bundle, clip, 8000).size == (80, 32_000)
    assert bundle.notes == ["aid.front is 80 pixels wide; at 8000 it would be too large"]


def test_a_table_that_runs_over_pages_is_one_picture(tmp_path):
    rows = json.dumps([["Ship", "Port"], *([f"Brig {n}", "Far away"] for n in range(40))])
    game = f"tables: {{fleet: {{grid: {rows}}}}}\n"
    game += "cards: {c: {size: poker, blocks: [fleet], min-type: 11}}"
    _, prints = printed(write(tmp_path, game))
    (panel,) = prints.panels
    assert len(prints.faces) > 1
    assert words_in(panel).count("Brig") == 40


def test_a_display_laid_out_alone_keeps_its_shape(tmp_path):
    game = """
        displays: {port: {rows: [{parts: [Sunk, {track: 0-10}]}]}}
        cards: {c: {title: Port, landscape: true, front: [port]}}
    """
    (panel,) = printed(write(tmp_path, game))[1].panels
    assert words_in(panel).startswith("Port")
    assert panel.rect.height < 792 * 0.8 < panel.rect.width


def test_the_vassal_module(made):
    files = export_vassal(made[0], "harbour", made[1], None).files
    with zipfile.ZipFile(io.BytesIO(files["harbour.vmod"])) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    module, data = (ElementTree.fromstring(members.pop(n)) for n in ("buildFile.xml", "moduledata"))
    assert module.tag == "VASSAL.build.GameModule"
    assert module.get("name") == data.findtext("name") == "Harbour & <Mole>"
    assert (data.findtext("version"), data.findtext("VassalVersion")) == ("1.10", "3.6.0")
    (window,) = module
    ((cards, panels),) = window
    assert (window.tag, cards.tag) == (
        "VASSAL.build.module.ChartWindow",
        "VASSAL.build.widget.TabWidget",
    )
    assert [chart.get("chartName") for chart in cards][:2] == ["Aid (Front)", "Aid (Back)"]
    charts = [chart.get("fileName") for chart in module.iter("VASSAL.build.widget.Chart")]
    assert members == {f"images/{name}": files[name] for name in charts}
    assert len(panels) == len(BLOCKS)
    for clip in made[1].panels:
        scale = Image.open(io.BytesIO(files[f"{clip.name}.png"])).width / clip.rect.width
        assert clip.size * scale > 15.9


def test_two_sided_tiles(made):
    files = export_tts(made[0], "harbour", made[1], 400, "https://example.org/a/").files
    aid, chart = json.loads(files["harbour.json"])["ObjectStates"]
    assert (aid["Name"], aid["Nickname"]) == ("Custom_Tile", "Aid")
    top, bottom = (urlsplit(aid["CustomImage"][key]) for key in ("ImageURL", "ImageSecondaryURL"))
    assert (top.netloc, top.path, bottom.path) == (
        "example.org",
        "/a/aid.front.png",
        "/a/aid.back.png",
    )
    assert top.query != bottom.query
    front, back = (Image.open(io.BytesIO(files[f"aid.{n}.png"])) for n in ("front", "back"))
    assert front.size == back.size == (400, 568)
    assert chart["CustomImage"]["ImageURL"] == chart["CustomImage"]["ImageSecondaryURL"]
    assert chart["Transform"]["posX"] - aid["Transform"]["posX"] > (148 / 25.4 + 8.5) / 2


def test_tiles_of_a_folded_card_with_no_base_url(export):
    game = """
        notes: {a: One., b: Two., c: Three.}
        cards: {f: {size: 600x200mm, front: [a], inside: [b]}}
    """
    done = export(game, "tts")
    (tile,) = json.loads(done.text("play.json"))["ObjectStates"]
    assert tile["CustomImage"]["ImageSecondaryURL"] == "f.inside.png"
    assert f"--base-url {done.folder.as_uri()}/" in done.stderr
    with Image.open(done.folder / "f.outside.png") as outside:
        assert outside.width == 4096
    assert "--base-url" in done.stderr and "links to: `c`" in done.stderr
