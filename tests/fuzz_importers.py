"""Imports damaged files. Each must give a game that loads, or a refusal, and in good time.

    python tests/fuzz_importers.py [--seed N] [--cases N] [--keep DIR] [FILE or FOLDER…]
    python tests/fuzz_importers.py --long [--keep DIR]

It damages its own small samples, and any files that are named. `--long` instead puts long runs of
each sign in each place, and reports those whose time grows faster than their length. It takes
about five minutes. POSIX only.
"""

import argparse
import io
import random
import re
import signal
import sys
import tempfile
import time
import traceback
import zipfile
from collections.abc import Iterator
from pathlib import Path

from aidcard.importers.parts import CannotImport
from aidcard.importers.readers import FORMATS
from aidcard.tasks.import_ import import_files
from import_pdfs import Pdf
from import_samples import PARAGRAPH, SHEET_ROW, WORD_ROW, document, many, workbook, zipped

# A file's name, its content, and the values of `--as` and `--roll`.
Case = tuple[str, bytes, str | None, str | None]

_LISTED = '<w:p><w:pPr><w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
_LEVEL = (
    '<w:lvl w:ilvl="{}"><w:start w:val="1"/><w:numFmt w:val="{}"/><w:lvlText w:val="{}"/></w:lvl>'
)
_TEXTS = {
    "a.csv": "Fire (7.2)\n,Odds\n"
    '2d6,1:2,2:1\n2-6,-,"H, R"\n2-Jul,H*,1,5\n9+,="1-2",S\n* At night\n',
    "b.csv": "From;To;Event;;Wind;Effect\n1;3;Fog;;Calm;None\n4;6;Rain;;Gale;Sink\n\nd6;A\n1-6;x\n",
    "c.tsv": "d6\t1\t\t2\t\n\tR\tH\tR\tH\n1-3\ta\tb\tc\td\n4-6\te\tf\tg\th\n",
    "d.csv": "Deck (d10, 0-9)\nCard,Near,Far\n"
    "Sun,0-4,0-1\nMoon,5+,2-9\nd4,A,d4,A\n1,a,3,c\n2,b,4,d",
    "e.txt": "Turn\n====\nI. Supply Phase: trace (5.37)\n  A. By road\n     and on\n  - Rest\n"
    "II. Combat\n\nd6  Result\n1-3  Miss\n4-5  Hit\n6  Rout\n\nModifiers\n+1 in woods\n- 1 in rain",
    "f.md": "---\ntitle: T\n---\n# Rules\n## 1.0 Move\n1.1 **Cost.** See 2.1, [[Fire]] and"
    " [it](#fire).\n\n- a\n  1. b\n\n## 2.0 Fire\n2.1 Roll ![x](y.png)\n\n**Hits**\n\n| d6 | E |\n"
    "|--|--|\n| 1-3 | a† |\n| 4-6 | <b>b</b> |\n\n† Note\n\n```mermaid\ngraph TD\na-->b\n```\n",
    "g.md": "# Aid\n## Rally\nd6 | E\n--|--\n1-6 | [a](#steps)\n\n### Modifiers\n- +1 x\n"
    "## Steps\n1. One\n2. Two\n\n> more\n\n<table><tr><td>a<td>b<tr><td>c<td>d</table>\n",
    "h.html": "<h1 id=t>Aid</h1><p>See <a href='#t'>it</a><sup>1</sup><table><caption>C</caption>"
    "<tr><th>d6<th colspan=2>E<tr><td>1-3<td rowspan=2>a<td>b<tr><td>4-6<td><i>c</i></table>"
    "<ol type=A start=2><li>One<ul><li>Two</ul></ol>",
    "i.mmd": '---\ntitle: "T"\n---\nflowchart TD\nA["<b>Aim</b><br>• x<br>#160;• y"] --> B{Seen?}\n'
    "subgraph g [G]\nB -->|Yes| c([Fire]) & d>Away]\nend\nB -- No --> A\ng --> e\nstyle A x",
    "j.mmd": "stateDiagram-v2\n[*] --> a\na : Move\nstate b {\n[*] --> c\nc --> [*]\n}\n"
    'a --> b : go\nnote left of a : N\nstate "Long" as d\nb --> d\nd --> [*] : done\n',
    "k.gv": 'strict digraph G { label="T"; node [shape=box]; a [label="\\N\\nx" xlabel=y]\n'
    "subgraph cluster_g { label=<<b>G</b>>; b -> {c d} } /* c */ a:n -> b [label=No dir=both] }",
}
_PDF = Pdf(pageCompression=0).text(60, 90, "1.0 Locks", size=16).text(300, 760, "1")
_PDF.lines(60, 120, "1.1 A barge may pass a lock in each of the four sea-\nsons.\n- Pay.\n- Wait.")
_PDF.rows([60, 100, 200], 200, "d6|E\n1-3|a/ b\n4-6|c", ruled=True).box(300, 180, 200, 200)
_PDF.rows([310, 350, 450], 200, "A|B\nx|1\ny|2").box(310, 216, 140, 16, "red").image(60, 400, 9, 9)
SAMPLES = {name: text.encode() for name, text in _TEXTS.items()} | {
    "n.pdf": _PDF.data(),
    "l.xlsx": workbook(
        many(6, SHEET_ROW) + '<row r="9"><c r="B9" t="s"><v>0</v></c><c><f>1+1</f></c></row>',
        '<mergeCells><mergeCell ref="B1:C2"/></mergeCells>',
        "<si><t>Note</t></si>",
    ),
    "m.docx": document(
        '<w:p><w:pPr><w:pStyle w:val="H"/></w:pPr><w:r><w:t>Turn</w:t></w:r></w:p>'
        + "".join(_LISTED.format(n) + PARAGRAPH.format(n)[5:] for n in (0, 1, 0))
        + f"<w:tbl>{many(4, WORD_ROW)}</w:tbl>",
        '<w:style w:styleId="H"><w:name w:val="heading 1"/><w:basedOn w:val="H"/></w:style>',
        '<w:abstractNum w:abstractNumId="0">'
        + _LEVEL.format(0, "upperRoman", "%1.")
        + _LEVEL.format(1, "decimal", "%1.%2")
        + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
    ),
}
SIGNS = [
    *" \t\n\r|,;:.-–*_#\"'`\\/[](){}<>&=+!?%@~0179aAIi†½²٣\u0301\u200b\u2028\x85\ufdd0😀",
    *("\n\n", "**", "[[", "]]", "](", "![", "-->", "--", "-.", "1.", "1. ", "- ", "> ", "# ", "a "),
    *("00", "d6", "d0", "9" * 12, "1.1 ", " (1.1)", "<b>", "<br>", "&#0;", "/*", "\\*", "-:\n"),
    *("```\n", "---\n", "end\n", "[*]", "otherwise", "Modifiers\n", "![a](b.png)", "[[x]]", "<a "),
]
PLACES = {
    "t.csv": ["d6,E\n1-3,§\n4-6,b", "§\nd6,E\n1-6,a", "d6,§\n§,a\n4,b", "d6,E\n1,a*\n2,b\n§"],
    "t.txt": ["§", "T\n1. §\n   a. b", "T\n\nd6  §\n1  a\n2  b\n3  c", "graph§"],
    "t.md": ["§", "---\na: b\n§", "# Rules\n## §\n1.1 §\n## B\nb", "a|b\n-|-\n§|§", "**§"],
    "t.html": ["<p>§", "<h1>§</h1><ol><li><b>§</b>"],
    "t.mmd": ["graph TD\na§", 'graph TD\na["§"] -- § --> b', "stateDiagram\nstate a§", "---\n§"],
    "t.gv": ["digraph {§}", 'digraph { a [label="§"] }', "digraph { a [label=<§>] }"],
}


