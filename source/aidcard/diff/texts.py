"""Decide whether two values say the same, and find the changed words of a text."""

from dataclasses import fields
from typing import Any

from aidcard.diff.change import Hunk
from aidcard.diff.matching import Matcher
from aidcard.diff.pairing import Pairing, mapping_fields
from aidcard.diff.revision import IGNORED_FIELDS, DiffToken, join_tokens
from aidcard.model.base import File, Ref, Shape
from aidcard.model.ranges import plain_dashes
from aidcard.model.sequence import Only, Series
from aidcard.model.table import Grid, Row
from aidcard.model.text import Line, PictureLine

_CONTEXT_WORDS = 4


class TextComparer:
    """Compares old and new values. A reference that only follows a renumbering is no change."""

    def __init__(self, pairing: Pairing) -> None:
        self.pairing, self.old, self.new = pairing, pairing.old, pairing.new
        # Old key to new key, for the rows and columns of the table that is being compared.
        self.new_keys: dict[str, str] = {}

    def is_same(self, old: Any, new: Any, key: str = "") -> bool:
        if type(old) is not type(new) and not (isinstance(old, Line) and isinstance(new, Line)):
            return False
        if isinstance(old, Line):
            if old.source == new.source and "[" not in old.source and type(old) is not PictureLine:
                return True
            return self._is_same_text(self.old.tokens(old), self.new.tokens(new))
        if isinstance(old, Ref):
            tokens = self.old.reference(old, key), self.new.reference(new, key)
            return self._is_same_token(*tokens) or self.new_keys.get(old.name) == new.name
        if isinstance(old, File):
            was, now = self.old.assets.pictures.get(old.at), self.new.assets.pictures.get(new.at)
            return was == now if was and now else old == new
        if isinstance(old, tuple):
            pairs = zip(old, new, strict=False)
            return len(old) == len(new) and all(self.is_same(a, b, key) for a, b in pairs)
        if not isinstance(old, Shape | Series | Grid | Row):
            return bool(old == new)
        if isinstance(old, Only) and not self.is_same(Ref(old.id), Ref(new.id), "each"):
            return False
        return not self.changed_fields(old, new)

    def changed_fields(self, old: Any, new: Any) -> list[str]:
        names = (field.name for field in fields(new) if field.name not in IGNORED_FIELDS)
        return [name for name in names if not self._is_same_field(old, new, name)]

    def _is_same_field(self, old: Any, new: Any, name: str) -> bool:
        before, after = getattr(old, name), getattr(new, name)
        if name in mapping_fields(old):
            nodes = self.pairing.trees(before, after)[0].children
            matches = [node.match.element for node in nodes if node.match]
            after = tuple(matches) if len(matches) == len(after) else after
        return self.is_same(before, after, name.rstrip("_"))

    def _is_same_text(self, old: list[DiffToken], new: list[DiffToken]) -> bool:
        if len(old) == len(new):
            return all(
                self._is_same_token(a, b) and (a.gap, a.style) == (b.gap, b.style)
                for a, b in zip(old, new, strict=True)
            )
        # Words that became a value, or a number that became a link, still print the same.
        same_styles = {token.style for token in old} == {token.style for token in new}
        return same_styles and join_tokens(self._update_references(old, new)) == join_tokens(new)

    def _is_same_token(self, old: DiffToken, new: DiffToken) -> bool:
        if old.target and new.target:
            same_number = old.text == new.text and (old.typed or new.typed)
            return same_number or self._new_target(old) == new.target
        renumbered = new.text in self.pairing.new_numbers.get(old.text, ())
        # A plain whole number may be a count, so it is taken for a rule only if it is now a link.
        if renumbered and (new.target or "." in old.text):
            return True
        return plain_dashes(old.text) == plain_dashes(new.text)

    def _new_target(self, token: DiffToken) -> str:
        return " ".join(self.pairing.later.get(at, "gone") for at in token.target.split())

    def _update_references(self, old: list[DiffToken], new: list[DiffToken]) -> list[DiffToken]:
        """Return the old tokens, with each reference as it prints in the new revision."""
        links = {token.target: token.text for token in new if token.target}
        words = {token.text for token in new}

        def text(token: DiffToken) -> str:
            if token.target and not (token.typed and token.text in words):
                return links.get(self._new_target(token), token.text)
            if "." not in token.text or token.text in words:
                return token.text
            return min(self.pairing.new_numbers.get(token.text, set()) & words, default=token.text)

        return [token._replace(text=text(token)) for token in old]

    def old_text(self, old: Line | None, new: Line) -> str:
        """Return the old text, with each reference as it prints in the new revision."""
        tokens = self._update_references(self.old.tokens(old), self.new.tokens(new))
        return join_tokens([t._replace(text=t.description) if t.picture else t for t in tokens])

    def hunks(self, old_line: Line, new_line: Line) -> tuple[Hunk, ...]:
        """Return the changed words of a text. Changes that are close together form one hunk."""
        old, new = self.old.tokens(old_line), self.new.tokens(new_line)
        old_words = [token.text for token in self._update_references(old, new)]
        found = []
        for group in Matcher(old_words, [t.text for t in new]).get_grouped_opcodes(_CONTEXT_WORDS):
            edits = [opcode for opcode in group if opcode[0] != "equal"]
            (_, a, _, c, _), (_, _, b, _, d) = edits[0], edits[-1]
            # Both sides share the context, so a space that only one has must be inside the hunk.
            if a < b and c < d and a and c and old[a].gap != new[c].gap:
                a, c = a - 1, c - 1
            if a < b and c < d and old[b:] and new[d:] and old[b].gap != new[d].gap:
                b, d = b + 1, d + 1
            before, after = context_of(new, c, d, gap=(new[c:d] or old[a:b])[0].gap)
            if c == d and after:
                after = old[b].gap.replace("\n", " ") + after.lstrip()
            was, now = (join_tokens(part).replace("\n", " ") for part in (old[a:b], new[c:d]))
            found.append(Hunk(before, was, now, after))
        return tuple(found)


def context_of(tokens: list[DiffToken], start: int, stop: int, gap: str) -> tuple[str, str]:
    """Return the few words before and after `tokens[start:stop]`.

    `gap` is the white space to put at the end of the words before.
    """
    first, last = max(start - _CONTEXT_WORDS, 0), stop + _CONTEXT_WORDS
    before = ("…" if first else "") + join_tokens(tokens[first:start]) + (gap if start else "")
    after = "".join(token.gap + token.text for token in tokens[stop:last])
    return before.replace("\n", " "), after.replace("\n", " ") + ("…" if tokens[last:] else "")
