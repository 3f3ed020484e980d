"""Check for characters that the fonts cannot print correctly."""

import unicodedata
from collections.abc import Iterator
from itertools import chain, product

from aidcard.checks.context import CheckContext
from aidcard.diagnostics import Problem
from aidcard.model.base import Entry, Item, heading
from aidcard.model.book import Book
from aidcard.model.language import needs_font
from aidcard.model.markup import Run
from aidcard.model.text import Line


def check_glyphs(context: CheckContext) -> Iterator[Problem]:
    printed = list(_other_text(context))
    typed = chain(context.texts, (run.text for _, runs in printed for run in runs))
    characters = "".join(set("".join(typed)))
    styles = product((False, True), repeat=2)
    fonts = context.fonts
    unsupported = {
        character
        for style in styles
        for character in (*fonts.lacks(characters, *style), *fonts.cannot_shape(characters, *style))
    }
    if problem := _no_font_for_language(context, unsupported):
        # Nearly every line would repeat it.
        yield problem
        return
    if not unsupported:
        return
    lines = (line for line in context.every(Line) if not unsupported.isdisjoint(line.source))
    for at, runs in chain(map(_runs, lines), printed):
        missing = [c for run in runs for c in fonts.lacks(run.text, run.bold, run.italic)]
        if missing := list(dict.fromkeys(missing)):
            first, more = missing[0], len(missing) - 1
            message = f"no font has {first} ({_name(first)})"
            if more:
                message += f" or {more} more here"
            hint = "use another character, or add a font: `theme: {extra-fonts: [my-font.ttf]}`"
            yield Problem("missing-glyph", at, message, hint, first)
        elif unjoined := [c for r in runs for c in fonts.cannot_shape(r.text, r.bold, r.italic)]:
            first = unjoined[0]
            message = f"the font with {first} ({_name(first)}) cannot join or combine its letters"
            hint = "put a font made for this language first in `theme: {extra-fonts: […]}`"
            yield Problem("missing-glyph", at, message, hint, first)


def _no_font_for_language(context: CheckContext, unsupported: set[str]) -> Problem | None:
    game = context.game
    if not needs_font(game.language):
        return None
    if game.say.translated:
        replaced = {word.name for word in game.words}
        ours = "".join(words for key, words in game.say.all.items() if key not in replaced)
        missing, whose = context.fonts.lacks(ours), "the words that aidcard adds"
    else:
        missing = sorted(
            c for c in unsupported if c.isalpha() and unicodedata.east_asian_width(c) == "W"
        )
        whose = "the game's text"
    if not missing:
        return None
    first, more = missing[0], f" or {len(missing) - 1} more" if len(missing) > 1 else ""
    message = f"no font has {first} ({_name(first)}){more} in {whose}"
    hint = f"add a complete font for `{game.language}`: `theme: {{extra-fonts: [my-font.ttf]}}`"
    return Problem("missing-glyph", "language", message, hint, first)


def _name(character: str) -> str:
    return f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()


def _runs(line: Line) -> tuple[str, tuple[Run, ...]]:
    numbers = [Run(run.link) for run in line.runs if run.link[:1].isdigit()]
    return line.at, (*(run for run in line.runs if not run.image), *numbers)


def _other_text(context: CheckContext) -> Iterator[tuple[str, tuple[Run, ...]]]:
    """Yield the printed text that is not a `Line`: codes, prefixes, rule numbers and ids."""
    for entry in context.every(Entry):
        yield entry.at, (Run(entry.name, bold=True),)
    for book in context.every(Book):
        yield book.at, (Run(book.prefix),)
    for item in context.every(Item):
        yield from ((rule.at, (Run(rule.name),)) for rule in getattr(item, "rule", ()))
    for item in (*context.game.blocks, *context.game.clocks):
        if (title := heading(item)).at == item.at:
            yield item.at, title.runs
