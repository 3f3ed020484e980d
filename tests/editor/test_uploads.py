import io

import pytest
from PIL import Image

from aidcard.editing import EditError
from aidcard.editor.uploads import store


def png(colour):
    Image.new("RGB", (4, 4), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("My Flag (1).PNG", "art/My-Flag-1.png"),
        ("../../up.png", "art/up.png"),
        ("C:\\Users\\me\\é.png", "art/é.png"),
        ("con.png", "art/art.png"),
    ],
)
def test_a_file_gets_a_safe_name_inside_the_game(tmp_path, name, stored):
    assert store(tmp_path, tmp_path, name, png("red")) == stored
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [tmp_path / stored]


def test_no_file_is_replaced_or_stored_twice(tmp_path):
    names = [store(tmp_path, tmp_path, "a.png", png(colour)) for colour in ("red", "blue", "red")]
    assert names == ["art/a.png", "art/a-2.png", "art/a.png"]


@pytest.mark.parametrize("name", ["a.png", "a.ttf", "a.html"])
def test_only_pictures_and_fonts_are_kept(tmp_path, name):
    with pytest.raises(EditError):
        store(tmp_path, tmp_path, name, b"<p>Not that</p>")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.posix
def test_a_link_out_of_the_game_is_not_followed(tmp_path):
    (game := tmp_path / "game").mkdir()
    (outside := tmp_path / "outside").mkdir()
    (game / "art").symlink_to(outside)
    with pytest.raises(EditError):
        store(game, game, "a.png", png("red"))
    assert not list(outside.iterdir())
