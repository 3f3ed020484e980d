"""Records what each part of a document was taken for, and applies the user's corrections."""

from collections.abc import Iterator

from aidcard.importers.markers import is_bullet, split_marker
from aidcard.importers.parts import Graph, Heading, Item, Paragraph, Part, Sheet
from aidcard.importers.records import ImportNotes, Kind, quoted
from aidcard.importers.text import is_picture, literal, unstressed, words_of

_LEVELS = 4


def corrected(parts: list[Part], remarks: ImportNotes) -> Iterator[Part]:
    used = sorted({part.level for part in parts if isinstance(part, Heading)})
    ranks = {level: rank for rank, level in enumerate(used, 1)}
    headings = [f"heading-{rank}" for rank in range(1, min(len(used) + 1, _LEVELS) + 1)]
    for part in parts:
        if isinstance(part, Graph) or (not isinstance(part, Sheet) and is_picture(part.text)):
            yield part
            continue
        if isinstance(part, Sheet):
            words = "\n".join(" | ".join(c.words for c in row[:20]) for row in part.rows[:40])
            guess, choices = "table", ["text", "left-out"]
        else:
            words, choices = words_of(part.text), [*headings, "text", "item", "left-out"]
            guess = "item" if isinstance(part, Item) else "text"
            guess = f"heading-{ranks[part.level]}" if isinstance(part, Heading) else guess
        # Only a PDF does not say what its parts are.
        is_guess = part.at.page and isinstance(part, Heading | Sheet)
        said = f"read “{quoted(words)}” as a {guess.partition('-')[0]}" if is_guess else ""
        chosen = remarks.choose(Kind.ROLE, part.at, words, guess, choices, said)
        if chosen == guess:
            yield part
        elif chosen == "left-out":
            remarks.omitted.append(part.at)
        elif isinstance(part, Sheet):
            rows = (" ".join(cell.text for cell in row if cell.text) for row in part.rows)
            lines = (part.title, *part.intro, *rows, *part.notes)
            yield from (Paragraph(part.at, line) for line in lines if line)
        else:
            yield _as(chosen, part, used)


def _as(role: str, part: Heading | Paragraph | Item, levels: list[int]) -> Part:
    is_numbered = isinstance(part, Item) and not is_bullet(part.marker)
    text = (
        f"{literal(part.marker)} {part.text}"
        if isinstance(part, Item) and is_numbered
        else part.text
    )
    if role == "text":
        return Paragraph(part.at, text)
    if role == "item":
        marker, rest = split_marker(text)
        return Item(part.at, rest, marker or "-")
    levels = [*levels, max(levels, default=1) + 1]
    title = unstressed(part.text).replace("<br>", " ")
    return Heading(part.at, text.replace(part.text, title), levels[int(role[-1]) - 1])