def damaged(text: str, others: list[str], rng: random.Random) -> str:
    for _ in range(rng.choice((1, 1, 2, 3, 6))):
        pattern = rng.choice((r"\w+|\W", r".*\n?", r"[^,;|\t\n<>]+|.|\n"))
        pieces = re.findall(pattern, text) or [""]
        n, m = rng.randrange(len(pieces)), rng.randrange(len(pieces))
        other = rng.choice(re.findall(pattern, rng.choice(others)))
        sign = rng.choice(SIGNS) * rng.choice((1, 1, 1, 2, 40))
        edits = ["", sign, pieces[n] + sign, pieces[n] * rng.choice((2, 30)), pieces[m], other]
        pieces[n] = rng.choice(edits)
        text = "".join(pieces[: m + 1] if rng.random() < 0.04 else pieces)[:200_000]
    return text


def damaged_xml(xml: str, others: list[str], rng: random.Random) -> str:
    """Mostly a text or a value, so that it still parses."""
    spots = list(re.finditer(r'(?<=>)[^<>]+(?=<)|(?<==")[^":]*(?=")', xml))
    if not spots or rng.random() < 0.1:
        return damaged(xml, [xml], rng)
    spot = rng.choice(spots)
    new = re.sub('[<&"]', lambda sign: f"&#{ord(sign[0])};", damaged(spot[0], others, rng))
    return xml[: spot.start()] + new + xml[spot.end() :]


