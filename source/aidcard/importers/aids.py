"""Imports a document as the blocks of a player aid: tables, sequences, flow charts and notes."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass, field

from aidcard.importers.draft import GameDraft, Keys, Target
from aidcard.importers.flows import add_flow
from aidcard.importers.markers import PHASE, counts, is_bullet, split_marker
from aidcard.importers.outline import Outline, as_prose
from aidcard.importers.parts import Graph, Heading, Item, Paragraph, Part, Sheet
from aidcard.importers.records import Kind
from aidcard.importers.sequences import cited, sequence_of
from aidcard.importers.tables import Tables
from aidcard.importers.tables.below import MODIFIERS
from aidcard.importers.text import is_picture, unstressed, words_of
from aidcard.model.ranges import plain_dashes

Prose = list[Paragraph | Item]
_CAPTION = re.compile(r"(?:table|tabelle|tableau|tabla|tabella)\b ?[\d.]*[ :.–—-]+(?=\S)", re.I)
_TABLE_NUMBER = re.compile(r"\btab\w{2,5} ?(\d+(?:\.\d+)*)", re.I)
_SIGNED = re.compile(r"[+−–-][\d?]")
_TURN = re.compile(r"\bsequence\b|\bturn (?:order|outline|summary|structure)", re.I)


@dataclass
class _Section:
    heading: Heading | None
    parts: list[Part] = field(default_factory=list)


def cited_tables(parts: list[Part]) -> set[str]:
    texts = [part.title if isinstance(part, Sheet | Graph) else part.text for part in parts]
    texts += (c.text for part in parts if isinstance(part, Sheet) for row in part.rows for c in row)
    counted = Counter(_TABLE_NUMBER.findall("\n".join(texts)))
    return {number for number, count in counted.items() if count > 1}


def caption(prose: Prose, sheet: Sheet, draft: GameDraft) -> None:
    """Move the last line of `prose` to the sheet's title, if it is bold or starts with "Table".

    A prefix such as "Table 3:" is dropped, unless a text cites its number.
    """
    cited, remarks = draft.cited_tables, draft.remarks
    last = prose[-1] if prose else None
    if not sheet.title and isinstance(last, Paragraph) and len(last.text) < 100:
        text = unstressed(last.text)
        if (text != last.text and text[-1] not in ".!?") or re.match(r"Table ?[\d.]*[:–-]", text):
            sheet.title, sheet.names = text.removesuffix(":"), sheet.names + last.names
            prose.pop()
    if (lead := _CAPTION.match(sheet.title)) and cited.isdisjoint(_TABLE_NUMBER.findall(lead[0])):
        remarks.used_up.append(lead[0])
        sheet.title = sheet.title[lead.end() :] if re.search(r"[\d:–—-]", lead[0]) else sheet.title


class Aid:
    def __init__(self, draft: GameDraft, tables: Tables, kind: str | None) -> None:
        self.draft, self.tables, self.kind = draft, tables, kind
        self._table: Keys | None = None
        # Whether the last part was a sheet. If so, the next sheet may continue its table.
        self._follows = False
        self._bullets = False

    def add(self, parts: list[Part], name: str) -> str:
        """Add a document's blocks, and return its title, or `name` if it has none."""
        parts = self._headings_as_steps(parts)
        self._table = None
        items = [part for part in parts if isinstance(part, Item)]
        others = any(isinstance(part, Sheet | Graph) for part in parts)
        # A bullet list becomes a sequence only if the file has nothing else.
        self._bullets = all(is_bullet(item.marker) for item in items) and (
            self.kind == "sequence" or not others
        )
        sections = [_Section(None)]
        for part in parts:
            if isinstance(part, Heading):
                sections.append(_Section(part))
            else:
                sections[-1].parts.append(part)
        headings = [section.heading for section in sections if section.heading]
        # A logo, or a few words in smaller type, may be above the title.
        top = min(headings[:2], key=lambda heading: heading.level, default=None)
        before = parts[: parts.index(top)] if top else []
        if not all(
            is_picture(p.text) if isinstance(p, Paragraph) else isinstance(p, Heading)
            for p in before
        ):
            top = None
        titled = top and all(
            heading.level > top.level for heading in headings if heading is not top
        )
        for section in sections:
            if section.parts or (section.heading and not (titled and section.heading is top)):
                self._section(section, name)
        return top.text if top and titled else name

    def _headings_as_steps(self, parts: list[Part]) -> list[Part]:
        headings = [part for part in parts if isinstance(part, Heading)]
        if self.kind not in (None, "sequence") or not headings:
            return parts
        top, *rest = headings
        titled = bool(rest) and all(heading.level > top.level for heading in rest)
        below = rest if titled else headings
        numbered = len(below) > 1 and all(split_marker(heading.text)[0] for heading in below)
        tabled = any(isinstance(part, Sheet | Graph) for part in parts)
        phases = all(PHASE.match(heading.text) for heading in below)
        turn = titled and (self.kind or _TURN.search(top.text))
        if not numbered and (tabled or len(below) < 2 or not (phases or turn)):
            return parts
        found: list[Part] = []
        indent, seen = 0, dict[int, int]()
        for part in parts:
            if isinstance(part, Heading) and (part is not top or not titled):
                marker, text = split_marker(part.text)
                indent = 1000 * part.level
                seen = {at: count for at, count in seen.items() if at <= indent}
                seen[indent] = seen.get(indent, 0) + 1
                part = Item(part.at, f"**{text}**", marker or f"{seen[indent]}.", indent)
            elif isinstance(part, Item | Paragraph) and indent:
                part.indent += indent + 10
            found.append(part)
        return found

    def _section(self, section: _Section, name: str) -> None:
        heading = section.heading
        title, rule = cited(heading.text, heading.at, self.draft.remarks) if heading else (name, {})
        if heading:
            self._follows = self._follows and bool(re.search(r"\bcont", title, re.I))
            if self._table is not None and self._attached(title, section.parts, self._table):
                return
        prose: Prose = []
        made: list[tuple[str, str]] = []
        for run in self._runs(section.parts):
            if isinstance(run, Paragraph | Item):
                prose.append(run)
                self._follows = False
                continue
            if isinstance(run, Sheet):
                caption(prose, run, self.draft)
                run.title, rule_keys = cited(run.title, run.at, self.draft.remarks)
                names = self.tables.add(run, title, follows=self._follows)
                new = [("tables", name) for name in names]
                for first in names[:1]:
                    self.draft.name_block(run, first)
            elif isinstance(run, Graph):
                new, rule_keys = [("flows", add_flow(run, title, self.draft))], {}
            else:
                assert isinstance(run, Outline)
                steps = {"title": title} | sequence_of(run.entries, self.draft.remarks)
                new, rule_keys = [("sequences", self.draft.add("sequences", title, steps))], {}
            self._follows = isinstance(run, Sheet)
            for kind, block in new[:1]:
                keys = self.draft.sections[kind][block]
                front = {"title": keys["title"]} | (rule_keys or rule)
                # If no block uses the heading as its title, it goes at the start of the first
                # block.
                lost = heading and not made and words_of(title) not in words_of(keys["title"])
                lead = (
                    [Paragraph(heading.at, f"**{unstressed(title)}**")] if heading and lost else []
                )
                front |= {"text": as_prose([*lead, *prose])} if lead or prose else {}
                rest = {key: keys.pop(key) for key in list(keys)}
                keys.update(front | {key: rest[key] for key in rest if key not in front})
                prose = []
            made += new
        self._finish(section, title, rule, made, prose)

    def _finish(
        self, section: _Section, title: str, rule: Keys, made: list[tuple[str, str]], prose: Prose
    ) -> None:
        if made:
            kind, name = made[-1]
            last = self.draft.sections[kind][name]
            self._table = last if kind == "tables" else None
            if prose and not (self._table and self._attached("", list(prose), last)):
                last["notes"] = _notes(prose)
        elif prose:
            text = {"title": title} | rule | {"text": as_prose(prose)}
            made = [("notes", self.draft.add("notes", title, text))]
            self.draft.remarks.gather(prose[0].at, "kept as notes", words_of(title))
        elif section.heading and not section.parts:
            words = "headings with nothing below them were not used"
            heading = section.heading
            self.draft.remarks.gather(heading.at, words, words_of(heading.text), Kind.LEFT_OUT)
            self.draft.remarks.omitted.append(heading.at)
        if made and section.heading:
            self.draft.targets.append(Target(section.heading, made[0][1]))

    def _runs(self, parts: list[Part]) -> list[Part | Outline]:
        """Return the parts, with the items of each sequence joined into one `Outline`."""
        runs: list[Part | Outline] = []
        items = [n for n, p in enumerate(parts) if isinstance(p, Item) and not is_bullet(p.marker)]
        for n, part in enumerate(parts):
            outline = runs[-1] if runs and isinstance(runs[-1], Outline) else None
            if isinstance(part, Item) and self.kind in (None, "sequence"):
                if not outline and (self._bullets or not is_bullet(part.marker)):
                    runs.append(outline := Outline())
                if outline:
                    outline.add(part)
                    continue
            elif isinstance(part, Paragraph) and outline:
                later = bisect(items, n)
                coming = next((parts[k] for k in items[later : later + 1]), None)
                if part.indent or (isinstance(coming, Item) and outline.continued_by(coming)):
                    outline.go_on(part)
                    if not part.indent:
                        self.draft.remarks.say(part.at, "joined this line to the step above")
                    continue
            runs.append(part)
        return runs

    def _attached(self, title: str, parts: list[Part], table: Keys) -> bool:
        """Add modifiers, a procedure or notes to the table above them."""
        prose = [part for part in parts if isinstance(part, Paragraph | Item)]
        cells = [c for p in parts if isinstance(p, Sheet) for row in p.rows for c in row if c.text]
        if any(isinstance(part, Graph) for part in parts) or not all(
            _SIGNED.match(cell.words) and " " in cell.words for cell in cells
        ):
            return False
        words = words_of(title)
        signed = not title and all(_SIGNED.match(part.text) for part in prose)
        if MODIFIERS.search(words) or signed:
            # Plain paragraphs below the list do not belong to it.
            listed = [p for p in parts if not isinstance(p, Paragraph) or _SIGNED.match(p.text)]
            end = parts.index(listed[-1]) + 1 if listed else len(parts)
            lines = [line for part in parts[:end] for line in self._modifiers(part)]
            if below := _notes([part for part in parts[end:] if isinstance(part, Paragraph)]):
                table["notes"] = table.get("notes", []) + below
            is_unnamed = words.lower() in ("", "modifiers")
            group = {"title": title, "modifiers": lines} if lines else title
            table["modifiers"] = table.get("modifiers", []) + (lines if is_unnamed else [group])
        elif words.lower() in ("procedure", "notes", "note") and prose and not cells:
            key = "procedure" if words.lower() == "procedure" else "notes"
            flat = len(
                {(p.indent, counts(p.marker)[0].style) for p in prose if isinstance(p, Item)}
            )
            lines = [part.text for part in prose] if flat < 2 else [as_prose(prose)]
            table[key] = table.get(key, []) + lines
        else:
            return False
        if parts:
            said = f"gave the {words or 'modifiers'} to the table above, {words_of(table['title'])}"
            self.draft.remarks.say(parts[0].at, said)
        return True

    def _modifiers(self, part: Part) -> list[str]:
        if isinstance(part, Sheet):
            return [_signed(cell.text) for row in part.rows for cell in row if cell.text]
        assert isinstance(part, Paragraph | Item)
        if isinstance(part, Item) and re.match(r"[\d?]+ ", part.text) and part.marker in "-+−–":
            words = f"`{part.marker} {words_of(part.text)}` may have lost its sign to a bullet"
            self.draft.remarks.say(part.at, f"{words}; it is kept as prose", Kind.CHECK)
            return [f"{part.marker} {part.text}"]
        return [_signed(part.text)]


def _signed(text: str) -> str:
    return plain_dashes(text[0]) + text[1:] if _SIGNED.match(text) else text


def _notes(prose: Prose) -> list[str]:
    """Return one note for each paragraph, together with the list that follows it."""
    groups: list[Prose] = []
    for part in prose:
        if not groups or (isinstance(part, Paragraph) and not part.indent):
            groups.append([])
        groups[-1].append(part)
    # A single item that starts with a star is a footnote.
    return [
        f"\\* {first.text}"
        if isinstance(first := group[0], Item) and first.marker == "*" and not group[1:]
        else as_prose(group)
        for group in groups
    ]
