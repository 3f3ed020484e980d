"""Mark the words that were added or removed since an earlier revision."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from aidcard.diff.change import WORD, ChangeMarks
from aidcard.diff.matching import Matcher
from aidcard.document.inline import SPACE, Body, Inline, Inlines, Paragraph, inlines_of
from aidcard.model.base import Block
from aidcard.model.sequence import Step
from aidcard.model.text import Line
from aidcard.model.walk import walk

CUT, CHANGED = "✂", "◆"
# The old wording has the typed quotes and hyphens, and the new has those that print.
_AS_TYPED = str.maketrans("“”„«»″‘’‚′−", '""""""\'\'\'\'-')


@dataclass(frozen=True)
class ChangeMarker:
    marks: ChangeMarks
    # Removed words are printed with a line through them.
    strikes: bool
    # The name of the earlier revision.
    since: str
    # That is not an earlier revision, but the game that this one extends.
    is_own: bool = False

    def for_variant(self, whole: Block, kept: Block) -> "ChangeMarker":
        """Return a marker that shows a step as removed if it moved to another side's card.

        `whole` is the full block, and `kept` is what this card prints of it.
        """
        remaining = {step.at for step in walk(kept, Step)}
        cut, last = dict(self.marks.cut), kept.at
        for step in walk(whole, Step):
            if step.at in remaining:
                last = step.at
            elif step.at in self.marks.flagged and (step.side or step.optional):
                cut[last] = (step.title or step.text or Line("")).source
        return replace(self, marks=replace(self.marks, cut=cut))

    def signs(self, at: str) -> Inlines:
        """Return the signs for changed settings of an element, and for a removal after it."""
        flagged = _changed_sign(at) if at in self.marks.flagged else ()
        # A modifier's amount is not a text, so the old amount is printed instead of a sign.
        if flagged and self.strikes and (amount := self.marks.edited.get(at)):
            flagged = self._removed(amount, at, " ")
        return flagged + (
            self._removed(self.marks.cut[at], at, "\xa0") if at in self.marks.cut else ()
        )

    def _signs_of_text(self, at: str) -> Inlines:
        """Return the change signs for the text at `at`, or none if that is a block's address.

        A title that is made from an id has its block's address, and the block already shows the
        signs.
        """
        return () if at.count("/") == 1 else self.signs(at)

    def _removed(self, words: str, at: str, gap: str = "") -> Inlines:
        if not self.strikes:
            return (Inline(gap + (CHANGED if self.is_own else CUT), change="sign", at=at),)
        old = Inline(" ".join(words.split()), change="old", at=at)
        return (*SPACE, old) if gap else (old,)

    def _mark_if_added(self, at: str, words: Inlines) -> Inlines:
        if at not in self.marks.fresh:
            return words
        return tuple(replace(inline, change=inline.change or "new") for inline in words)

    def words(self, at: str, words: Inlines) -> Inlines:
        is_code = len(words) == 1 and not words[0].image and " " not in words[0].text
        if is_code and at in self.marks.edited:
            # A code or a range changes as a whole.
            old = self.marks.edited[at]
            removed = (*self._removed(old, at), Inline(" ")) if old and self.strikes else ()
            return (*removed, replace(words[0], change="new"), *self._signs_of_text(at))
        (paragraph,) = self.body(at, (Paragraph(words),))
        assert isinstance(paragraph, Paragraph)
        return paragraph.words + self._signs_of_text(at)

    def body(self, at: str, body: Body) -> Body:
        """Compare a text with its old wording, word by word, and mark the differences."""
        if at not in self.marks.edited:
            return _replace_inlines(
                body, (self._mark_if_added(at, (inline,)) for inline in inlines_of(body))
            )
        inlines = list(inlines_of(body))
        # For each word: the index of its inline, and its start and end in that inline.
        positions = [
            (n, *word.span())
            for n, inline in enumerate(inlines)
            for word in WORD.finditer(inline.text)
            if inline.role != "mark" and inline.change in ("", "new")
        ]
        new_words = [inlines[n].text[start:stop] for n, start, stop in positions]
        old_source = self.marks.edited[at]
        old_words = list(WORD.finditer(old_source))
        compared = ([word[0] for word in old_words], new_words)
        edits = Matcher(
            *([w.translate(_AS_TYPED) for w in side] for side in compared)
        ).get_opcodes()
        spans: dict[int, list[tuple[int, int, Inlines]]] = {n: [] for n in range(len(inlines))}
        after: Inlines = ()
        for _, a, b, c, d in (edit for edit in edits if edit[0] != "equal"):
            old_text = old_source[old_words[a].start() : old_words[b - 1].end()] if a < b else ""
            is_told = self.is_own and any(tag != "equal" and y < z for tag, _, _, y, z in edits)
            is_shown = old_text and (self.strikes or (c == d and not is_told))
            removed = self._removed(old_text, at) if is_shown else ()
            if c == len(positions):
                after = SPACE + removed if positions else removed
                continue
            spans[positions[c][0]].append(
                (positions[c][1], positions[c][1], (*removed, Inline(" ")) if removed else ())
            )
            for n, group in groupby(positions[c:d], lambda spot: spot[0]):
                in_inline = list(group)
                spans[n].append((in_inline[0][1], in_inline[-1][2], ()))
        if not after and not any(spans.values()):
            # Only its emphasis, its spacing or a picture changed.
            after = _changed_sign(at)
        marked = [tuple(_split(inline, spans[n])) for n, inline in enumerate(inlines)]
        if not marked:
            return (Paragraph(after),)
        marked[-1] += after
        return _replace_inlines(body, iter(marked))


def _changed_sign(at: str) -> Inlines:
    return (Inline(f"\xa0{CHANGED}", change="sign", at=at),)


def _split(inline: Inline, spans: list[tuple[int, int, Inlines]]) -> Iterator[Inline]:
    """Split an inline at `spans`, and mark the text inside them as new.

    A span is a start, a stop, and the removed words to print before it.
    """
    if inline.image:
        yield from (word for _, _, removed in spans for word in removed)
        yield replace(inline, change="new") if any(a < b for a, b, _ in spans) else inline
        return
    done = 0
    for start, stop, removed in spans:
        if done < start:
            yield replace(inline, text=inline.text[done:start])
        yield from removed
        if start < stop:
            yield replace(inline, text=inline.text[start:stop], change="new")
        done = stop
    if done < len(inline.text):
        yield replace(inline, text=inline.text[done:])


def _replace_inlines(body: Body, replacements: Iterator[Inlines]) -> Body:
    """Replace each inline of a body with the next of the replacements."""
    return tuple(
        Paragraph(tuple(inline for _ in part.words for inline in next(replacements)))
        if isinstance(part, Paragraph)
        else replace(
            part,
            items=tuple((sign, _replace_inlines(item, replacements)) for sign, item in part.items),
        )
        for part in body
    )


def is_marked(body: Body) -> bool:
    return any(inline.change for inline in inlines_of(body))


def has_changed(words: Inlines) -> bool:
    """Return whether the words themselves changed, and are not just next to a removal."""
    visible = [inline for inline in words if inline.text.strip()]
    emptied = bool(visible) and all(inline.change for inline in visible)
    return emptied or any(
        inline.change == "new" or (inline.change and CHANGED in inline.text) for inline in visible
    )
