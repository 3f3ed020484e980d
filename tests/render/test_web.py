import json

from helpers import Page, built, pdf_text, squeezed

MARKUP = '<script>x</script> <b a="1">&amp; {{ 7*7 }} </style> /* styles */'


def test_markup_in_any_field_stays_text(tmp_path):
    q = json.dumps(MARKUP)
    out = built(
        tmp_path,
        f"""
        title: {q}
        credit: {q}
        notes: {{n: {{title: {q}, text: {q}, unsure: {q}}}}}
        tables: {{t: {{grid: [[a, b], [c, {q}]], footnotes: {{"<i>": {q}}}}}}}
        sequences: {{s: {{steps: [{{title: {q}, rule: "<u>1</u>"}}]}}}}
        flows: {{f: {{nodes: {{a: {{ask: {q}, exits: {{{q}: b, No: b}}}}, b: {{end: true}}}}}}}}
        displays: {{d: {{rows: [{{label: {q}, parts: [{{box: {q}}}]}}]}}}}
        """,
    )
    for name in ("card.html", "index.html"):
        page = Page(out / name)
        assert not page.named("script") and not page.named("u")
        assert not any("a" in attributes for _, attributes in page.tags)
        assert squeezed(page.text).count(squeezed(MARKUP)) >= 13
    assert pdf_text(out / "card.pdf").count(squeezed(MARKUP)) >= 13


def test_the_front_page_has_the_cards_the_rules_and_every_block(tmp_path):
    text = """
        books: {rules: {rules: [{id: win, title: Winning, text: Be first., show: [a]}]}}
        notes: {a: Shown, b: {rule: win, text: Loose}}
        cards: {aid: {front: [a]}}
        """
    page = Page(built(tmp_path, text) / "index.html")
    assert [link["href"] for link in page.named("a")] == ["aid.html", "aid.pdf", "#rules.win"]
    assert "1 Winning Be first. A Shown" in page.text and "Loose" in page.text
