"""Imports documents as a book, whose rules are the headings and numbered paragraphs."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from math import inf

from aidcard.importers import figures
from aidcard.importers.aids import Prose, caption
from aidcard.importers.draft import GameDraft, Keys, Target
from aidcard.importers.flows import add_flow
from aidcard.importers.markers import is_bullet, is_dotted, label_of, split_marker
from aidcard.importers.outline import Entry, Outline, as_prose
from aidcard.importers.parts import Graph, Heading, ImportLocation, Item, Paragraph, Part, Sheet
from aidcard.importers.repeats import repeats
from aidcard.importers.rule_tree import Rule, Tree
from aidcard.importers.sequences import cited
from aidcard.importers.tables import Tables
from aidcard.importers.text import literal, unstressed, without_pictures, words_of

_NUMBERED = re.compile(r"(?:(?:chapter|section|rule) |§ ?)?(\d{1,2})[:.]? +(?=\w)", re.I)
# In pages.
_LONGEST_AID = 4
# The most characters of text that go on the cover.
_COVER = 600
_LEAD = re.compile(r"\*\*([^*]{1,60}?)[:.]?\*\*(?:[:.]|(?<=[:.]\*\*)|$) ?(.*)")


@dataclass(frozen=True)
class Chapter:
    at: ImportLocation
    name: str
    folders: tuple[str, ...] = ()
    parts: list[Part] = field(default_factory=list)


def is_book(parts: list[Part]) -> bool:
    """Return whether a document is mostly prose under headings, or has numbered cases."""
    headings = [part for part in parts if isinstance(part, Heading)]
    items = [part for part in parts if isinstance(part, Item)]
    prose = sum(len(part.text) for part in parts if isinstance(part, Paragraph))
    steps = sum(len(item.text) for item in items if not is_bullet(item.marker))
    cells = sum(len(c.text) for p in parts if isinstance(p, Sheet) for row in p.rows for c in row)
    titles = " ".join(heading.text for heading in headings[:1])
    pages = max((part.at.page for part in parts), default=0)
    if pages > _LONGEST_AID and headings:
        return True
    if re.search(r"(?i)sequence|player aid|reference|summary", titles):
        return False
    if len(headings) < 2:
        # The steps of a sequence are shorter than the cases of a rulebook.
        return sum(is_dotted(item.marker) and len(item.text) > 80 for item in items) > 4
    dotted = sum(
        is_dotted(number) for number in (*map(_number, headings), *(i.marker for i in items))
    )
    if 0 < pages < 3:
        return dotted > 1
    return dotted > 1 or prose > 2 * steps + cells / 2 or bool(re.search(r"(?i)\brule", titles))


def _number(heading: Heading) -> str:
    return _numbered(heading.text)[0]


def _numbered(text: str) -> tuple[str, str]:
    """Return a heading's number and title. The number may be in a link, in bold or in italics."""
    found = _leading_number(text)
    if not found[0] and (plain := _leading_number(literal(words_of(text))))[0]:
        return plain
    return found


def _chapters(parts: list[Part]) -> set[int]:
    """Return the indexes of the headings numbered 1, 2, 3 that are the book's chapters."""
    headings = [(n, p.level, _number(p)) for n, p in enumerate(parts) if isinstance(p, Heading)]
    whole = [(n, level, number) for n, level, number in headings if number and "." not in number]
    top = min((level for _, level, _ in whole), default=0)
    chapters = {n: number for n, level, number in whole if level == top}
    if not chapters or len(set(chapters.values())) < len(chapters):
        return set()
    chapter, has_rules = "", False
    for n, part in enumerate(parts):
        number = _number(part) if isinstance(part, Heading) else ""
        number = label_of(part.marker) if isinstance(part, Item) else number
        if isinstance(part, Heading) and part.level <= top:
            chapter = chapters.get(n, "")
        has_rules = has_rules or bool(chapter and number.startswith(f"{chapter}."))
    # If other headings are above them, they may just be the steps of one section.
    only_titles = all(level > top or n in chapters for n, level, _ in headings if n > min(chapters))
    first_section = not any(isinstance(part, Paragraph | Item) for part in parts[: min(chapters)])
    return set(chapters) if has_rules or (only_titles and first_section) else set()


