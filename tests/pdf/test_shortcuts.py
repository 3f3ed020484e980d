"""Our quicker parts give what WeasyPrint's own would."""

from xml.etree.ElementTree import canonicalize, tostring

import pytest
import tinyhtml5

from aidcard.pdf.weasy import parsing
from helpers import built, write

HTML = """<!doctype html><html lang="fr"><title>a &lt; b</title><style>p > b { }</style>
<p hidden class="a">One<!-- no -->two &amp; <b>three<i>four</b>five</i><p>é\xa0水
<table><tr><td>a<td colspan=2>b</table>
<svg xmlns="http://www.w3.org/2000/svg" viewbox="0 0 9 9" xml:space="preserve">
<linearGradient id="g"/><use xlink:href="#g"/><svg><text>x<tspan>y</tspan>z</text></svg></svg>end"""


def test_html_is_parsed_as_weasyprint_would():
    tree = parsing.element_tree(parsing.parse(HTML))
    parsing.with_drawing(lambda svg: None)(next(tree.iter(f"{parsing.SVG}svg")))
    source = HTML.replace("<!-- no -->", "").replace(' xmlns="http://www.w3.org/2000/svg"', "")
    expected = tinyhtml5.parse(source, namespace_html_elements=False)
    assert canonicalize(tostring(tree)) == canonicalize(tostring(expected))


@pytest.mark.parametrize(
    ("short", "in_full"),
    [
        ("margin-inline-start: 9pt", "margin-left: 9pt"),
        ("border-block-end-style: solid", "border-bottom: medium solid"),
        ("outline-style: solid", "outline: medium solid"),
    ],
)
def test_a_property_may_change_the_initial_value_of_another(tmp_path, short, in_full):
    def pdf(n, rule):
        write(tmp_path / f"{n}/mine/styles", f"p {{ {rule} }}", "extra.css")
        text = "theme: {layouts: mine}\nnotes: {n: 'Go **now**.'}"
        return (built(tmp_path / f"{n}", text, only="pdf") / "card.pdf").read_bytes()

    assert pdf(1, short) == pdf(2, in_full) != pdf(3, "")
