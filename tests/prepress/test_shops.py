import tomllib

import pytest

from aidcard.model.base import ParseError
from aidcard.model.colours import Inks
from aidcard.prepress.shops import shops
from aidcard.resources import LAYOUTS
from helpers import faults, write


@pytest.mark.parametrize("name", shops())
def test_each_figure_has_one_source_and_the_manual_has_the_shop(name):
    typed = tomllib.loads((LAYOUTS / "shops" / f"{name}.toml").read_text("utf-8"))
    sources = shops()[name].sources
    assert sorted(key for s in sources for key in s.keys) == sorted(
        typed.keys() - {"title", "sources"}
    )
    assert {s.known for s in sources} <= {"the shop's own page", "second hand", "our choice"}
    assert f"| `{name}` |" in (LAYOUTS.parent / "docs/reference/shops.md").read_text("utf-8")


def test_each_profile_has_its_licence():
    profiles = list((LAYOUTS / "shops/profiles").glob("*.icc"))
    assert profiles and all(file.with_suffix(".txt").is_file() for file in profiles)


@pytest.mark.parametrize(
    "typed",
    ["100 60 0 20", "100, 60, 0, 20", "100/60/0/20", "C100 M60 Y0 K20", "c=100% m=60% y=0% k=20%"],
)
def test_inks_as_a_style_guide_writes_them(typed):
    assert Inks.parse(typed).percents == (100, 60, 0, 20)


@pytest.mark.parametrize(
    "typed", ["100 60 0", "101 0 0 0", "K20 C100 M60 Y0", "#123456", "-1 0 0 0"]
)
def test_wrong_inks(typed):
    with pytest.raises(ParseError):
        Inks.parse(typed)


def test_a_house_colour_must_be_a_colour(tmp_path):
    text = """
        colours: {forest: "#2e7d46"}
        theme:
          cmyk:
            forest: 80 20 90 10
            "#123456": 0 0 0 50
            primry: 0 0 0 50
    """
    assert faults(write(tmp_path, text)) == [("bad-value", 6)]