def _leading_number(text: str) -> tuple[str, str]:
    marker, rest = split_marker(text.replace("\\[", "[", 1).replace("\\]", "]", 1))
    if marker and not is_bullet(marker):
        return label_of(marker), rest
    match = _NUMBERED.match(text)
    return (match[1], text[match.end() :]) if match and text[match.end()].isupper() else ("", text)


def add_book(chapters: list[Chapter], title: str, draft: GameDraft, tables: Tables) -> str:
    parts = _in_order(chapters) if title or len(chapters) > 1 else chapters[0].parts
    titles, parts = ([], parts) if title else _titles(parts)
    title = titles[0] if titles else title or (chapters[0].name if len(chapters) == 1 else "Rules")
    name = draft.ids.new("Rules", "book")
    binder = _Binder(draft, tables, title, headed=any(isinstance(p, Heading) for p in parts))
    binder.bind(_with_table_titles(parts))
    cover = binder.tree.root
    draft.subtitle = titles[1] if titles[1:] else ""
    picture = figures.cover(cover.figures)
    more = list(takewhile(lambda rule: rule.continues, cover.rules))
    is_plain = not any(rule.show or rule.figures for rule in (cover, *more))
    prose = [part for rule in (cover, *more) for part in rule.prose]
    del cover.rules[: len(more)]
    if is_plain and cover.rules and sum(len(part.text) for part in prose) < _COVER:
        cover.prose = prose
    else:
        cover.rules.insert(0, replace(cover, title=without_pictures(title), rules=more))
        cover.prose = []
    book: Keys = {"title": title} | binder.tree.numbering_keys()
    book |= {"cover": picture, "text": as_prose(cover.prose), "rules": binder.tree.keys()}
    draft.sections["books"][name] = book
    draft.source_numbers[name] = binder.tree.source_numbers()
    return title


def _titles(parts: list[Part]) -> tuple[list[str], list[Part]]:
    """Return the game's title and the book's, if the document starts with them, and the rest."""
    places = [n for n, part in enumerate(parts) if isinstance(part, Heading)]
    headings = [part for part in parts if isinstance(part, Heading)]
    before = parts[: places[0]] if places else []
    # A logo or a few words may be above the title.
    if not all(isinstance(p, Paragraph) and len(words_of(p.text)) < 60 for p in before):
        return [], parts
    for count in (2, 1):
        first, rest = headings[:count], headings[count:]
        if len(first) < count or any(map(_number, first)) or places[count - 1] >= places[0] + count:
            continue
        if all(h.level > first[-1].level for h in rest) and first[0].level == first[-1].level:
            return [h.text for h in first], [*before, *parts[places[0] + count :]]
    return [], parts


def _with_table_titles(parts: list[Part]) -> list[Part]:
    """Inside a numbered rule, make a heading with only a table below it that table's title."""
    kept, numbered_level = list[Part](), inf
    for n, part in enumerate(parts):
        if isinstance(part, Heading) and _number(part):
            numbered_level = part.level
        elif isinstance(part, Heading) and part.level <= numbered_level:
            numbered_level = inf
        elif isinstance(part, Heading) and isinstance(sheet := parts[n : n + 2][-1], Sheet):
            after = parts[n + 2 : n + 3]
            is_alone = all(isinstance(p, Heading) and p.level <= part.level for p in after)
            if is_alone and not sheet.title:
                sheet.title, sheet.names = part.text, (*sheet.names, *part.names, part.text)
                continue
        kept.append(part)
    return kept


