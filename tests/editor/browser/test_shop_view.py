"""Pages as a print shop will make them, and its files."""

from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from aidcard.resources import LAYOUTS

GAME = """
    title: Raid
    theme: {primary: "#0000ff", cmyk: {accent: 100 100 100 100}}
    notes: {sail: {title: Sailing, text: Ships move slowly.}}
    cards: {aid: {size: poker, front: [sail]}}
"""


def test_a_shops_view_and_its_files(edit):
    editor = edit(GAME)
    page = editor.page

    def band(shown):
        address = page.locator(shown).get_attribute("src")
        image = Image.open(BytesIO(editor.client.get(address[address.index("/picture") :]).data))
        return image.getpixel((image.width * 0.9, image.height * 0.06))

    assert band(".paper > img")[2] > 250
    page.get_by_label("Show the pages for a print shop").select_option("drivethrucards")
    # No press can print pure blue.
    assert 100 < band('.paper > img[src*="shop="]')[2] < 200
    paper, safe = (page.locator(name).bounding_box() for name in (".paper", ".safe-area"))
    assert safe["width"] / paper["width"] == pytest.approx(2.25 / 2.5, abs=0.005)

    editor.button("Finish…").click()
    editor.button("Print shop").click()
    own = LAYOUTS / "shops/profiles/ISOcoated_v2_300_bas.icc"
    page.get_by_label("colour profile").set_input_files(own)
    editor.button("Check and make the files").click()
    link = page.locator('a[download$=".drivethrucards.pdf"]').get_attribute("href")
    (intent,) = PdfReader(BytesIO(editor.client.get(f"/{link}").data)).root_object["/OutputIntents"]
    assert intent["/DestOutputProfile"].get_data() == own.read_bytes()
    assert "400% ink, and the shop allows 240%" in page.locator(".results").inner_text()
