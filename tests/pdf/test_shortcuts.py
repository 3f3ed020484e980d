"""Our quicker parts give what WeasyPrint's own would."""

from random import Random
from xml.etree.ElementTree import Element, canonicalize, tostring

import pytest
import tinyhtml5
from cssselect2.compiler import CompiledSelector
from PIL import ImageChops

from aidcard.pdf.weasy import parsing
from aidcard.pdf.weasy.environment import weasy
from helpers import built, write
from typesetting import image, printed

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


SELECTORS = [
    *("p", "b", ".a", ".a.b", "#one", "*", "[data-x]", "[data-x=y]", "[data-x^=z]", ":link"),
    *(":is(.a, b)", ":not(.b)", ":first-child", ":last-child", ":nth-child(2n)", ":empty"),
    *(":has(> .a)", ":not(.a + *)", ":lang(fr)", "p:first-of-type"),
]
DECLARATIONS = [
    *("color: red", "color: blue !important", "font-size: 1.5em", "--gap: 3px", "margin: 2em"),
    *("margin-left: var(--gap, 1px)", "margin-left: inherit", "text-decoration: underline"),
    "display: table",
]
PROPERTIES = "color", "font_size", "margin_left", "text_decoration_line", "lang", "anchor"


def random_page(chance):
    def selector():
        parts = (chance.choice(SELECTORS) + chance.choice(" >+~") for _ in range(3))
        return "".join(list(parts)[: chance.randint(1, 3)])[:-1] + chance.choice(
            ["", "", "::after"]
        )

    def element(depth):
        tag = chance.choice(["div", "div", "p", "b", "a"] if depth > 2 else ["div"])
        choices = "class=a", "class='a b'", "class=b", "id=one", "data-x=y", "data-x=zz", "lang=fr"
        choices += "href=x", f"style='{chance.choice(DECLARATIONS)}'"
        attributes = " ".join(chance.sample(choices, chance.randint(0, 2)))
        inner = (element(depth + 1) for _ in range(chance.randint(0, 4) if tag == "div" else 0))
        return f"<{tag} {attributes}>{''.join(inner) if depth < 5 else ''}</{tag}>"

    rules = (f"{selector()} {{ {chance.choice(DECLARATIONS)} }}" for _ in range(25))
    return f"<style>{''.join(rules)}</style>{element(0)}{element(0)}{element(0)}"


@pytest.mark.parametrize("seed", range(12))
def test_shared_styles_are_those_that_each_element_has_by_itself(seed):
    """The oracle tests every selector on every element, and shares nothing."""
    text, css = random_page(Random(seed)), weasy().css
    html = weasy().HTML(string=text)
    found, expected = css.get_all_computed_styles(html), {}
    tests = [
        (CompiledSelector(selector._parsed), origin, declarations)
        for sheet, origin, _ in found._sheets
        for selector, *_, (declarations, _) in sheet.matcher.other_selectors
    ]
    for wrapper in html.wrapper_element.iter_subtree():
        element, cascades = wrapper.etree_element, {None: {}, "after": {}}
        rules = [(s.pseudo_element, s.specificity, *rest) for s, *rest in tests if s.test(wrapper)]
        for specificity, _, parsed, _ in css.find_style_attributes(Element("p", element.attrib)):
            declarations = css.preprocess_declarations(None, parsed)
            rules.insert(0, (None, specificity, "author", declarations))
        for pseudo, specificity, origin, declarations in rules:
            for name, value, is_important in declarations if pseudo in cascades else ():
                weight = css.declaration_precedence(origin, is_important), 0, specificity
                if cascades[pseudo].get(name, (0, ()))[1] <= weight:
                    cascades[pseudo][name] = value, weight
        style = expected.get(wrapper.parent)
        for pseudo, cascade in cascades.items():
            root = css.InitialStyle(found.font_config)
            style = css.ComputedStyle(style, cascade, pseudo, root, None, found.font_config, {})
            expected.setdefault(wrapper, style)
            if cascade:
                ours = found(element, pseudo)
                assert [ours[name] for name in PROPERTIES] == [style[name] for name in PROPERTIES]


@pytest.mark.parametrize(
    "css",
    [
        "background: red",
        "background: red; border-radius: 20px",
        "background: red; background-clip: content-box; padding: 9px",
        "border: 8px solid rgb(0 0 255 / 0.5)",
        "border-left: 8px solid; border-top: 4px solid",
        "border-left: 20px solid red; border-top: 20px solid transparent",
        "border: 8px solid; border-radius: 20px",
        "outline: 4px solid",
    ],
)
def test_plain_boxes_look_as_weasyprint_draws_them(css):
    # A shadow that is not seen and a column rule turn the shortcuts off.
    long_way = "box-shadow: 0 0 transparent; column-rule-style: solid"
    quick, usual = (
        image(printed(f"<div style='height: 60px; {css}; {more}'></div>"))
        for more in ("", long_way)
    )
    assert len(quick.getcolors()) > 1
    assert sum(ImageChops.difference(quick, usual).convert("L").histogram()[80:]) == 0