def _in_order(chapters: list[Chapter]) -> list[Part]:
    """Return the parts of all files. Each folder and each unnumbered file gets a heading."""
    parts: list[Part] = []
    folders: tuple[str, ...] = ()
    for chapter in chapters:
        for depth, name in enumerate(chapter.folders):
            if chapter.folders[: depth + 1] != folders[: depth + 1]:
                parts.append(Heading(ImportLocation(name), name, depth + 1))
        folders, depth = chapter.folders, len(chapter.folders)
        headings = [part for part in chapter.parts if isinstance(part, Heading)]
        top = min((heading.level for heading in headings), default=0)
        leads = bool(headings) and chapter.parts[0] is headings[0]
        alone = leads and all(heading.level > headings[0].level for heading in headings[1:])
        if not alone and not (leads and _number(headings[0])):
            named = leads and words_of(headings[0].text).casefold() == chapter.name.casefold()
            if named:
                headings[0].level = top - 1
            else:
                parts.append(Heading(chapter.at, chapter.name, depth + 1))
            top -= 1
        for heading in headings:
            heading.level += depth + 1 - top
        parts += chapter.parts
    return parts


class _Binder:
    def __init__(self, draft: GameDraft, tables: Tables, title: str, *, headed: bool) -> None:
        self.draft, self.tables, self.title, self.headed = draft, tables, title, headed
        self.tree = Tree()
        # A list that starts before this index is ordinary text, not rules.
        self._prose_until = 0

    def bind(self, parts: list[Part]) -> None:
        numbers = {
            n: _number(part) if isinstance(part, Heading) else label_of(part.marker)
            for n, part in enumerate(parts)
            if isinstance(part, Heading) or (isinstance(part, Item) and is_dotted(part.marker))
        }
        self.tree.expect(numbers.values())
        paths = {n: self.tree.path_of(number) for n, number in numbers.items() if "." in number}
        for n in sorted(repeats(paths, {n for n in paths if isinstance(parts[n], Heading)})):
            part = parts[n]
            assert isinstance(part, Heading | Item)
            words = "these numbers repeat those of other rules, and were kept as text"
            self.draft.remarks.gather(part.at, words, numbers[n])
            is_item = isinstance(part, Item)
            text = f"{literal(numbers[n])} {part.text}" if is_item else f"**{part.text}**"
            parts[n] = Paragraph(part.at, text)
        done, taken, chapters = 0, set[int](), _chapters(parts)
        for n, part in enumerate(parts):
            if n < done or n in taken:
                continue
            rule, after = self.tree.last, parts[n + 1] if n + 1 < len(parts) else None
            below = after.text if isinstance(after, Paragraph) else ""
            if isinstance(part, Heading):
                number, title = _numbered(part.text)
                rule = Rule(part.at, title, number, typed=part.text)
                self.draft.remarks.used_up.append(words_of(part.text).removesuffix(words_of(title)))
                self.tree.open(rule, part.level, chapter=n in chapters)
                self.draft.targets.append(Target(part, rule.keys, number, title))
            elif isinstance(part, Sheet):
                caption(self.tree.tail.prose, part, self.draft)
                follows = n > 0 and isinstance(parts[n - 1], Sheet)
                title = rule.title or self.tree.heading or self.title
                part.title, cites = cited(part.title, part.at, self.draft.remarks)
                names = self.tables.add(part, title, follows=follows, wary=True)
                for name in names[:1]:
                    self.draft.sections["tables"][name].update(cites)
                    self.draft.name_block(part, name)
                self.tree.show(names, part.at)
                taken |= self._below_table(parts, n + 1)
            elif isinstance(part, Graph):
                self.tree.show([add_flow(part, rule.title or self.title, self.draft)], part.at)
            elif isinstance(part, Item) and _is_case(part, parts[n + 1 : n + 6]):
                rule = _case(part, label_of(part.marker), isinstance(after, Item))
                self.tree.open(rule, None)
                if part.names:
                    rule.anchored = True
                    named = Heading(part.at, rule.number, 0, part.names)
                    self.draft.targets.append(Target(named, rule.keys, rule.number, rule.title))
            elif isinstance(part, Item) and (end := self._list_of_rules(parts, n)):
                outline = Outline()
                for later in parts[n:end]:
                    if isinstance(later, Item):
                        outline.add(later)
                    elif isinstance(later, Paragraph):
                        outline.go_on(later)
                rule.rules += map(_listed, outline.entries)
                done = end
            elif figure := figures.figure(part.text, below):
                if "caption" in figure:
                    self.draft.remarks.used_up.append(words_of(below)[:15])
                    taken.add(n + 1)
                # A figure has no place for the words that are in it.
                self.draft.remarks.used_up.append(words_of(part.text))
                self.tree.tail.figures.append(figure)
            else:
                part.text = figures.fitted(part.text)
                self.tree.add_prose(part)

    def _below_table(self, parts: list[Part], start: int) -> set[int]:
        """Give the last table the lines after it that are its own, and return their indexes."""
        taken, others = set[int](), 0
        for n, part in enumerate(parts[start : start + 40], start):
            if not isinstance(part, Paragraph | Item) or others > 2:
                break
            marker = part.marker if isinstance(part, Item) else ""
            text = f"\\* {part.text}" if marker == "*" else part.text
            if (not marker or is_bullet(marker)) and self.tables.takes(text, close=not others):
                taken.add(n)
            else:
                others += 1
        return taken

    def _list_of_rules(self, parts: list[Part], start: int) -> int:
        """Return the end of the numbered list at `start` if its items are rules, or else 0."""
        first, rule = parts[start], self.tree.last
        if not isinstance(first, Item) or label_of(first.marker) not in ("1", "I", "A"):
            return 0
        if self.headed and (rule.level is None or rule is self.tree.root or first.marker != "1."):
            return 0
        prose = self.tree.tail.prose
        if prose and (isinstance(prose[-1], Item) or prose[-1].text[-1] == ":"):
            return 0
        if start < self._prose_until:
            return 0
        for end in range(start, len(parts)):
            part, self._prose_until = parts[end], end
            if isinstance(part, Heading):
                return end if part.level <= (rule.level or 0) else 0
            if isinstance(part, Sheet | Graph):
                return end
            if isinstance(part, Item) and is_dotted(part.marker):
                return 0
            if isinstance(part, Paragraph) and not part.indent and self.headed:
                return 0
        return len(parts)


