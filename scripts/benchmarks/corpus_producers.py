"""Prints an invented game as a PDF, with Chromium, LibreOffice, Typst or ReportLab."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

import pyphen
import typst
from corpus_invented import Block, Invented
from reportlab import platypus
from reportlab.lib.pagesizes import A4, landscape
from reportlab.lib.styles import ParagraphStyle

TABLE_STYLES = {
    "ruled": "td, th {border: 1px solid} th {background: #ddd}",
    "striped": "tbody tr:nth-child(even) {background: #dde} th {background: #335; color: #fff}",
    "level": "table, thead {border-block: 1px solid}",
    "plain": "",
}


def _hyphenated(text: str, game: Invented) -> str:
    """Add soft hyphens, so that a program needs no dictionary of its own."""
    if not game.justified:
        return text
    patterns = pyphen.Pyphen(lang=game.language, left=3, right=3)
    return re.sub(r"\w{7,}", lambda word: patterns.inserted(word[0], "\u00ad"), text)


def _lead(rule: Block) -> str:
    return f"{rule.number} {rule.title}." if rule.title else rule.number


def _shares(table: Block) -> list[int]:
    """Return the widths of a table's columns, in hundredths."""
    width = len(table.rows[0])
    return {2: [22, 78], 3: [28, 46, 26], 4: [31, 19, 22, 28]}.get(width, [100 // width] * width)


def _header(table: Block) -> list[list[str]]:
    """Return the rows of a header. Below `over`, the first and the last cell are merged upward."""
    first, *middle, last = table.rows[0]
    return [[first, table.over, "", last], ["", *middle, ""]] if table.over else table.rows[:1]


def soffice(path: Path) -> None:
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--convert-to", "pdf", "--outdir", str(path.parent), str(path)]
    subprocess.run(command, check=True, capture_output=True)


def chromium(pdf: Path) -> None:
    """Print the web page that has the same name."""
    command = ["chromium", "--headless", "--no-sandbox", "--no-pdf-header-footer"]
    command += ["--disable-background-networking", f"--user-data-dir={pdf.parent / 'chromium'}"]
    command += [f"--print-to-pdf={pdf}", pdf.with_suffix(".html").as_uri()]
    subprocess.run(command, check=True, capture_output=True)


def by_chromium(game: Invented, pdf: Path) -> None:
    def html(block: Block) -> str:
        text = _hyphenated(block.text, game)
        if block.kind in ("chapter", "section"):
            tag = "h2" if block.kind == "chapter" else "h3"
            return f"<{tag}>{block.number} {block.title}</{tag}>"
        if block.kind == "list":
            style = {"a)": "lower-alpha", "1.": "decimal", "•": "disc"}[block.number]
            return f"<ol style='list-style:{style}'><li>{'<li>'.join(block.items)}</ol>"
        if block.kind == "sidebar":
            return f"<aside><h4>{block.title}</h4>{text}</aside>"
        if block.kind == "table":
            head = "<th>" + "<th>".join(block.rows[0])
            if block.over:
                a, b, c, d = block.rows[0]
                head = f"<th rowspan=2>{a}<th colspan=2>{block.over}<th rowspan=2>{d}"
                head += f"<tr><th>{b}<th>{c}"
            body = "".join("<tr><td>" + "<td>".join(row) for row in block.rows[1:])
            table = f"<h4>{block.title}</h4><table><thead><tr>{head}<tbody>{body}</table>"
            return f"<aside>{table}</aside>" if game.is_aid else table
        # A browser has no footnotes, so the note follows its paragraph.
        note = f"<p><small>{block.footnote}</small>" * bool(block.footnote)
        return f"<p class={block.kind}><b>{_lead(block)}</b> {text}{note}"

    tables = TABLE_STYLES[game.tables]
    pdf.with_suffix(".html").write_text(
        f"""<!doctype html><meta charset=utf-8><style>
        @page {{size: A4 {"landscape" * game.is_aid}; margin: 20mm 16mm;
          @top-left {{content: "{game.title * (not game.is_aid)}"; font-size: 8pt}}
          @bottom-right {{content: "{game.page_word} " counter(page); font-size: 8pt}}}}
        body {{font: {game.size}pt/1.3 "{game.font}"; columns: {game.columns}; margin: 0;
          text-align: {"justify" if game.justified else "left"}; print-color-adjust: exact}}
        h1 {{column-span: all; text-align: center}} h2, h3, h4 {{break-after: avoid}}
        h4 {{margin: .5em 0 .3em}}
        p {{margin: {"0; text-indent: 1.2em" * game.indented or ".5em 0"}}}
        .opening {{text-indent: 0}} .opening::first-letter {{initial-letter: 2; margin-right: 2px}}
        aside {{border: 1px solid #864; border-radius: 5px; background: #fdf6e8; padding: .5em;
          margin: .7em 0; break-inside: avoid}}
        table {{border-collapse: collapse; width: 100%; margin-bottom: 1em; text-align: left}}
        td, th {{padding: 2px 5px}} td:first-child {{white-space: nowrap}} {tables}
        </style><h1>{game.title}</h1>{"".join(map(html, game.blocks))}""".replace("<b></b> ", ""),
        encoding="utf-8",
    )
    chromium(pdf)


def by_typst(game: Invented, pdf: Path) -> None:
    def said(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def source(block: Block) -> str:
        if block.kind in ("chapter", "section"):
            return f"{'=' * (1 + (block.kind == 'section'))} {block.title}"
        if block.kind == "list":
            call = "list(" if block.number == "•" else f'enum(numbering: "{block.number}", '
            return f"#{call}{', '.join(map(said, block.items))})"
        if block.kind == "sidebar":
            return f"#panel[*{block.title}* \\ #{said(block.text)}]"
        if block.kind == "table":
            head = [f"[*#{said(cell)}*]" for cell in block.rows[0]]
            if block.over:
                a, b, c, d = head
                tall = "table.cell(rowspan: 2)"
                head = [tall + a, f"table.cell(colspan: 2)[*{block.over}*]", tall + d, b, c]
            rule = "table.hline()," * (game.tables == "level")
            cells = ", ".join(said(cell) for row in block.rows[1:] for cell in row)
            columns = "auto, 1fr" if len(block.rows[0]) == 2 else "auto," * len(block.rows[0])
            table = f"#block(sticky: true)[*{block.title}*]\n#table(columns: ({columns}), {rule}"
            table += f"table.header({', '.join(head)}), {rule} {cells}, {rule})"
            if block.turned:
                return f"#page(columns: 1, rotate(-90deg, reflow: true)[{table}])"
            return f"#panel[{table}]" if game.is_aid else table
        note = f"#footnote({said(block.footnote)})" * bool(block.footnote)
        return f"#strong({said(_lead(block))}) " * bool(block.number) + f"#{said(block.text)}{note}"

    stripes = "fill: (_, y) => if calc.odd(y) { luma(230) }" * (game.tables == "striped")
    pdf.with_suffix(".typ").write_text(
        f"""#set page(columns: {game.columns}, flipped: {json.dumps(game.is_aid)}, margin: 18mm,
          numbering: "1 / 1", header: emph[{game.title * (not game.is_aid)}])
        #set text(font: "{game.font}", size: {game.size}pt, lang: "{game.language}")
        #set par(justify: {json.dumps(game.justified)},
          {"first-line-indent: 1em, spacing: 0.65em" * game.indented})
        #set heading(numbering: "1.1")
        #set table(stroke: {"0.5pt" if game.tables == "ruled" else "none"}, {stripes})
        #let panel = block.with(fill: rgb("#eef3f8"), inset: 7pt, width: 100%, breakable: false)
        #place(top + center, float: true, scope: "parent", text(2.4em)[*{game.title}*])\n\n"""
        + "\n\n".join(map(source, game.blocks)),
        encoding="utf-8",
    )
    typst.compile(str(pdf.with_suffix(".typ")), output=str(pdf))


def by_libreoffice(game: Invented, pdf: Path) -> None:
    def p(style: str, text: str) -> str:
        return f'<text:p text:style-name="{style}">{text}</text:p>'

    def style(name: str, paragraph: str, text: str = "", inner: str = "", more: str = "") -> str:
        return f"""<style:style style:name="{name}" style:family="paragraph" {more}>
          <style:paragraph-properties {paragraph}>{inner}</style:paragraph-properties>
          <style:text-properties {text}/></style:style>"""

    def cell(text: str, row: int, span: str = "") -> str:
        look = "head" if row < 0 else "odd" if row % 2 else "even"
        inner = p("bold" if row < 0 else "cell", text)
        return f'<table:table-cell table:style-name="{look}" {span}>{inner}</table:table-cell>'

    def table(block: Block) -> str:
        head = [[cell(text, -1) for text in row] for row in _header(block)]
        if block.over:
            head[0][1] = cell(block.over, -1, 'table:number-columns-spanned="2"')
            head[0][2] = head[1][0] = head[1][3] = "<table:covered-table-cell/>"
            for n in (0, 3):
                head[0][n] = cell(block.rows[0][n], -1, 'table:number-rows-spanned="2"')
        body = [[cell(text, n) for text in row] for n, row in enumerate(block.rows[1:])]
        top, rest = (
            "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in rows)
            for rows in (head, body)
        )
        columns = "".join(f'<table:table-column table:style-name="w{n}"/>' for n in _shares(block))
        return f"""{p("caption", block.title)}<table:table table:style-name="table">{columns}
          <table:table-header-rows>{top}</table:table-header-rows>{rest}</table:table>"""

    def xml(block: Block) -> str:
        text = _hyphenated(block.text, game)
        if block.kind in ("chapter", "section"):
            return p(block.kind, f"{block.number}<text:tab/>{block.title}")
        if block.kind == "list":
            items = (f"<text:list-item>{p('cell', item)}</text:list-item>" for item in block.items)
            return (
                f'<text:list text:style-name="l{ord(block.number[0])}">{"".join(items)}</text:list>'
            )
        if block.kind == "table":
            return table(block)
        bold = '<text:span text:style-name="strong">{}</text:span>'.format
        if block.kind == "sidebar":
            return p("sidebar", f"{bold(block.title)}<text:line-break/>{text}")
        if block.footnote:
            text += f"""<text:note text:note-class="footnote"><text:note-citation/>
              <text:note-body>{p("small", block.footnote)}</text:note-body></text:note>"""
        lead = f"{bold(_lead(block))} " * bool(block.number)
        return p("opening" if block.kind == "opening" else "body", lead + text)

    def large(times: float) -> str:
        return f'fo:font-weight="bold" fo:font-size="{game.size * times}pt"'

    def listed(marker: str) -> str:
        kind, look = "number", f'style:num-format="{marker[0]}" style:num-suffix="{marker[1:]}"'
        kind, look = ("bullet", 'text:bullet-char="•"') if marker == "•" else (kind, look)
        return f"""<text:list-style style:name="l{ord(marker[0])}"><text:list-level-style-{kind}
          text:level="1" {look}><style:list-level-properties text:space-before="3mm"
          text:min-label-width="6mm"/></text:list-level-style-{kind}></text:list-style>"""

    kept = 'fo:margin-top="4mm" fo:margin-bottom="1.5mm" fo:keep-with-next="always"'
    aligned = f'fo:text-align="{"justify" if game.justified else "start"}"'
    parted = 'fo:text-indent="4mm"' if game.indented else 'fo:margin-top="2mm"'
    framed = 'fo:border="0.5pt solid #000000" fo:padding="2mm" fo:background-color="#eeeeee"'
    border = {"ruled": 'fo:border="0.5pt solid #000000"'}.get(game.tables, "")
    border = 'fo:border-bottom="0.5pt solid #000000"' if game.tables == "level" else border
    shade = 'fo:background-color="#dddddd"' * (game.tables == "striped")
    styles = [
        style("title", 'fo:text-align="center"', large(2.2)),
        style("chapter", kept, large(1.5)),
        style("section", kept, large(1.2)),
        style("caption", kept, large(1)),
        style("body", f"{aligned} {parted}"),
        style("opening", aligned, inner='<style:drop-cap style:lines="3" style:length="1"/>'),
        style("sidebar", f'{framed} fo:margin-top="3mm" fo:margin-bottom="3mm"'),
        style("small", "", 'fo:font-size="7.5pt"'),
        style("bold", "", large(1)),
        style("cell", ""),
        *map(listed, ("a)", "1.", "•")),
    ]
    automatic = [
        f"""<style:style style:name="{name}" style:family="table-cell">
          <style:table-cell-properties fo:padding="1mm" {border} {fill}/></style:style>"""
        for name, fill in (("head", shade), ("odd", shade), ("even", ""))
    ] + [
        f"""<style:style style:name="w{n}" style:family="table-column">
          <style:table-column-properties style:rel-column-width="{n}00*"/></style:style>"""
        for n in {n for block in game.blocks if block.rows for n in _shares(block)}
    ]
    names = {name: name for name in ("office", "style", "text", "table")}
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (names | {"fo": "xsl-fo-compatible"}).items()
    )
    width, height = (297, 210) if game.is_aid else (210, 297)
    pdf.with_suffix(".fodt").write_text(
        f"""<?xml version="1.0" encoding="UTF-8"?><office:document {spaces} office:version="1.2"
        office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>
        <style:default-style style:family="paragraph"><style:text-properties
          fo:font-family="{game.font}" fo:font-size="{game.size}pt"/></style:default-style>
        <style:style style:name="strong" style:family="text">
          <style:text-properties fo:font-weight="bold"/></style:style>
        {"".join(styles)}</office:styles><office:automatic-styles>{"".join(automatic)}
        <style:style style:name="table" style:family="table">
          <style:table-properties table:align="margins" fo:margin-bottom="3mm"/></style:style>
        <style:page-layout style:name="page"><style:page-layout-properties fo:margin="15mm"
          fo:page-width="{width}mm" fo:page-height="{height}mm">
          <style:columns fo:column-count="{game.columns}" fo:column-gap="6mm"/>
          </style:page-layout-properties><style:footer-style>
          <style:header-footer-properties fo:margin-top="5mm"/></style:footer-style>
        </style:page-layout></office:automatic-styles><office:master-styles>
        <style:master-page style:name="Standard" style:page-layout-name="page"><style:footer>
          {p("small", f"{game.title} – {game.page_word} <text:page-number/>")}</style:footer>
        </style:master-page></office:master-styles><office:body><office:text>
        {p("title", game.title)}{"".join(map(xml, game.blocks))}
        </office:text></office:body></office:document>""",
        encoding="utf-8",
    )
    soffice(pdf.with_suffix(".fodt"))


def by_reportlab(game: Invented, pdf: Path) -> None:
    font = "Helvetica" if "Sans" in game.font else "Times-Roman"
    size = landscape(A4) if game.is_aid else A4
    width = (size[0] - 90) / game.columns

    def p(text: str, times: float = 1, **look: Any) -> Any:
        sizes = {"fontSize": game.size * times, "leading": game.size * times * 1.2}
        return platypus.Paragraph(text, ParagraphStyle("", fontName=font, **sizes, **look))

    def flowables(block: Block) -> list[Any]:
        kept = {"spaceBefore": 10, "spaceAfter": 4, "keepWithNext": True}
        if block.kind in ("chapter", "section"):
            times = 1.6 if block.kind == "chapter" else 1.2
            return [p(f"<b>{block.number} {block.title}</b>", times, **kept)]
        if block.kind == "list":
            markers = {"a)": "a) b) c) d)", "1.": "1. 2. 3. 4."}.get(block.number, "• " * 4).split()
            items = zip(markers, block.items, strict=False)
            return [p(f"<bullet>{marker}</bullet>{item}", leftIndent=18) for marker, item in items]
        if block.kind == "sidebar":
            look = {"backColor": "#e8f0e0", "borderPadding": 4, "spaceBefore": 12, "spaceAfter": 12}
            return [p(f"<b>{block.title}</b><br/>{block.text}", **look)]
        if block.kind == "table":
            head = [
                [p(f"<b>{text}</b>", splitLongWords=0) for text in row] for row in _header(block)
            ]
            styles: dict[str, list[tuple[Any, ...]]] = {
                "ruled": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
                "striped": [("ROWBACKGROUNDS", (0, len(head)), (-1, -1), ["#e0e0e0", "white"])],
                "level": [("LINEBELOW", (0, len(head) - 1), (-1, -1), 0.25, "grey")],
            }
            spans = [((0, 0), (0, 1)), ((1, 0), (2, 0)), ((3, 0), (3, 1))] * bool(block.over)
            table = platypus.Table(
                [*head, *([p(text, splitLongWords=0) for text in row] for row in block.rows[1:])],
                [share * (width - 12) / 100 for share in _shares(block)],
                style=[*styles.get(game.tables, []), *(("SPAN", *span) for span in spans)],
                repeatRows=len(head),
                spaceAfter=10,
            )
            return [p(f"<b>{block.title}</b>", **kept), table]
        look = {"firstLineIndent": 12} if game.indented else {"spaceBefore": 5}
        look |= {"alignment": 4, "hyphenationLang": game.language} if game.justified else {}
        notes = [p(block.footnote, 0.8, spaceBefore=3)] * bool(block.footnote)
        return [p(f"<b>{_lead(block)}</b> {block.text}", **look), *notes]

    def margins(canvas: Any, document: Any) -> None:
        canvas.setFont(font, 8)
        canvas.drawString(51, size[1] - 35, game.title * (document.page > 1))
        canvas.drawCentredString(size[0] / 2, 28, f"– {document.page} –")

    frames = [platypus.Frame(45 + n * width, 45, width, size[1] - 95) for n in range(game.columns)]
    pages = [platypus.PageTemplate(frames=frames, onPage=margins)]
    story = [p(f"<b>{game.title}</b>", 2.1, spaceAfter=8)]
    story += (flowable for block in game.blocks for flowable in flowables(block))
    platypus.BaseDocTemplate(str(pdf), pagesize=size, pageTemplates=pages).build(story)


PRODUCERS = {
    "Chromium": by_chromium,
    "LibreOffice": by_libreoffice,
    "Typst": by_typst,
    "ReportLab": by_reportlab,
}