def mutant(samples: dict[str, bytes], rng: random.Random) -> Case:
    name = rng.choice(sorted(samples))
    data, others = samples[name], list(_TEXTS.values())
    if rng.random() < 0.04:
        place = rng.randrange(len(data))
        data = data[:place] + rng.randbytes(3) + data[place + rng.choice((0, 3)) :]
    elif data.startswith(b"%PDF"):
        for _ in range(rng.choice((1, 3, 20))):
            spot = rng.choice(list(re.finditer(rb"(?<= )-?[\d.]+(?= [-\d.a-zT])", data)))
            number = rng.choice((0, -1, 0.001, 3, 99999, rng.uniform(0, 800), rng.uniform(0, 300)))
            data = data[: spot.start()] + b"%.3f" % number + data[spot.end() :]
    elif data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members: dict[str, str | bytes] = {n: archive.read(n) for n in archive.namelist()}
            for own in rng.choices(list(members), list(map(len, members.values())), k=2):
                members[own] = damaged_xml(archive.read(own).decode("latin-1"), others, rng)
        data = zipped(members)
    else:
        data = damaged(data.decode(errors="replace"), others, rng).encode()
    suffix = rng.choice([Path(name).suffix] * 9 + [rng.choice(sorted(FORMATS))])
    kind = rng.choice([None] * 8 + ["table", "sequence", "flow", "book"])
    return f"t{suffix}", data, kind, rng.choice([None] * 8 + ["d6", "d66"])


def long_runs(length: int) -> Iterator[Case]:
    for name, places in PLACES.items():
        for place in places:
            for sign in SIGNS:
                text = place.replace("§", "a" + sign * (length // len(sign)) + "b")
                yield name, text.encode(), None, None


def fault_of(case: Case, folder: Path) -> str:
    """Empty if the import did as it should. It loads each game before it gives it."""
    name, data, kind, roll = case
    (folder / name).write_bytes(data)
    try:
        import_files([str(folder / name)], kind=kind, roll=roll)
    except CannotImport as refusal:
        broken = "would not load" in str(refusal) and "[too-large]" not in str(refusal)
        return str(refusal).partition("would not load")[2] if broken else ""
    except (Exception, Overdue) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [each for each in frames if "aidcard" in each.filename][-1]
        return f"{type(error).__name__} at {last.filename.rpartition('aidcard')[2]}:{last.lineno}"
    return ""


class Overdue(BaseException):
    """No reader may take it for damage to the file."""


def _overdue(*_: object) -> None:
    raise Overdue


def timed(case: Case, folder: Path, most: float) -> tuple[str, float]:
    """The fault, and the CPU time."""
    start = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, most)
    fault = fault_of(case, folder)
    signal.setitimer(signal.ITIMER_PROF, 0)
    return fault, time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=2000)
    parser.add_argument("--seconds", type=float, default=0, help="of CPU, for each case")
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--keep", type=Path, help="save the first case of each fault here")
    options = parser.parse_args()
    files = (file for path in options.paths for file in (path, *sorted(path.rglob("*"))))
    samples = SAMPLES | {
        str(file): file.read_bytes()
        for file in files
        if file.suffix in FORMATS and 0 < file.stat().st_size < 20_000
    }
    rng, seen, count = random.Random(options.seed), set[str](), 0
    mutants = (mutant(samples, rng) for _ in range(options.cases))
    cases, quarters = long_runs(20_000) if options.long else mutants, long_runs(5_000)
    signal.signal(signal.SIGPROF, _overdue)
    with tempfile.TemporaryDirectory() as folder:
        for count, case in enumerate(cases, 1):
            fault, seconds = timed(case, Path(folder), options.seconds or 3 + 12 * options.long)
            quarter = next(quarters) if options.long else None
            if quarter and seconds > 1 and seconds > 9 * timed(quarter, Path(folder), 15)[1]:
                fault = fault or f"{seconds:.1f} s, and far quicker when it is shorter"
            if fault and (kind := re.sub("`.*?`", "", fault)[:80]) not in seen:
                seen.add(kind)
                print(
                    f"{count}-{case[0]} --as {case[2]} --roll {case[3]}: {fault[:200]}", flush=True
                )
                if options.keep:
                    (options.keep / f"{count}-{case[0]}").write_bytes(case[1])
    print(f"{count} cases, {len(seen)} kinds of fault")
    return int(bool(seen))


if __name__ == "__main__":
    sys.exit(main())
