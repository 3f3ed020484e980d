"""Labels never overlap, arrows never cross, and boxes hold their pictures."""

import json
from itertools import combinations
from random import Random

import pytest

from helpers import built, panel_of, pdf_words, write

WORDS = "Strength", "Movement allowance in clear weather", "Range", "The unit's home town"


def diagram(tmp_path, keys):
    return panel_of(write(tmp_path, f"diagrams: {{d: {json.dumps(keys)}}}"), "d").content


def cross(a, b, c, d):
    def turn(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return turn(a, b, c) * turn(a, b, d) < -1e-9 and turn(c, d, a) * turn(c, d, b) < -1e-9


@pytest.mark.parametrize("seed", range(40))
def test_call_outs(tmp_path, seed):
    random = Random(seed)
    callouts = {
        f"{random.randrange(101)}% {random.randrange(101)}%": random.choice(WORDS)
        for _ in range(random.randint(1, 14))
    }
    content = diagram(tmp_path, {"pictures": [{"image": "icon:castle", "callouts": callouts}]})
    (picture,) = content.shape(random.choice([260, 540]), 10, 700).whole.pictures
    assert len(picture.callouts) == len(callouts)
    for first, other in combinations(picture.callouts, 2):
        assert not first.rect.overlaps(other.rect)
        assert not cross(first.start, first.end, other.start, other.end)
    for label in picture.callouts:
        assert not label.rect.overlaps(picture.art)
        assert label.rect.x > -0.01 and label.rect.right < picture.width + 0.01


@pytest.mark.parametrize(("across", "rows"), [(None, [4]), (3, [3, 1])])
def test_boxes_share_a_row(tmp_path, across, rows):
    keys = {"boxes": [{"title": "Corps", "pictures": ["icon:castle"]}] * 4}
    content = diagram(tmp_path, keys | ({"across": across} if across else {}))
    assert [len(row) for row in content.shape(540, 10, 700).whole.rows] == rows


def test_text_runs_around_a_side_box(tmp_path):
    text = f"notes: {{n: {{text: First {'word ' * 300}, sidebar: Aside}}}}"
    words = pdf_words(built(tmp_path, text, only="pdf") / "card.pdf")
    assert words["Aside"]["x0"] > words["First"]["x1"]
    assert abs(words["Aside"]["top"] - words["First"]["top"]) < 5