def _is_case(item: Item, coming: list[Part]) -> bool:
    """Return whether an item has a rule number: `5.37`, or `5.` if 5.1 comes next."""
    after = next((part for part in coming if not isinstance(part, Paragraph)), None)
    stem = label_of(item.marker) + ".1"
    leads = isinstance(after, Item) and label_of(after.marker) == stem
    return is_dotted(item.marker) or leads


def _case(item: Item, number: str, heads: bool) -> Rule:
    title, text = "", figures.fitted(item.text)
    short = len(text) < 50 and text[-1] not in ".!?:;,"
    if lead := _LEAD.fullmatch(text):
        title, text = lead.groups()
    elif short and (heads or text.istitle() or text.isupper()):
        title, text = unstressed(text), ""
    prose: Prose = [Paragraph(item.at, text)] if text else []
    return Rule(item.at, title, number, prose=prose)


def _listed(entry: Entry) -> Rule:
    rule = _case(entry.item, "", bool(entry.entries))
    rule.label = label_of(entry.item.marker)
    rule.prose += [Paragraph(entry.item.at, text) for text in entry.more]
    if any(is_bullet(child.item.marker) for child in entry.entries):
        rule.prose += _flat(entry.entries)
    else:
        rule.rules = [_listed(child) for child in entry.entries]
    return rule


def _flat(entries: list[Entry]) -> Prose:
    return [
        part
        for entry in entries
        for part in (
            entry.item,
            *(Paragraph(entry.item.at, text, entry.item.indent + 1) for text in entry.more),
            *_flat(entry.entries),
        )
    ]
